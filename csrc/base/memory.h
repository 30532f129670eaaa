// Memory is sized at set-up: an object measures its arrays, allocates once, and carves them out.
#ifndef FGC_BASE_MEMORY_H
#define FGC_BASE_MEMORY_H

#include "api/base.h"

// The most that one engine or planner may need, on every build.
#define FGC_MEMORY_LIMIT (UINT64_C(1) << 30)

// Run the same carving function twice: on a zeroed arena to measure, and again after
// fgc_arena_allocate. Free `memory` with fgc_release.
typedef struct {
  uint8_t *memory;
  uint64_t used;
} fgc_arena;

// Zeroed and aligned to 64 bytes; NULL while measuring.
void *fgc_arena_take(fgc_arena *arena, uint64_t count, size_t size);
#define FGC_TAKE(arena, type, count)                                                               \
  ((type *)fgc_arena_take(arena, (uint64_t)(count), sizeof(type)))

// Allocates what was measured and rewinds. `owner` names the object in the refusal.
bool fgc_arena_allocate(fgc_arena *arena, const char *owner);

// Refuses a need over the limit, with the code "memory_limit".
bool fgc_check_memory(uint64_t bytes, const char *owner);

#endif
