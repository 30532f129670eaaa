// A plugin's parameters, already checked against its table of fields and with defaults applied.
// They live only while the scene compiles: copy out what the plugin needs. Asking for a name that
// the table does not declare gives zero.
#ifndef FGC_PLUGINS_SETTINGS_H
#define FGC_PLUGINS_SETTINGS_H

#include <stdbool.h>

#include "base/maths.h"

typedef struct fgc_settings fgc_settings;

float fgc_setting_number(const fgc_settings *settings, const char *name);
int fgc_setting_integer(const fgc_settings *settings, const char *name);
bool fgc_setting_flag(const fgc_settings *settings, const char *name);
fgc_point fgc_setting_point(const fgc_settings *settings, const char *name);
const char *fgc_setting_text(const fgc_settings *settings, const char *name);

// The length of a list of objects, and one of its objects.
int fgc_setting_count(const fgc_settings *settings, const char *name);
const fgc_settings *fgc_setting_item(const fgc_settings *settings, const char *name, int index);

// Refuses a value that is in range yet unusable, and returns false. The author reads
// "PATH is VALUE; REASON", so word the reason like "it must not be zero".
bool fgc_setting_refuse(const fgc_settings *settings, const char *name, const char *reason);

#endif
