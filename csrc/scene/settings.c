// The compiler's side of plugins/settings.h.
#include "plugins/settings.h"

#include "scene/diagnostics.h"

float fgc_setting_number(const fgc_settings *settings, const char *name) {
  return (float)fgc_number_of(settings, name);
}

int fgc_setting_integer(const fgc_settings *settings, const char *name) {
  return (int)fgc_number_of(settings, name);
}

bool fgc_setting_flag(const fgc_settings *settings, const char *name) {
  return fgc_number_of(settings, name) != 0;
}

fgc_point fgc_setting_point(const fgc_settings *settings, const char *name) {
  const fgc_value *point = fgc_member(settings, name);
  return (fgc_point){(float)point->x, (float)point->y};
}

const char *fgc_setting_text(const fgc_settings *settings, const char *name) {
  const char *text = fgc_member(settings, name)->text;
  return text ? text : "";
}

int fgc_setting_count(const fgc_settings *settings, const char *name) {
  return fgc_member(settings, name)->count;
}

const fgc_settings *fgc_setting_item(const fgc_settings *settings, const char *name, int index) {
  const fgc_value *list = fgc_member(settings, name);
  return index >= 0 && index < list->count ? list->members[index] : &settings->compiler->nothing;
}

bool fgc_setting_refuse(const fgc_settings *settings, const char *name, const char *reason) {
  const fgc_value *value = fgc_member(settings, name);
  return fgc_refuse(value->field ? value : settings, "bad_parameter", "%s", reason);
}
