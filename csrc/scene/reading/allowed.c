#include "scene/reading/allowed.h"

#include <string.h>

static void write_range(fgc_text *text, const fgc_field *field) {
  if (field->low == field->high) {
    fgc_write_number(text, field->low);
  } else if (field->flags & FGC_ABOVE_LOW) {
    fgc_write_format(text, "above %g and at most %g", field->low, field->high);
  } else {
    fgc_write_format(text, "from %g to %g", field->low, field->high);
  }
}

static void write_collection(fgc_text *text, const fgc_field *field) {
  fgc_write(text, field->type == FGC_FIELD_LIST ? "an array of " : "an object of ");
  if (field->low == 0) {
    fgc_write(text, "at most ");
  } else if (field->low < field->high) {
    fgc_write_format(text, "%g to ", field->low);
  }
  fgc_write_format(text, "%g %s", field->high,
                   field->item->type == FGC_FIELD_POINT ? "[x, y] points" : "items");
}

const char *fgc_allowed(const fgc_value *value, const char *code) {
  const fgc_field *field = value->field;
  fgc_text text = {0};
  switch (field->type) {
  case FGC_FIELD_NUMBER:
  case FGC_FIELD_INTEGER:
    if (strcmp(code, "out_of_range") != 0 && field->low < field->high) {
      fgc_write(&text, field->type == FGC_FIELD_INTEGER ? "a whole number " : "a number ");
    }
    write_range(&text, field);
    break;
  case FGC_FIELD_FLAG:
    return "true or false";
  case FGC_FIELD_TEXT:
    if (field->flags & FGC_FORMULA) {
      return "a formula in double quotes, or a number";
    }
    if (!field->choices || field->flags & FGC_OPEN) {
      return "text in double quotes";
    }
    fgc_write(&text, "one of \"");
    fgc_write_choices(&text, field->choices, "\", \"");
    fgc_write(&text, "\"");
    break;
  case FGC_FIELD_POINT:
    fgc_write(&text, "two numbers, [x, y], each ");
    write_range(&text, field);
    break;
  case FGC_FIELD_LIST:
  case FGC_FIELD_MAP:
    write_collection(&text, field);
    break;
  default:
    return "an object";
  }
  return fgc_keep(value->compiler, &text);
}
