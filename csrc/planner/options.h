// A controller's settings. One declaration gives a setting's default, its checks, its field in the
// page and its line of --help.
#ifndef FGC_PLANNER_OPTIONS_H
#define FGC_PLANNER_OPTIONS_H

#include "base/text.h"
#include "plugins/field.h"

typedef struct {
  const char *value; // NULL for a choice that is known by its place in the list
  const char *label;
} fgc_choice;

typedef struct {
  const char *name, *label, *help;
  fgc_field_type type; // a number, an integer, a flag or a text
  bool is_policy;      // a text of any length, which holds a policy's file
  bool required;
  double fallback, low, high;
  double step;               // of the page's input
  const fgc_choice *choices; // of an integer, whose value is a place in this list
  const char *not_above;     // another setting, or NULL
} fgc_option;

// A table is an array of these, ended by {0}. What follows the help is any further designators.
// clang-format off
#define OPTION(kind, key, title, standard, ...) \
  {.type = FGC_FIELD_##kind, .name = (key), .label = (title), .fallback = (standard), .help = __VA_ARGS__}
#define COUNT(least, most) .low = (least), .high = (most), .step = 1
#define SPAN(least, most, increment) .low = (least), .high = (most), .step = (increment)
#define FRACTION SPAN(0, 1, 0.01)
#define SIGMA SPAN(0.0001, 10, 0.01)
#define CHOICES(...) .choices = (const fgc_choice[]){__VA_ARGS__, {0}}
// clang-format on

enum {
  FGC_MOST_OPTIONS = 40,
  FGC_OPTION_TEXT_BYTES = 256
};

// The value of each setting of one controller, which has at most one text and one policy.
typedef struct {
  const char *owner; // NULL for training, which takes none of the shared settings
  int count;
  const fgc_option *declared[FGC_MOST_OPTIONS];
  double values[FGC_MOST_OPTIONS];
  char text[FGC_OPTION_TEXT_BYTES];
  char *policy; // or NULL; whoever reads settings frees it, with fgc_release
} fgc_options;

// The settings that every controller accepts, so that one specification can serve several.
extern const fgc_option fgc_shared_options[];

// Adds a table's settings at their defaults. One with a name that is there already replaces it.
void fgc_options_declare(fgc_options *options, const fgc_option *table);
// Adds one of the shared settings.
void fgc_options_share(fgc_options *options, const char *name);

// A setting that is not declared reads as 0, and is not written.
double fgc_option_number(const fgc_options *options, const char *name);
void fgc_option_set(fgc_options *options, const char *name, double value);

static inline int fgc_option_integer(const fgc_options *options, const char *name) {
  return (int)fgc_option_number(options, name);
}

static inline float fgc_option_float(const fgc_options *options, const char *name) {
  return (float)fgc_option_number(options, name);
}

// Takes the members of a JSON object, which may be NULL, and refuses the first that is wrong.
// A policy also sets `frames` to its own, unless the same object gives them.
struct cJSON;
bool fgc_options_read(fgc_options *options, const struct cJSON *object);

// Refuses settings that are each in range, and wrong together.
bool fgc_options_check(const fgc_options *options);

// As JSON objects by name: the values, or only those that differ from the defaults; the
// declarations.
void fgc_options_write(fgc_text *out, const fgc_options *options, bool changed_only);
void fgc_options_describe(fgc_text *out, const fgc_options *options);

#endif
