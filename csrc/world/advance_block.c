#include "world/advance_block.h"

#include "physics/forces.h"
#include "task/credits.h"
#include "task/guidance/guidance.h"
#include "task/problem.h"
#include "world/grouping.h"
#include "world/pipeline.h"
#include "world/poses.h"
#include "world/problem/problem.h"

typedef struct {
  fgc_engine *engine;
  fgc_workspace *workspace;
  const fgc_advance *advance;
  int slot;
} rollout;

static bool is_guided(const rollout *run) {
  return run->advance->guidance.weight > 0;
}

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

static void load_actions(const rollout *run, fgc_pack *pack, const fgc_crew *crew) {
  const fgc_scene *scene = run->engine->scene;
  const fgc_advance *advance = run->advance;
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
}

static void begin_slot(const rollout *run, int index) {
  const fgc_advance *advance = run->advance;
  fgc_pack *pack = &run->workspace->block.packs[index];
  fgc_crew *crew = &run->workspace->crews[index];
  if (!advance->pilot) {
    load_actions(run, pack, crew);
  }
  fgc_prepare_action(run->engine->scene, pack);
  crew->frames_left = ints_of(advance->frames);
  for (int lane = 0; advance->frames_per_world && lane < FGC_LANES; lane++) {
    crew->frames_left[lane] = advance->frames_per_world[crew->worlds[lane]];
  }
  crew->slot_reward = lanes_of(0);
  fgc_ledger *ledger = &run->workspace->ledgers[index];
  ledger->hints = lanes_of(0);
  ledger->crediting = advance->credits != NULL;
  fgc_clear_credits(ledger);
  if (is_guided(run)) {
    fgc_begin_guidance(&run->workspace->navigators[index]);
  }
}

static float *slot_poses(const fgc_scene *scene, const fgc_advance *advance, int world, int slot) {
  size_t pose = (size_t)world * (size_t)advance->slots + (size_t)slot;
  return advance->poses + pose * 2 * (size_t)scene->trace_count;
}

void fgc_write_poses(const fgc_engine *engine, const fgc_advance *advance, int world, int first,
                     int end) {
  const fgc_scene *scene = engine->scene;
  for (int slot = first; slot < end; slot++) {
    fgc_read_poses(scene, fgc_engine_row(engine, world), slot_poses(scene, advance, world, slot));
  }
}

static void write_lane_poses(const rollout *run, int index, const lane_mask *ended) {
  const fgc_scene *scene = run->engine->scene;
  for (int i = 0; i < scene->trace_count; i++) {
    const fgc_motion *motion = &run->workspace->block.packs[index].motions[scene->traces[i].body];
    lane_vector place = fgc_trace_position(&scene->traces[i], motion->position, motion->angle);
    FOR_EACH_LANE(lane, *ended) {
      int world = run->workspace->crews[index].worlds[lane];
      float *pose = slot_poses(scene, run->advance, world, run->slot) + 2 * (ptrdiff_t)i;
      pose[0] = place.x[lane] + 0.0F;
      pose[1] = place.y[lane] + 0.0F;
    }
  }
}

// `paid` is all that the ledger has paid since its credits were cleared.
static void report_credits(const rollout *run, int index, const lanes *paid,
                           const lane_mask *wanted) {
  const fgc_ledger *ledger = &run->workspace->ledgers[index];
  int vehicles = ledger->scene->vehicle_count;
  lanes common = fgc_common_credit(ledger, paid);
  for (int i = 0; i < vehicles; i++) {
    lanes share = (ledger->aims[i].credit + common) * run->advance->discounts[run->slot];
    share = lanes_select(lanes_finite(share), share, lanes_of(-__builtin_inff()));
    FOR_EACH_LANE(lane, *wanted) {
      run->advance->credits[run->workspace->crews[index].worlds[lane] * vehicles + i] +=
          share[lane];
    }
  }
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
  if (advance->poses && leaving) {
    fgc_write_poses(run->engine, advance, world, run->slot + 1, advance->slots);
  }
}

// Adding zero makes a negative zero positive, so that rewards too have one set of bits. The arrays
// are looked up first, because the compiler must assume that any store could move them.
FGC_OUT_OF_LINE void report_outcomes(const rollout *run, int index, const lane_mask *leaving) {
  const fgc_engine *engine = run->engine;
  const fgc_crew *crew = &run->workspace->crews[index];
  const fgc_ledger *ledger = &run->workspace->ledgers[index];
  lanes seconds = lanes_from_ints(crew->frames_done) * engine->scene->frame_seconds;
  lane_ints patterns;
  fgc_find_contact_patterns(engine->scene, ledger->pack, &seconds, &patterns);
  const lane_ints *deaths = &ledger->pack->words[FGC_HEADER_DEATH];
  float *rewards = engine->rewards;
  int32_t *wall_frames = engine->wall_frames;
  int32_t *collisions = engine->collisions;
  int32_t *frames_advanced = engine->frames_advanced;
  int32_t *dead = engine->dead;
  uint16_t *contact_patterns = engine->contact_patterns;
  int64_t frames = 0;
  FOR_EACH_LANE(lane, *leaving) {
    int world = crew->worlds[lane];
    frames += crew->frames_done[lane];
    frames_advanced[world] = crew->frames_done[lane];
    rewards[world] = crew->reward[lane] + 0.0F;
    wall_frames[world] = ledger->wall_frames[lane];
    collisions[world] = ledger->collisions[lane];
    dead[world] = (*deaths)[lane] != 0;
    contact_patterns[world] = (uint16_t)patterns[lane];
  }
  run->workspace->frames_advanced += frames;
}

static void report_terms(const rollout *run, int index, const lane_mask *leaving) {
  size_t count = (size_t)run->engine->scene->term_count;
  FOR_EACH_LANE(lane, *leaving) {
    float *terms = run->advance->terms + (size_t)run->workspace->crews[index].worlds[lane] * count;
    for (size_t term = 0; term < count; term++) {
      terms[term] = run->workspace->ledgers[index].terms[term][lane] + 0.0F;
    }
  }
}

static void score_slot(const rollout *run, int index, const lane_mask *ended) {
  fgc_ledger *ledger = &run->workspace->ledgers[index];
  if (is_guided(run)) {
    ledger->hints +=
        fgc_pay_guidance(&run->workspace->navigators[index], &run->advance->guidance, ended);
  }
  if (ledger->crediting) {
    lanes paid = run->workspace->crews[index].slot_reward + ledger->hints;
    report_credits(run, index, &paid, ended);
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
  score_slot(run, index, ended);
  if (lanes_any(leaving)) {
    lane_ints offsets =
        ints_select(leaving, crew->row_offsets, ints_of(run->workspace->spare_row_offset));
    fgc_store_rows(pack, run->engine->rows, &offsets, run->engine->row_stride);
    report_outcomes(run, index, &leaving);
    if (advance->terms) {
      report_terms(run, index, &leaving);
    }
  }
  if (advance->poses) {
    write_lane_poses(run, index, ended);
  }
  if (advance->poses || advance->slot_rewards || advance->slot_hints) {
    FOR_EACH_LANE(lane, *ended) {
      report_slot(run, index, lane, leaving[lane]);
    }
  }
  pack->running &= ~leaving;
}

// Returns whether any of the pack's worlds has more frames in this slot.
FGC_INLINE bool count_frame(const rollout *run, int index) {
  const fgc_ledger *ledger = &run->workspace->ledgers[index];
  fgc_crew *crew = &run->workspace->crews[index];
  lane_mask running = ledger->pack->running;
  crew->slot_reward += ledger->frame_reward;
  crew->frames_done -= running;
  crew->frames_left += running;
  lane_mask going =
      lanes_held(crew->frames_left > 0) & (ledger->pack->words[FGC_HEADER_DEATH] == 0);
  lane_mask ended = running & ~going;
  bool any_going = lanes_any(running & going);
  if (lanes_any(ended)) {
    end_slot(run, index, &ended);
  }
  return any_going;
}

// Returns whether any world is left for another slot.
static bool play_slot(const rollout *run) {
  fgc_block *block = &run->workspace->block;
  const fgc_pilot *pilot = run->advance->pilot;
  if (pilot) {
    pilot->steer(pilot, run->workspace, run->advance, run->slot);
  }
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

static void report_final_hints(const rollout *run, int index, int count) {
  fgc_ledger *ledger = &run->workspace->ledgers[index];
  const fgc_crew *crew = &run->workspace->crews[index];
  lane_mask *living = &ledger->pack->running;
  for (int lane = 0; lane < fgc_min_int(count, FGC_LANES); lane++) {
    (*living)[lane] = run->engine->dead[crew->worlds[lane]] ? 0 : -1;
  }
  fgc_clear_credits(ledger);
  if (is_guided(run)) {
    ledger->hints +=
        fgc_pay_prospects(&run->workspace->navigators[index], &run->advance->guidance, living);
  }
  if (ledger->crediting) {
    report_credits(run, index, &ledger->hints, living);
  }
  FOR_EACH_LANE(lane, *living) {
    run->engine->final_hints[crew->worlds[lane]] = hint_of(ledger, lane);
  }
}

// The living have all just finished the last frame, so their lanes still hold their rows.
static void pay_final_hints(const rollout *run, int count) {
  fgc_workspace *workspace = run->workspace;
  for (int i = 0; i < workspace->block.pack_count; i++) {
    workspace->ledgers[i].hints = lanes_of(0);
  }
  if (workspace->pays_hints) {
    fgc_pay_final_hints(&workspace->block, workspace->ledgers);
  }
  for (int i = 0; i < workspace->block.pack_count; i++) {
    report_final_hints(run, i, count - i * FGC_LANES);
  }
}

void fgc_roll_out_block(fgc_engine *engine, fgc_workspace *workspace, const fgc_advance *advance,
                        const int32_t *worlds, int count) {
  rollout run = {engine, workspace, advance, 0};
  workspace->pays_hints =
      advance->slot_hints && engine->scene->hint_count > 0 && !advance->skips_own_hints;
  fgc_use_packs(&workspace->block, (count + FGC_LANES - 1) / FGC_LANES);
  for (int first = 0; first < count; first += FGC_LANES) {
    load_pack(&run, first / FGC_LANES, worlds + first, fgc_min_int(count - first, FGC_LANES));
  }
  while (play_slot(&run)) {
    run.slot++;
  }
  if (advance->pays_final_hints) {
    pay_final_hints(&run, count);
  }
}
