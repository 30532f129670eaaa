// How a scene field is declared. One declaration drives reading, validation, `describe`, the JSON
// Schema, the editor's forms and the manual. A table of fields is an array ended by FGC_FIELDS_END:
//
//   static const fgc_field fields[] = {
//       FGC_NUMBER("lag", 0.25, 0.001, 100, "s", "Time constant of the motor."),
//       FGC_FLAG("reversible", false, "Allows negative input."),
//       FGC_FIELDS_END,
//   };
//
// The macros cover the usual cases; any other field is a designated initializer.
#ifndef FGC_PLUGINS_FIELD_H
#define FGC_PLUGINS_FIELD_H

#include <stdbool.h>
#include <stddef.h>

typedef enum {
  FGC_FIELD_NUMBER,
  FGC_FIELD_INTEGER,
  FGC_FIELD_FLAG,
  FGC_FIELD_TEXT,
  FGC_FIELD_POINT,     // [x, y]; the range holds for each component
  FGC_FIELD_OBJECT,    // the members that `fields` lists
  FGC_FIELD_LIST,      // an array of `item`
  FGC_FIELD_MAP,       // an object of `item`, under names that the author chooses
  FGC_FIELD_ACTUATOR,  // an object of `fields`, then the fields of the actuator its `kind` names
  FGC_FIELD_EXTENSION, // likewise for a world extension
} fgc_field_type;

enum {
  FGC_REQUIRED = 1 << 0,  // leaving it out is an error
  FGC_OPTIONAL = 1 << 1,  // has no fixed default: it stays absent, or the compiler derives it
  FGC_ABOVE_LOW = 1 << 2, // `low` itself is outside the range
  FGC_COSMETIC = 1 << 3,  // does not give a row its meaning, so is outside the scene's identity
  FGC_OPEN = 1 << 4,      // an object that also takes unlisted keys; a text that takes any choice
  FGC_DERIVED = 1 << 5,   // never authored; the compiler adds it to the resolved scene
  FGC_RING = 1 << 6,      // a list of points that may end with a copy of its first
  FGC_FORMULA = 1 << 7,   // a text that is a formula, and so may be written as a number
};

typedef struct fgc_field {
  const char *name;
  fgc_field_type type;
  unsigned flags;
  double fallback[2];  // default of a number, integer or flag; of a point, x and y
  double low, high;    // range of a number or a component; length of a list, map or text
  const char *text;    // default of a text; for other types, the derived default in words
  const char *choices; // the texts allowed, as "one|two", or NULL for any
  const char *unit;    // or NULL
  const char *help;    // one or two sentences for the editor and the manual
  const struct fgc_field *fields; // members of an object
  const struct fgc_field *item;   // element of a list or map
} fgc_field;

// clang-format off
#define FGC_FIELDS_END {.name = NULL}

#define FGC_NUMBER(key, standard, least, most, units, about) \
  {.name = (key), .type = FGC_FIELD_NUMBER, .fallback = {(standard)}, .low = (least), .high = (most), \
   .unit = (units), .help = (about)}

#define FGC_INTEGER(key, standard, least, most, about) \
  {.name = (key), .type = FGC_FIELD_INTEGER, .fallback = {(standard)}, .low = (least), .high = (most), \
   .help = (about)}

#define FGC_FLAG(key, standard, about) \
  {.name = (key), .type = FGC_FIELD_FLAG, .fallback = {(standard)}, .help = (about)}

// A point that defaults to [x, y], with each component from -limit to limit.
#define FGC_POINT(key, x, y, limit, units, about) \
  {.name = (key), .type = FGC_FIELD_POINT, .fallback = {(x), (y)}, .low = -(limit), .high = (limit), \
   .unit = (units), .help = (about)}

// A list of `least` to `most` objects with the given table of members. It defaults to an empty
// list, and so is required when `least` is above zero. For use at file scope.
#define FGC_OBJECTS(key, members, least, most, about) \
  {.name = (key), .type = FGC_FIELD_LIST, .flags = (least) > 0 ? FGC_REQUIRED : 0, .low = (least), \
   .high = (most), .help = (about), \
   .item = &(const fgc_field){.type = FGC_FIELD_OBJECT, .fields = (members)}}
// clang-format on

#endif
