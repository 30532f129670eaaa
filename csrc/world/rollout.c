#include "world/rollout.h"

#include <string.h>

#include "physics/forces.h"
#include "task/problem.h"
#include "world/grouping.h"
#include "world/pipeline.h"
#include "world/problem/problem.h"

typedef struct {
  fgc_engine *engine;
  fgc_workspace *workspace;
  const fgc_advance *advance;
  int slot;
} rollout;

// Idle lanes repeat the pack's last world, so that they read valid rows and actions.
static void load_pack(const rollout *run, int index, const int32_t *worlds, int count) {
  const fgc_advance *advance = run->advance;
  fgc_crew *crew = &run->workspace->crews[index];
  lane_ints lane_numbers = {0};
  for (int lane = 0; lane < FGC_LANES; lane++) {
    crew->worlds[lane] = worlds[fgc_min_int(lane, count - 1)];
    lane_numbers[lane] = lane;
  }
  int stride = run->engine->row_stride;
  crew->row_offsets = crew->worlds * (stride * (int)sizeof(uint32_t));
  crew->frames_done = ints_of(0);
  crew->reward = lanes_of(0);
  lane_ints sources = advance->root ? ints_of(0) : crew->row_offsets;
  const uint32_t *rows = advance->root ? advance->root : run->engine->rows;
  fgc_load_rows(&run->workspace->block.packs[index], rows, &sources, stride);
  fgc_load_parameters(run->engine, &run->workspace->block, index, &crew->worlds);
  lane_mask running = lane_numbers < count;
  fgc_open_pack(run->workspace, index, &running);
}

static void begin_slot(const rollout *run, int index) {
  const fgc_scene *scene = run->engine->scene;
  const fgc_advance *advance = run->advance;
  fgc_pack *pack = &run->workspace->block.packs[index];
  fgc_crew *crew = &run->workspace->crews[index];
  const float *actions[FGC_LANES];
  for (int lane = 0; lane < FGC_LANES; lane++) {
    size_t action = (size_t)crew->worlds[lane] * (size_t)advance->slots + (size_t)run->slot;
    actions[lane] = advance->actions + action * (size_t)scene->action_size;
  }
  for (int i = 0; i < scene->action_size; i++) {
    lanes channel = {0};
    for (int lane = 0; lane < FGC_LANES; lane++) {
      channel[lane] = actions[lane][i];
    }
    pack->action[i] = channel;
  }
  fgc_prepare_action(scene, pack);
  crew->frames_left = ints_of(advance->frames);
  for (int lane = 0; advance->frames_per_world && lane < FGC_LANES; lane++) {
    crew->frames_left[lane] = advance->frames_per_world[crew->worlds[lane]];
  }
  crew->slot_reward = lanes_of(0);
  run->workspace->ledgers[index].hints = lanes_of(0);
  if (advance->observer) {
    memset(crew->vehicle_touches, 0, 2 * (size_t)scene->vehicle_count * sizeof(lane_ints));
  }
}

void fgc_write_poses(const fgc_engine *engine, const fgc_advance *advance, int world, int first,
                     int end) {
  const fgc_scene *scene = engine->scene;
  const float *bodies = (const float *)fgc_engine_row(engine, world) + scene->layout.bodies;
  size_t pose = (size_t)world * (size_t)advance->slots + (size_t)first;
  float *poses = advance->poses + pose * 2 * (size_t)scene->vehicle_count;
  for (int slot = first; slot < end; slot++) {
    for (int i = 0; i < scene->vehicle_count; i++) {
      *poses++ = bodies[scene->vehicles[i].body * FGC_BODY_WORDS + FGC_BODY_X];
      *poses++ = bodies[scene->vehicles[i].body * FGC_BODY_WORDS + FGC_BODY_Y];
    }
  }
}

static void notify_observer(const rollout *run, const fgc_crew *crew, int lane) {
  int vehicles = run->engine->scene->vehicle_count;
  int32_t *touches = run->workspace->reported_touches;
  for (int i = 0; i < 2 * vehicles; i++) {
    touches[i] = crew->vehicle_touches[i][lane];
  }
  int world = crew->worlds[lane];
  fgc_slot_report report = {world, run->slot, fgc_engine_row(run->engine, world), touches,
                            touches + vehicles};
  run->advance->observer(run->advance->observer_context, &report);
}

// Hints that are not finite are all made the worst, so that every build gives them the same bits.
static float hint_of(const fgc_ledger *ledger, int lane) {
  return fgc_is_finite(ledger->hints[lane]) ? ledger->hints[lane] + 0.0F : -__builtin_inff();
}

// A world that leaves early keeps its last pose through the remaining slots.
static void report_slot(const rollout *run, int index, int lane, bool leaving) {
  const fgc_crew *crew = &run->workspace->crews[index];
  const fgc_advance *advance = run->advance;
  int world = crew->worlds[lane];
  size_t slot = (size_t)world * (size_t)advance->slots + (size_t)run->slot;
  if (advance->slot_rewards) {
    advance->slot_rewards[slot] = crew->slot_reward[lane] + 0.0F;
  }
  if (advance->slot_hints) {
    advance->slot_hints[slot] = hint_of(&run->workspace->ledgers[index], lane);
  }
  if (advance->poses) {
    fgc_write_poses(run->engine, advance, world, run->slot,
                    leaving ? advance->slots : run->slot + 1);
  }
  if (advance->observer) {
    notify_observer(run, crew, lane);
  }
}

// Adding zero makes a negative zero positive, so that rewards too have one set of bits.
static void report_outcome(const rollout *run, int index, int lane) {
  fgc_engine *engine = run->engine;
  const fgc_crew *crew = &run->workspace->crews[index];
  const fgc_ledger *ledger = &run->workspace->ledgers[index];
  int world = crew->worlds[lane];
  engine->rewards[world] = crew->reward[lane] + 0.0F;
  engine->wall_frames[world] = ledger->wall_frames[lane];
  engine->collisions[world] = ledger->collisions[lane];
  engine->frames_advanced[world] = crew->frames_done[lane];
  engine->dead[world] = ledger->pack->words[FGC_HEADER_DEATH][lane] != 0;
  run->workspace->frames_advanced += crew->frames_done[lane];
  int term_count = engine->scene->term_count;
  for (int term = 0; run->advance->terms && term < term_count; term++) {
    run->advance->terms[(size_t)world * (size_t)term_count + (size_t)term] =
        ledger->terms[term][lane] + 0.0F;
  }
}

// A world that has died, or has no slots left, is written back at once and its lane falls idle.
FGC_OUT_OF_LINE void end_slot(const rollout *run, int index, const lane_mask *ended) {
  const fgc_advance *advance = run->advance;
  fgc_pack *pack = &run->workspace->block.packs[index];
  fgc_crew *crew = &run->workspace->crews[index];
  lane_mask leaving = *ended;
  if (run->slot + 1 < advance->slots) {
    leaving &= pack->words[FGC_HEADER_DEATH] != 0;
  }
  crew->reward += lanes_where(*ended, crew->slot_reward);
  bool reads_rows = advance->poses || advance->observer;
  if (reads_rows || lanes_any(leaving)) {
    lane_ints offsets =
        ints_select(*ended, crew->row_offsets, ints_of(run->workspace->spare_row_offset));
    fgc_store_rows(pack, run->engine->rows, &offsets, run->engine->row_stride);
  }
  if (reads_rows || advance->slot_rewards || advance->slot_hints) {
    FOR_EACH_LANE(lane, *ended) {
      report_slot(run, index, lane, leaving[lane]);
    }
  }
  lane_ints patterns = fgc_contact_pattern(run->engine->scene, pack);
  FOR_EACH_LANE(lane, leaving) {
    report_outcome(run, index, lane);
    run->engine->contact_patterns[crew->worlds[lane]] = (uint16_t)patterns[lane];
  }
  pack->running &= ~leaving;
}

static void count_touches(const fgc_ledger *ledger, fgc_crew *crew) {
  int vehicles = ledger->scene->vehicle_count;
  for (int i = 0; i < vehicles; i++) {
    crew->vehicle_touches[i] -= fgc_vehicle_body(ledger, i)->touched_wall;
    crew->vehicle_touches[vehicles + i] -= fgc_vehicle_body(ledger, i)->touched_body;
  }
}

// Returns whether any of the pack's worlds has more frames in this slot.
FGC_INLINE bool count_frame(const rollout *run, int index) {
  const fgc_ledger *ledger = &run->workspace->ledgers[index];
  fgc_crew *crew = &run->workspace->crews[index];
  lane_mask running = ledger->pack->running;
  crew->slot_reward += ledger->frame_reward;
  crew->frames_done -= running;
  crew->frames_left += running;
  if (run->advance->observer) {
    count_touches(ledger, crew);
  }
  lane_mask going = (crew->frames_left > 0) & (ledger->pack->words[FGC_HEADER_DEATH] == 0);
  lane_mask ended = running & ~going;
  if (lanes_any(ended)) {
    end_slot(run, index, &ended);
  }
  return lanes_any(running & going);
}

// Returns whether any world is left for another slot.
static bool play_slot(const rollout *run) {
  fgc_block *block = &run->workspace->block;
  for (int i = 0; i < block->pack_count; i++) {
    begin_slot(run, i);
  }
  for (bool going = true; going;) {
    fgc_run_frame(run->workspace);
    going = false;
    for (int i = 0; i < block->pack_count; i++) {
      going |= count_frame(run, i);
    }
  }
  bool any_left = false;
  FOR_EACH_PACK(pack, block) {
    any_left |= lanes_any(pack->running);
  }
  return any_left;
}

// The living have all just finished the last frame, so their lanes still hold their rows.
static void report_final_hints(const rollout *run, const int32_t *worlds, int count) {
  fgc_pay_final_hints(&run->workspace->block, run->workspace->ledgers);
  for (int i = 0; i < count; i++) {
    if (!run->engine->dead[worlds[i]]) {
      run->engine->final_hints[worlds[i]] =
          hint_of(&run->workspace->ledgers[i / FGC_LANES], i % FGC_LANES);
    }
  }
}

void fgc_roll_out_block(fgc_engine *engine, fgc_workspace *workspace, const fgc_advance *advance,
                        const int32_t *worlds, int count) {
  rollout run = {engine, workspace, advance, 0};
  workspace->pays_hints = advance->slot_hints != NULL;
  fgc_use_packs(&workspace->block, (count + FGC_LANES - 1) / FGC_LANES);
  for (int first = 0; first < count; first += FGC_LANES) {
    load_pack(&run, first / FGC_LANES, worlds + first, fgc_min_int(count - first, FGC_LANES));
  }
  while (play_slot(&run)) {
    run.slot++;
  }
  if (advance->pays_final_hints) {
    report_final_hints(&run, worlds, count);
  }
}
