// Reading, writing and rearranging whole worlds.
#include "world/rows/rows.h"

#include <stdio.h>
#include <string.h>

#include "base/clock.h"
#include "base/error.h"
#include "base/lanes.h"
#include "base/random.h"

bool fgc_check_worlds(const fgc_engine *engine, int first, int count) {
  if (first >= 0 && count >= 0 && first <= engine->worlds - count) {
    return true;
  }
  return fgc_fail("bad_world", "There is no world %.0f; this engine has worlds 0 to %d",
                  first < 0 || count < 1 ? first : (double)first + count - 1, engine->worlds - 1);
}

static double begin_copy(const fgc_engine *engine) {
  return engine->counters.timed ? fgc_milliseconds() : 0;
}

static void end_copy(fgc_engine *engine, double began, int rows) {
  engine->counters.copied_bytes += (double)rows * engine->scene->layout.words * sizeof(uint32_t);
  if (engine->counters.timed) {
    engine->counters.copy_milliseconds += fgc_milliseconds() - began;
  }
}

// Four words at a time, because a call to memcpy from WebAssembly costs more than copying a short
// row.
FGC_INLINE void copy_words(void *to, const void *from, int count) {
  typedef uint32_t any_quad __attribute__((vector_size(16), aligned(1)));
  int quads = count / 4;
  for (int i = 0; i < quads; i++) {
    ((any_quad *)to)[i] = ((const any_quad *)from)[i];
    __asm__ volatile("" ::: "memory"); // or the compiler turns the loop back into that call
  }
  if (count % 4 != 0) {
    size_t last = (size_t)(count - 4) * sizeof(uint32_t);
    *(any_quad *)((char *)to + last) = *(const any_quad *)((const char *)from + last);
  }
}

static bool same_words(const uint32_t *a, const uint32_t *b, int count) {
  uint32_t difference = 0;
  for (int i = 0; i < count; i++) {
    difference |= a[i] ^ b[i];
  }
  return difference == 0;
}

void fgc_copy_rows_out(fgc_engine *engine, int first, int count, void *rows) {
  double began = begin_copy(engine);
  int words = engine->scene->layout.words;
  for (int i = 0; i < count; i++) {
    copy_words((char *)rows + (size_t)i * (size_t)words * sizeof(uint32_t),
               fgc_engine_row(engine, first + i), words);
  }
  end_copy(engine, began, count);
}

// The rows are checked in the spare array, so that a refusal changes nothing.
bool fgc_copy_rows_in(fgc_engine *engine, int first, int count, const void *rows) {
  double began = begin_copy(engine);
  int words = engine->scene->layout.words;
  size_t stride = (size_t)engine->row_stride;
  for (int i = 0; i < count; i++) {
    uint32_t *row = engine->spare_rows + (size_t)i * stride;
    copy_words(row, (const char *)rows + (size_t)i * (size_t)words * sizeof(uint32_t), words);
    // A batch often holds many copies of one world.
    bool checked = i > 0 && same_words(row, row - stride, words);
    if (!checked && !fgc_row_check(engine->scene, row)) {
      return fgc_fail("bad_row", "World %d is not one that this scene can have: %s", first + i,
                      fgc_last_error());
    }
  }
  memcpy(fgc_engine_row(engine, first), engine->spare_rows,
         (size_t)count * stride * sizeof(uint32_t));
  end_copy(engine, began, count);
  return true;
}

bool fgc_get_rows(fgc_engine *engine, int first, int count, uint32_t *rows) {
  if (!fgc_check_worlds(engine, first, count)) {
    return false;
  }
  fgc_copy_rows_out(engine, first, count, rows);
  return true;
}

bool fgc_set_rows(fgc_engine *engine, int first, int count, const uint32_t *rows) {
  return fgc_check_worlds(engine, first, count) && fgc_copy_rows_in(engine, first, count, rows);
}

bool fgc_gather(fgc_engine *engine, const int32_t *sources) {
  double began = begin_copy(engine);
  int worlds = engine->worlds;
  int stride = engine->row_stride;
  uint32_t *rows = engine->rows;
  uint32_t *gathered = engine->spare_rows;
  uint16_t *patterns = engine->contact_patterns;
  uint16_t *gathered_patterns = engine->spare_patterns;
  for (int world = 0; world < worlds; world++) {
    int source = sources[world];
    if (source < 0 || source >= worlds) {
      return fgc_fail("bad_world", "Gather index %d is %d; it must be from 0 to %d", world, source,
                      worlds - 1);
    }
    copy_words(gathered + (ptrdiff_t)world * stride, rows + (ptrdiff_t)source * stride, stride);
    gathered_patterns[world] = patterns[source];
  }
  engine->rows = gathered;
  engine->spare_rows = rows;
  engine->contact_patterns = gathered_patterns;
  engine->spare_patterns = patterns;
  end_copy(engine, began, worlds);
  return true;
}

bool fgc_hash(const fgc_engine *engine, int world, char *text) {
  if (!fgc_check_worlds(engine, world, 1)) {
    return false;
  }
  uint64_t hash =
      fgc_hash_words(0, fgc_engine_row(engine, world), (size_t)engine->scene->layout.words);
  (void)snprintf(text, 17, "%016llx", (unsigned long long)hash);
  return true;
}
