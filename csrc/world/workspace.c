#include "world/workspace.h"

#include "base/lane_transpose.h"
#include "physics/frame.h"
#include "sensing/senses.h"
#include "world/inputs.h"

void fgc_workspace_create(fgc_workspace *workspace, fgc_arena *arena, const fgc_scene *scene,
                          const fgc_model *model, fgc_block_shape shape) {
  fgc_block *block = &workspace->block;
  fgc_block_create(block, arena, scene, model, shape);
  fgc_connect_senses(block);
  if (scene->mechanism) {
    fgc_rig_create(&workspace->rig, arena, block, shape);
  }
  for (int i = 0; i < shape.packs; i++) {
    fgc_ledger_create(&workspace->ledgers[i], arena, block, &block->packs[i], workspace->weights);
  }
  workspace->vehicle_bodies = FGC_TAKE(arena, int, scene->vehicle_count);
  int observed = fgc_max_int(scene->observation_size, fgc_input_count_of(scene));
  workspace->observations = FGC_TAKE(arena, lanes, observed + 3);
  for (int i = 0; model && i < scene->vehicle_count; i++) {
    workspace->vehicle_bodies[i] = scene->vehicles[i].body;
  }
}

void fgc_load_rows(fgc_pack *pack, const uint32_t *rows, const lane_ints *row_offsets, int stride) {
  lane_ints offsets = *row_offsets;
  lane_quad *quads = (lane_quad *)pack->words;
  for (int word = 0; word < stride; word += 4) {
    *quads++ = lanes_gather(rows + word, offsets);
  }
}

// The bits of a negative zero are those of INT32_MIN, which no counter or index reaches.
FGC_INLINE lane_quad with_positive_zeros(lane_quad quad) {
#pragma GCC unroll 4
  for (int i = 0; i < 4; i++) {
    quad.words[i] = lanes_where((lane_ints)quad.words[i] != INT32_MIN, quad.words[i]);
  }
  return quad;
}

void fgc_store_rows(const fgc_pack *pack, uint32_t *rows, const lane_ints *row_offsets,
                    int stride) {
  lane_ints offsets = *row_offsets;
  const lane_quad *quads = (const lane_quad *)pack->words;
  for (int word = 0; word < FGC_HEADER_WORDS; word += 4) {
    lanes_scatter(rows + word, offsets, *quads++);
  }
  for (int word = FGC_HEADER_WORDS; word < stride; word += 4) {
    lanes_scatter(rows + word, offsets, with_positive_zeros(*quads++));
  }
}

void fgc_open_pack(fgc_workspace *workspace, int index, const lane_mask *running) {
  fgc_pack *pack = &workspace->block.packs[index];
  pack->running = *running;
  fgc_enforce_limits(&workspace->block, pack);
  if (workspace->block.scene->mechanism) {
    workspace->rig.packs[index].current = false;
  } else {
    fgc_place_bodies(&workspace->block, pack);
  }
  fgc_ledger_open(&workspace->ledgers[index]);
}

fgc_world_view fgc_view_for(const fgc_workspace *workspace, const fgc_pack *pack,
                            const fgc_installed_extension *installed) {
  const fgc_scene *scene = workspace->block.scene;
  return (fgc_world_view){
      .bodies = pack->motions,
      .body_count = scene->body_count,
      .vehicles = workspace->vehicle_bodies,
      .vehicle_count = scene->vehicle_count,
      .action = pack->action,
      .tick = pack->words[FGC_HEADER_TICK],
      .state = (lanes *)&pack->words[scene->layout.auxiliary + installed->first_state],
      .random = (lane_bits *)&pack->words[FGC_HEADER_RANDOM_LOW],
  };
}
