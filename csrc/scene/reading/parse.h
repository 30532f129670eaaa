// From the bytes of a file to a JSON tree that the rest of the compiler can trust.
#ifndef FGC_SCENE_READING_PARSE_H
#define FGC_SCENE_READING_PARSE_H

#include "scene/diagnostics.h"

// Sets `compiler->json`: strict JSON, with finite numbers and no duplicate key.
bool fgc_parse(fgc_compiler *compiler, const char *bytes, size_t length);

// UTF-8, UTF-16 or UTF-32, with or without a byte order mark, to valid UTF-8 that ends at its
// only NUL. The result is scratch memory, or NULL after an error.
const char *fgc_decode(fgc_compiler *compiler, const char *bytes, size_t length);

// Holds `source` to the JSON grammar. cJSON is more lenient than a browser, which would let a
// scene pass here and fail in the page, and it cannot say what is wrong.
bool fgc_check_syntax(fgc_compiler *compiler, const char *source);

#endif
