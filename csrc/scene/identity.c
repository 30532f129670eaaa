// A scene's identity is a sum with one hash for each physical value and its path, so the order of
// keys does not matter. A value at its default adds nothing, so a field added to the table later
// leaves the identity of older scenes, and their saved states, as they were.
#include <string.h>

#include "base/random.h"
#include "scene/stages.h"

// In single precision, as the engine sees it: 0.016666667 and 1/60 are the same time step.
static uint64_t hash_number(uint64_t path, double number, double fallback) {
  float single = (float)number;
  uint32_t bits;
  memcpy(&bits, &single, sizeof bits);
  return single == (float)fallback ? 0 : fgc_mix(fgc_hash_add(path, bits));
}

static uint64_t hash_value(const fgc_value *value, uint64_t path);

static uint64_t hash_members(const fgc_value *value, uint64_t path) {
  // An optional object means something even when empty, and a list's item even at its defaults.
  bool counts = value->field->flags & FGC_OPTIONAL || (value->parent && !value->key);
  uint64_t sum = counts ? fgc_mix(path) : 0;
  for (int i = 0; i < value->count; i++) {
    const fgc_value *member = value->members[i];
    uint64_t step = member->key ? fgc_hash_text(0, member->key) : (uint64_t)i;
    sum += hash_value(member, fgc_hash_add(path, step));
  }
  return sum;
}

static uint64_t hash_value(const fgc_value *value, uint64_t path) {
  const fgc_field *field = value->field;
  if (!fgc_present(value) || field->flags & FGC_COSMETIC) {
    return 0;
  }
  switch (field->type) {
  case FGC_FIELD_NUMBER:
  case FGC_FIELD_INTEGER:
  case FGC_FIELD_FLAG:
    return hash_number(path, value->number, field->fallback[0]);
  case FGC_FIELD_POINT:
    return hash_number(fgc_hash_add(path, 0), value->x, field->fallback[0]) +
           hash_number(fgc_hash_add(path, 1), value->y, field->fallback[1]);
  case FGC_FIELD_TEXT:
    return value->text && !(field->text && strcmp(value->text, field->text) == 0)
               ? fgc_hash_text(path, value->text)
               : 0;
  default:
    return hash_members(value, path);
  }
}

// The task's name is cosmetic, and the rules that it selects are not.
uint64_t fgc_scene_identity(const fgc_value *root) {
  return fgc_mix(fgc_hash_add(hash_value(root, 0), fgc_task_of(root)));
}
