#include "scene/value.h"

#include <cJSON.h>
#include <string.h>

enum {
  SHOWN_CHARACTERS = 60, // of a text in a message
  SHOWN_KEY_CHARACTERS = 200,
  SHOWN_NUMBERS = 3, // of an array in a message
};

static fgc_value **find_member(const fgc_value *object, const char *name) {
  for (int i = 0; i < object->count; i++) {
    const char *key = object->members[i]->key;
    if (key && strcmp(key, name) == 0) {
      return &object->members[i];
    }
  }
  return NULL;
}

fgc_value *fgc_member(const fgc_value *object, const char *name) {
  fgc_value **member = find_member(object, name);
  return member ? *member : &object->compiler->nothing;
}

double fgc_number_of(const fgc_value *object, const char *name) {
  return fgc_member(object, name)->number;
}

void fgc_set_number(fgc_value *object, const char *name, double number) {
  fgc_value **member = find_member(object, name);
  if (!member) {
    return;
  }
  if ((*member)->parent != object) {
    fgc_value *copy = fgc_scratch(object->compiler, 1, sizeof *copy);
    if (!copy) {
      return;
    }
    *copy = **member;
    copy->parent = object;
    *member = copy;
  }
  (*member)->number = number;
  (*member)->origin = FGC_DEFAULTED;
  (*member)->json = NULL;
}

void fgc_derive_number(fgc_value *object, const char *name, double number) {
  if (fgc_member(object, name)->origin != FGC_AUTHORED) {
    fgc_set_number(object, name, number);
  }
}

static bool is_identifier(const char *key) {
  size_t length = strspn(key, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_$0123456789");
  bool starts_with_digit = key[0] >= '0' && key[0] <= '9';
  return length > 0 && length <= SHOWN_KEY_CHARACTERS && key[length] == '\0' && !starts_with_digit;
}

static void add_path(fgc_text *text, const fgc_value *value) {
  if (!value->parent) {
    return;
  }
  add_path(text, value->parent);
  if (!value->key) {
    fgc_write_format(text, "[%d]", value->index);
  } else if (is_identifier(value->key)) {
    fgc_write_format(text, "%s%s", value->parent->parent ? "." : "", value->key);
  } else {
    fgc_write(text, "[");
    fgc_write_quoted(text, value->key, SHOWN_KEY_CHARACTERS);
    fgc_write(text, "]");
  }
}

const char *fgc_path(const fgc_value *value) {
  fgc_text text = {0};
  add_path(&text, value);
  return fgc_keep(value->compiler, &text);
}

static void add_json(fgc_text *text, const cJSON *json);

static void add_array(fgc_text *text, const cJSON *array) {
  int count = 0;
  bool flat = true;
  for (const cJSON *item = array->child; item; item = item->next) {
    flat = flat && !item->child;
    count++;
  }
  if (!flat || count > SHOWN_NUMBERS) {
    fgc_write_format(text, "an array of %d item%s", count, count == 1 ? "" : "s");
    return;
  }
  fgc_write(text, "[");
  for (const cJSON *item = array->child; item; item = item->next) {
    add_json(text, item);
    fgc_write(text, item->next ? ", " : "");
  }
  fgc_write(text, "]");
}

static void add_json(fgc_text *text, const cJSON *json) {
  if (cJSON_IsNumber(json)) {
    fgc_write_number(text, json->valuedouble);
  } else if (cJSON_IsString(json)) {
    fgc_write_quoted(text, json->valuestring, SHOWN_CHARACTERS);
  } else if (cJSON_IsArray(json)) {
    add_array(text, json);
  } else if (cJSON_IsBool(json)) {
    fgc_write(text, cJSON_IsTrue(json) ? "true" : "false");
  } else {
    fgc_write(text, cJSON_IsNull(json) ? "null" : "an object");
  }
}

const char *fgc_shown(const fgc_value *value) {
  fgc_text text = {0};
  fgc_field_type type = fgc_present(value) ? value->field->type : FGC_FIELD_OBJECT;
  if (value->json) {
    add_json(&text, value->json);
  } else if (type == FGC_FIELD_POINT) {
    fgc_write_format(&text, "[%g, %g] by default", value->x, value->y);
  } else if (type == FGC_FIELD_NUMBER || type == FGC_FIELD_INTEGER) {
    fgc_write_format(&text, "%g by default", value->number);
  } else {
    fgc_write(&text, "missing");
  }
  return fgc_keep(value->compiler, &text);
}
