// Scenes: JSON text in, an immutable compiled scene or a description of it out.
#ifndef FGC_API_SCENE_H
#define FGC_API_SCENE_H

#include <stddef.h>

#include "api/base.h"

// Compiles `length` bytes of UTF-8 or UTF-16 JSON, which need not end in NUL. Returns a scene with
// one reference, or NULL with the first error as the failure's code and message.
FGC_API fgc_scene *fgc_scene_create(const char *text, size_t length);

// Engines hold a reference of their own, so a scene may be released as soon as they exist.
FGC_API fgc_scene *fgc_scene_retain(fgc_scene *scene);
FGC_API void fgc_scene_release(fgc_scene *scene);

// Returns JSON with every diagnostic and, for a valid scene, its resolved values, channels, terms,
// row layout and identity. NULL only when memory runs out. Free it with fgc_release.
FGC_API char *fgc_describe(const char *text, size_t length);

// Returns the field table, and the fields of each registered plugin, as JSON. Free it with
// fgc_release.
FGC_API char *fgc_field_table(void);

#endif
