#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

#include "base/error.h"

// A cache line, so that threads share none, and more than the widest vector.
enum {
  ALIGNMENT = 64
};

static uint64_t aligned(uint64_t bytes) {
  return (bytes + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
}

void *fgc_allocate(size_t bytes) {
  size_t size = bytes < SIZE_MAX - ALIGNMENT ? (size_t)aligned(bytes > 0 ? bytes : 1) : 0;
  void *memory = size > 0 ? aligned_alloc(ALIGNMENT, size) : NULL;
  if (!memory) {
    fgc_fail("out_of_memory", "Out of memory while allocating %zu bytes", bytes);
    return NULL;
  }
  return memset(memory, 0, size);
}

void fgc_release(void *memory) {
  free(memory);
}

// It has a hundred callers, none in a hurry, and inlined it would add 5 kB to a module.
__attribute__((noinline)) void *fgc_arena_take(fgc_arena *arena, uint64_t count, size_t size) {
  void *start = arena->memory ? arena->memory + arena->used : NULL;
  arena->used += aligned(count * size);
  return start;
}

bool fgc_check_memory(uint64_t bytes, const char *owner) {
  if (bytes <= FGC_MEMORY_LIMIT) {
    return true;
  }
  unsigned long long mebibytes = ((bytes - 1) >> 20) + 1;
  return fgc_fail("memory_limit", "%s would need %llu MiB; the limit is 1024 MiB (1 GiB)", owner,
                  mebibytes);
}

bool fgc_arena_allocate(fgc_arena *arena, const char *owner) {
  if (!fgc_check_memory(arena->used, owner)) {
    return false;
  }
  arena->memory = fgc_allocate((size_t)arena->used);
  arena->used = 0;
  return arena->memory != NULL;
}
