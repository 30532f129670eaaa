// Reads JSON against the field table: types, ranges, defaults and unknown keys.
#ifndef FGC_SCENE_READING_READ_H
#define FGC_SCENE_READING_READ_H

#include "scene/diagnostics.h"

// Sets `compiler->root` from `compiler->json`.
bool fgc_read_scene(fgc_compiler *compiler);

// The same for any other kind of file, whose whole is declared by `field`.
bool fgc_read_document(fgc_compiler *compiler, const fgc_field *field);

// Appends `count` items with their defaults to a list. Returns the first of them, or NULL.
fgc_value **fgc_extend_list(fgc_value *list, int count);

// Whether an authored key of an object is a member that the table lists.
bool fgc_is_listed(const fgc_value *object, const char *key);

#endif
