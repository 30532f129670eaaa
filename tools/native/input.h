// Files that the subcommands read. Each function ends the program when it cannot do its job.
#ifndef FGC_NATIVE_INPUT_H
#define FGC_NATIVE_INPUT_H

#include "command.h"
#include "fgc.h"

#include <cJSON.h>

// Zeroed memory for `count` items. Free it with fgc_release.
void *allocate(size_t count, size_t item_bytes);

// A whole file, followed by a NUL that `size` does not count. "-" is the standard input. Free it
// with free.
char *read_file(const char *path, size_t limit, size_t *size);

// A member of a JSON object, or NULL when either is missing.
const cJSON *member(const cJSON *object, const char *key);
double number_or(const cJSON *object, const char *key, double fallback);
// "" when it is missing.
const char *text_of(const cJSON *object, const char *key);

// What a scene's description says of one part of a row, or NULL.
const cJSON *row_part(const cJSON *description, const char *name);
// The place in a row of one field of one item of a part, or -1 when it has no such field.
int row_word(const cJSON *description, const char *part_name, int item, const char *field_name);

typedef struct {
  fgc_scene *scene;
  cJSON *description; // what fgc_describe says of it
} loaded_scene;

// `name` is what to call the scene in a complaint.
loaded_scene compile_scene(const char *text, size_t size, const char *name);
loaded_scene load_scene(const char *path);
void unload_scene(loaded_scene *loaded);

// The options that every simulating subcommand shares.
uint32_t seed_option(const native_arguments *arguments);
int threads_option(const native_arguments *arguments);
int physics_option(const native_arguments *arguments);

#endif
