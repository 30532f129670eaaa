// Batches to and from the .fgcs format.
#include <string.h>

#include "base/error.h"
#include "format/state.h"
#include "world/rows/rows.h"

size_t fgc_snapshot_size(const fgc_engine *engine, int count) {
  size_t words = (size_t)fgc_max_int(count, 0) * (size_t)engine->scene->layout.words;
  return FGC_STATE_HEADER_BYTES + words * sizeof(uint32_t);
}

bool fgc_snapshot(fgc_engine *engine, int first, int count, uint8_t *bytes) {
  if (count < 1) {
    return fgc_fail("bad_world", "A snapshot needs at least one world");
  }
  if (!fgc_check_worlds(engine, first, count)) {
    return false;
  }
  const fgc_scene *scene = engine->scene;
  fgc_copy_rows_out(engine, first, count, bytes + FGC_STATE_HEADER_BYTES);
  fgc_state_header header = {(uint32_t)count, (uint32_t)scene->layout.words, scene->identity,
                             scene->layout_hash, fgc_engine_physics(engine)};
  fgc_seal_state(bytes, &header);
  return true;
}

static bool has_layout(const fgc_state_header *header, const fgc_scene *scene) {
  return header->layout_hash == scene->layout_hash &&
         header->words == (uint32_t)scene->layout.words;
}

// The worlds of a later release go on with the newest physics that this one has.
static bool take_worlds(fgc_engine *engine, const fgc_state_header *header, int count,
                        const uint8_t *bytes) {
  bool known = header->physics >= 1 && header->physics <= FGC_PHYSICS_VERSION;
  return fgc_copy_rows_in(engine, 0, count, bytes + FGC_STATE_HEADER_BYTES) &&
         fgc_set_physics(engine, known ? header->physics : FGC_PHYSICS_VERSION);
}

bool fgc_restore(fgc_engine *engine, const uint8_t *bytes, size_t size) {
  fgc_state_header header;
  if (!fgc_open_state(bytes, size, &header)) {
    return false;
  }
  if (header.identity != engine->scene->identity || !has_layout(&header, engine->scene)) {
    return fgc_fail("scene_mismatch",
                    "The state was saved from a different scene; open that scene first");
  }
  if (header.worlds != (uint32_t)engine->worlds) {
    return fgc_fail("world_count_mismatch", "The saved state has %u worlds, and this engine has %d",
                    header.worlds, engine->worlds);
  }
  return take_worlds(engine, &header, engine->worlds, bytes);
}

bool fgc_broadcast(fgc_engine *engine, const uint8_t *bytes, size_t size) {
  fgc_state_header header;
  if (!fgc_open_state(bytes, size, &header)) {
    return false;
  }
  if (!has_layout(&header, engine->scene)) {
    return fgc_fail("layout_mismatch",
                    "The state was saved from a scene with a different row layout");
  }
  if (!take_worlds(engine, &header, 1, bytes)) {
    return false;
  }
  memset(engine->due_worlds, 0, (size_t)engine->worlds * sizeof *engine->due_worlds);
  return fgc_gather(engine, engine->due_worlds);
}
