#include "scene/reading/read.h"

#include <cJSON.h>
#include <string.h>

#include "plugins/registry.h"
#include "scene/fields/fields.h"
#include "scene/reading/allowed.h"
#include "scene/reading/suggest.h"

static void read_value(fgc_value *value);

static bool refuse(const fgc_value *value, const char *code) {
  return fgc_refuse(value, code, "it must be %s", fgc_allowed(value, code));
}

// Gives `parent` room for `count` more members.
static bool make_room(fgc_value *parent, int count) {
  size_t size = sizeof(fgc_value *);
  fgc_value **members = fgc_scratch(parent->compiler, (size_t)parent->count + count, size);
  if (members && parent->count > 0) {
    memcpy((void *)members, (const void *)parent->members, parent->count * size);
  }
  parent->members = members ? members : parent->members;
  return members != NULL;
}

// Returns false when reading should stop.
static bool add_member(fgc_value *parent, const fgc_field *field, const char *key,
                       const cJSON *json) {
  fgc_compiler *compiler = parent->compiler;
  fgc_value *member = fgc_scratch(compiler, 1, sizeof *member);
  if (member) {
    *member = (fgc_value){.compiler = compiler,
                          .field = field,
                          .parent = parent,
                          .key = key,
                          .index = parent->count,
                          .json = json};
    parent->members[parent->count++] = member;
    read_value(member);
  }
  return !fgc_compiler_done(compiler);
}

static bool in_range(const fgc_field *field, double number) {
  bool above = field->flags & FGC_ABOVE_LOW ? number > field->low : number >= field->low;
  return above && number <= field->high;
}

// Adding zero turns a negative zero positive, as a trip through JSON.stringify would.
static double number_in(const cJSON *json) {
  return json->valuedouble + 0.0;
}

static void read_number(fgc_value *value) {
  if (!cJSON_IsNumber(value->json)) {
    refuse(value, "wrong_type");
    return;
  }
  value->number = number_in(value->json);
  if (!in_range(value->field, value->number)) {
    refuse(value, "out_of_range");
  } else if (value->field->type == FGC_FIELD_INTEGER &&
             __builtin_floor(value->number) != value->number) {
    refuse(value, "wrong_type");
  }
}

static bool is_point(const cJSON *json) {
  const cJSON *x = cJSON_IsArray(json) ? json->child : NULL;
  const cJSON *y = x ? x->next : NULL;
  return y && !y->next && cJSON_IsNumber(x) && cJSON_IsNumber(y);
}

static void read_point(fgc_value *value) {
  if (!is_point(value->json)) {
    refuse(value, "wrong_type");
    return;
  }
  value->x = number_in(value->json->child);
  value->y = number_in(value->json->child->next);
  if (!in_range(value->field, value->x) || !in_range(value->field, value->y)) {
    refuse(value, "out_of_range");
  }
}

static void read_text(fgc_value *value) {
  const fgc_field *field = value->field;
  if (field->flags & FGC_FORMULA && cJSON_IsNumber(value->json)) {
    fgc_text digits = {0};
    fgc_write_number(&digits, number_in(value->json));
    value->text = fgc_keep(value->compiler, &digits);
    return;
  }
  if (!cJSON_IsString(value->json)) {
    refuse(value, "wrong_type");
    return;
  }
  value->text = value->json->valuestring;
  if (field->high > 0 && fgc_character_count(value->text) > field->high) {
    fgc_refuse(value, "too_long", "it must have at most %g characters", field->high);
    return;
  }
  fgc_suggestion suggestion = {.written = value->text};
  bool is_closed = field->choices && !(field->flags & FGC_OPEN);
  if (is_closed && !fgc_offer_choices(&suggestion, value->compiler, field->choices)) {
    refuse(value, "unknown_choice");
  }
}

static bool repeats_first_point(const cJSON *ring) {
  const cJSON *first = ring->child;
  const cJSON *last = first ? first->prev : NULL;
  return first != last && is_point(first) && is_point(last) &&
         first->child->valuedouble == last->child->valuedouble &&
         first->child->next->valuedouble == last->child->next->valuedouble;
}

// A list or a map.
static void read_items(fgc_value *value) {
  const fgc_field *field = value->field;
  if (field->type == FGC_FIELD_LIST ? !cJSON_IsArray(value->json) : !cJSON_IsObject(value->json)) {
    refuse(value, "wrong_type");
    return;
  }
  int count = cJSON_GetArraySize(value->json);
  count -= (field->flags & FGC_RING) && repeats_first_point(value->json);
  if (!in_range(field, count)) {
    fgc_complain(value, "wrong_count", "has %d item%s; it must be %s", count, count == 1 ? "" : "s",
                 fgc_allowed(value, "wrong_count"));
    return;
  }
  const cJSON *item = value->json->child;
  for (bool going = make_room(value, count); going && value->count < count; item = item->next) {
    going = add_member(value, field->item, item->string, item);
    if (item->string &&
        (!*item->string || fgc_character_count(item->string) > FGC_MOST_NAME_CHARACTERS)) {
      fgc_complain(value, "bad_name", "has a key of %d characters; a name must have 1 to %d",
                   fgc_character_count(item->string), FGC_MOST_NAME_CHARACTERS);
    }
  }
}

static bool add_members(fgc_value *object, const fgc_field *fields) {
  int count = 0;
  while (fields && fields[count].name) {
    count++;
  }
  bool going = make_room(object, count);
  for (int i = 0; going && i < count; i++) {
    const fgc_field *field = &fields[i];
    const cJSON *json = cJSON_GetObjectItemCaseSensitive(object->json, field->name);
    going = add_member(object, field, field->name, field->flags & FGC_DERIVED ? NULL : json);
  }
  return going;
}

static const char *plugin_kind(fgc_field_type type, int index) {
  if (type == FGC_FIELD_ACTUATOR) {
    return fgc_actuator_at(index) ? fgc_actuator_at(index)->kind : NULL;
  }
  return fgc_extension_at(index) ? fgc_extension_at(index)->kind : NULL;
}

static bool add_plugin_members(fgc_value *object) {
  fgc_field_type type = object->field->type;
  const fgc_value *kind = fgc_member(object, "kind");
  if (!kind->text) {
    return false;
  }
  if (type == FGC_FIELD_ACTUATOR && fgc_find_actuator(kind->text)) {
    return add_members(object, fgc_find_actuator(kind->text)->fields);
  }
  if (type == FGC_FIELD_EXTENSION && fgc_find_extension(kind->text)) {
    return add_members(object, fgc_find_extension(kind->text)->fields);
  }
  fgc_text kinds = {0};
  for (int i = 0; plugin_kind(type, i); i++) {
    fgc_write_format(&kinds, "%s\"%s\"", i > 0 ? ", " : "", plugin_kind(type, i));
  }
  return fgc_refuse(kind, "unknown_kind", "it must be a registered kind: %s",
                    fgc_keep(object->compiler, &kinds));
}

bool fgc_is_listed(const fgc_value *object, const char *key) {
  const fgc_field *field = fgc_member(object, key)->field;
  return field && !(field->flags & FGC_DERIVED);
}

// Offers the object's own keys, and those one level down, where a key may have belonged.
static void warn_of_unknown_key(const fgc_value *object, const char *key) {
  fgc_suggestion suggestion = {.written = key};
  for (int i = 0; i < object->count; i++) {
    const fgc_field *field = object->members[i]->field;
    if (!(field->flags & FGC_DERIVED)) {
      fgc_offer(&suggestion, NULL, field->name);
    }
    for (const fgc_field *nested = field->fields; nested && nested->name; nested++) {
      fgc_offer(&suggestion, field->name, nested->name);
    }
  }
  fgc_value unknown = {.compiler = object->compiler, .parent = object, .key = key};
  fgc_warn(&unknown, "unknown_key", "is not a known field and has no effect%s",
           fgc_hint(&suggestion, object->compiler));
}

static void read_object(fgc_value *object) {
  if (object->json && !cJSON_IsObject(object->json)) {
    refuse(object, "wrong_type");
    return;
  }
  bool is_plugin = object->field->type != FGC_FIELD_OBJECT;
  if (!add_members(object, object->field->fields) || (is_plugin && !add_plugin_members(object))) {
    return;
  }
  if (!object->json || object->field->flags & FGC_OPEN) {
    return;
  }
  for (const cJSON *member = object->json->child; member; member = member->next) {
    const char *key = member->string;
    bool is_note = key[0] == '_' || key[0] == '$';
    if (!is_note && !fgc_is_listed(object, key) && !fgc_warnings_full(object->compiler)) {
      warn_of_unknown_key(object, key);
    }
  }
}

static bool is_object(const fgc_field *field) {
  return field->type == FGC_FIELD_OBJECT || field->type == FGC_FIELD_ACTUATOR ||
         field->type == FGC_FIELD_EXTENSION;
}

static void apply_default(fgc_value *value) {
  const fgc_field *field = value->field;
  if (field->flags & FGC_REQUIRED) {
    refuse(value, "missing");
  } else if (!(field->flags & FGC_OPTIONAL)) {
    value->origin = FGC_DEFAULTED;
    value->x = field->fallback[0];
    value->y = field->fallback[1];
    value->text = field->text;
    if (is_object(field)) {
      read_object(value);
    }
  }
}

static void read_value(fgc_value *value) {
  if (!value->json) {
    apply_default(value);
    return;
  }
  value->origin = FGC_AUTHORED;
  switch (value->field->type) {
  case FGC_FIELD_NUMBER:
  case FGC_FIELD_INTEGER:
    read_number(value);
    break;
  case FGC_FIELD_FLAG:
    value->number = cJSON_IsTrue(value->json);
    if (!cJSON_IsBool(value->json)) {
      refuse(value, "wrong_type");
    }
    break;
  case FGC_FIELD_TEXT:
    read_text(value);
    break;
  case FGC_FIELD_POINT:
    read_point(value);
    break;
  case FGC_FIELD_LIST:
  case FGC_FIELD_MAP:
    read_items(value);
    break;
  default:
    read_object(value);
  }
}

bool fgc_read_document(fgc_compiler *compiler, const fgc_field *field) {
  fgc_value *root = fgc_scratch(compiler, 1, sizeof *root);
  if (root) {
    *root = (fgc_value){.compiler = compiler, .field = field, .json = compiler->json};
    compiler->root = root;
    read_value(root);
  }
  return fgc_compiler_ok(compiler);
}

bool fgc_read_scene(fgc_compiler *compiler) {
  return fgc_read_document(compiler, &fgc_scene_field);
}

fgc_value **fgc_extend_list(fgc_value *list, int count) {
  int first = list->count;
  bool going = make_room(list, count);
  for (int i = 0; going && i < count; i++) {
    going = add_member(list, list->field->item, NULL, NULL);
  }
  list->origin = fgc_present(list) ? list->origin : FGC_DEFAULTED;
  return going ? list->members + first : NULL;
}
