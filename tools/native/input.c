#include "input.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
  MEBIBYTE = 1 << 20,
  MAX_SCENE_BYTES = 8 * MEBIBYTE,
  FIRST_CAPACITY = 1 << 16,
  DEFAULT_SEED = 7
};

void *allocate(size_t count, size_t item_bytes) {
  void *memory = fgc_allocate(count * item_bytes);
  require(memory != NULL);
  return memory;
}

char *read_file(const char *path, size_t limit, size_t *size) {
  FILE *file = strcmp(path, "-") == 0 ? stdin : fopen(path, "rb");
  if (!file) {
    quit("cannot read %s: %s", path, strerror(errno));
  }
  char *bytes = NULL;
  *size = 0;
  for (size_t capacity = FIRST_CAPACITY; !bytes || !feof(file); capacity *= 2) {
    char *grown = realloc(bytes, capacity + 1);
    if (!grown) {
      quit("there is not enough memory to read %s", path);
    }
    bytes = grown;
    *size += fread(bytes + *size, 1, capacity - *size, file);
    if (ferror(file)) {
      quit("cannot read %s: %s", path, strerror(errno));
    }
    if (*size > limit) {
      quit("%s is larger than the limit of %zu MiB", path, limit / MEBIBYTE);
    }
  }
  fclose(file);
  bytes[*size] = '\0';
  return bytes;
}

const cJSON *member(const cJSON *object, const char *key) {
  return cJSON_GetObjectItemCaseSensitive(object, key);
}

double number_or(const cJSON *object, const char *key, double fallback) {
  const cJSON *value = member(object, key);
  return cJSON_IsNumber(value) ? value->valuedouble : fallback;
}

const char *text_of(const cJSON *object, const char *key) {
  const char *text = cJSON_GetStringValue(member(object, key));
  return text ? text : "";
}

const cJSON *row_part(const cJSON *description, const char *name) {
  return member(member(member(description, "row"), "parts"), name);
}

int row_word(const cJSON *description, const char *part_name, int item, const char *field_name) {
  const cJSON *part = row_part(description, part_name);
  const cJSON *fields = member(part, "fields");
  int word = (int)number_or(part, "start", 0) + item * cJSON_GetArraySize(fields);
  const cJSON *field = NULL;
  cJSON_ArrayForEach(field, fields) {
    if (strcmp(text_of(field, "name"), field_name) == 0) {
      return word;
    }
    word++;
  }
  return -1;
}

loaded_scene compile_scene(const char *text, size_t size, const char *name) {
  loaded_scene loaded = {.scene = fgc_scene_create(text, size)};
  if (!loaded.scene) {
    quit("%s: %s", name, fgc_last_error());
  }
  char *description = fgc_describe(text, size);
  require(description != NULL);
  loaded.description = cJSON_Parse(description);
  if (!loaded.description) {
    quit("%s: its description is nested too deeply", name);
  }
  fgc_release(description);
  return loaded;
}

// A misspelt task or key changes the run, so it must not pass in silence.
static void print_warnings(const cJSON *description, const char *path) {
  const cJSON *warning = NULL;
  cJSON_ArrayForEach(warning, member(description, "diagnostics")) {
    fprintf(stderr, "warning: %s: %s\n", path, cJSON_GetStringValue(member(warning, "message")));
  }
}

loaded_scene load_scene(const char *path) {
  size_t size = 0;
  char *text = read_file(path, MAX_SCENE_BYTES, &size);
  loaded_scene loaded = compile_scene(text, size, path);
  free(text);
  print_warnings(loaded.description, path);
  return loaded;
}

void unload_scene(loaded_scene *loaded) {
  fgc_scene_release(loaded->scene);
  cJSON_Delete(loaded->description);
}

uint32_t seed_option(const native_arguments *arguments) {
  return (uint32_t)integer_option(arguments, "seed", DEFAULT_SEED, 0, UINT32_MAX);
}

int physics_option(const native_arguments *arguments) {
  int newest = fgc_physics_version();
  return (int)integer_option(arguments, "physics", newest, 1, newest);
}

int threads_option(const native_arguments *arguments) {
  return (int)integer_option(arguments, "threads", 1, 1, FGC_MAX_THREADS);
}
