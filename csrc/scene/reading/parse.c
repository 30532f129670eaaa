#include "scene/reading/parse.h"

#include <cJSON.h>
#include <float.h>
#include <stdlib.h>
#include <string.h>

#include "scene/limits.h"

static int compare_keys(const void *left, const void *right) {
  return strcmp(*(const char *const *)left, *(const char *const *)right);
}

// Sorts the keys, because looking each one up would be quadratic.
static bool check_keys(const fgc_value *object) {
  size_t count = (size_t)cJSON_GetArraySize(object->json);
  if (count < 2) {
    return true;
  }
  const char **keys = fgc_scratch(object->compiler, count, sizeof *keys);
  if (!keys) {
    return false;
  }
  const cJSON *member = object->json->child;
  for (size_t i = 0; i < count; i++, member = member->next) {
    keys[i] = member->string;
  }
  qsort((void *)keys, count, sizeof *keys, compare_keys);
  for (size_t i = 1; i < count; i++) {
    if (strcmp(keys[i - 1], keys[i]) == 0) {
      fgc_value twice = {.compiler = object->compiler, .parent = object, .key = keys[i]};
      return fgc_complain(&twice, "duplicate_key", "is given twice; keep one");
    }
  }
  return true;
}

// Refuses what the grammar allows and a scene does not, also under keys that nothing reads.
static bool check_tree(const fgc_value *value) {
  const cJSON *json = value->json;
  if (cJSON_IsNumber(json) && (json->valuedouble > DBL_MAX || json->valuedouble < -DBL_MAX)) {
    return fgc_complain(value, "not_finite", "is too large; numbers must be finite");
  }
  if (cJSON_IsObject(json) && !check_keys(value)) {
    return false;
  }
  fgc_value child = {.compiler = value->compiler, .parent = value};
  for (child.json = json->child; child.json; child.json = child.json->next, child.index++) {
    child.key = child.json->string;
    if (!check_tree(&child)) {
      return false;
    }
  }
  return true;
}

bool fgc_parse(fgc_compiler *compiler, const char *bytes, size_t length) {
  if (length > (size_t)FGC_MOST_SCENE_MEBIBYTES << 20) {
    return fgc_complain(&compiler->nothing, "too_large", "has %g bytes; the limit is %d MiB",
                        (double)length, FGC_MOST_SCENE_MEBIBYTES);
  }
  const char *source = fgc_decode(compiler, bytes ? bytes : "", bytes ? length : 0);
  if (!source || !fgc_check_syntax(compiler, source)) {
    return false;
  }
  compiler->json = cJSON_ParseWithLengthOpts(source, strlen(source) + 1, NULL, true);
  if (!compiler->json) {
    compiler->out_of_memory = true; // the syntax is known to be good
    return false;
  }
  return check_tree(&(fgc_value){.compiler = compiler, .json = compiler->json});
}
