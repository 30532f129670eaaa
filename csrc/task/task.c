#include "task/task.h"

#include "physics/frame.h"
#include "task/delivery.h"
#include "task/gates.h"
#include "task/hooks.h"
#include "task/pickups.h"
#include "task/storage.h"
#include "task/targets.h"

void fgc_ledger_create(fgc_ledger *ledger, fgc_arena *arena, const fgc_block *block, fgc_pack *pack,
                       const float *weights) {
  const fgc_scene *scene = block->scene;
  *ledger = (fgc_ledger){.block = block, .scene = scene, .pack = pack, .weights = weights};
  ledger->terms = FGC_TAKE(arena, lanes, scene->term_count);
  ledger->aims = FGC_TAKE(arena, fgc_aim, scene->vehicle_count);
  ledger->pickups = FGC_TAKE(arena, lane_vector, scene->pickup_count);
  ledger->towed = FGC_TAKE(arena, lane_mask, scene->body_count);
  ledger->delivered = FGC_TAKE(arena, lane_mask, scene->body_count);
  ledger->cargo = FGC_TAKE(arena, int, scene->body_count);
  ledger->vehicle_share = 1 / (float)fgc_max_int(1, scene->vehicle_count);
  for (int i = 0; ledger->cargo && i < scene->body_count; i++) {
    if (scene->bodies[i].cargo) {
      ledger->cargo[ledger->cargo_count++] = i;
    }
  }
  for (int i = 0; i < scene->pickup_count; i++) {
    ledger->largest_pickup = fgc_max(ledger->largest_pickup, scene->pickups[i].radius);
  }
}

void fgc_ledger_open(fgc_ledger *ledger) {
  ledger->stale = true;
  ledger->wall_frames = ints_of(0);
  ledger->collisions = ints_of(0);
  for (int term = 0; term < ledger->scene->term_count; term++) {
    ledger->terms[term] = lanes_of(0);
  }
}

FGC_OUT_OF_LINE void renew_aims(fgc_ledger *ledger) {
  const fgc_scene *scene = ledger->scene;
  fgc_mark_tethered(scene, ledger->pack);
  fgc_list_hauls(ledger);
  if (scene->gate_count > 0) {
    fgc_aim_at_gates(ledger);
  }
  if (scene->pickup_count > 0) {
    fgc_list_pickups(ledger);
    fgc_measure_pickups(ledger);
  }
  if (fgc_pays(ledger, FGC_TERM_PROGRESS)) {
    fgc_measure_targets(ledger);
  }
  ledger->stale = false;
}

void fgc_take_aim(fgc_ledger *ledger) {
  if (ledger->stale) {
    renew_aims(ledger);
  }
}

// When nothing has happened, the last frame's closing distance is this frame's opening one.
void fgc_note_targets(fgc_ledger *ledgers) {
  FOR_EACH_LEDGER(ledger, ledgers) {
    ledger->frame_reward = lanes_of(0);
    fgc_take_aim(ledger);
  }
}

FGC_INLINE void run_mechanics(fgc_ledger *ledger) {
  const fgc_scene *scene = ledger->scene;
  ledger->stale |= ledger->pack->tether_broke;
  if (scene->storage_capacity > 0) {
    fgc_unload(ledger);
  }
  if (scene->pickup_count > 0) {
    fgc_collect_pickups(ledger);
  }
  if (scene->gate_count > 0) {
    fgc_pass_gates(ledger);
  }
  if (ledger->cargo_count > 0) {
    fgc_deliver_cargo(ledger);
    fgc_catch_cargo(ledger);
  }
}

FGC_STAGE void fgc_run_mechanics(fgc_ledger *ledgers) {
  FOR_EACH_LEDGER(ledger, ledgers) {
    run_mechanics(ledger);
  }
}
