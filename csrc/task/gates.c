#include "task/gates.h"

#include "task/credits.h"

static lane_ints *gates_passed(const fgc_ledger *ledger, int vehicle) {
  return &ledger->pack->words[ledger->scene->layout.gates + vehicle];
}

static void aim_at(const fgc_ledger *ledger, fgc_aim *aim, const lane_ints *passed) {
  const fgc_scene *scene = ledger->scene;
  aim->gates_passed = *passed;
  for (int lane = 0; lane < FGC_LANES; lane++) {
    const fgc_zone *gate = &scene->gates[(uint32_t)(*passed)[lane] % (uint32_t)scene->gate_count];
    vector_set_lane(&aim->gate, lane, gate->position);
    aim->gate_radius[lane] = gate->radius;
  }
}

static lane_ints shared_stage(const fgc_ledger *ledger) {
  lane_ints stage = ints_of(INT32_MAX);
  for (int i = 0; i < ledger->scene->vehicle_count; i++) {
    stage = ints_select(*gates_passed(ledger, i) < stage, *gates_passed(ledger, i), stage);
  }
  return stage;
}

void fgc_aim_at_gates(fgc_ledger *ledger) {
  bool tandem = ledger->scene->task == FGC_TASK_TANDEM;
  if (tandem) {
    ledger->stage = shared_stage(ledger);
  }
  for (int i = 0; i < ledger->scene->vehicle_count; i++) {
    aim_at(ledger, &ledger->aims[i], tandem ? &ledger->stage : gates_passed(ledger, i));
  }
}

void fgc_pass_gates(fgc_ledger *ledger) {
  const fgc_scene *scene = ledger->scene;
  for (int i = 0; i < scene->vehicle_count; i++) {
    const fgc_aim *aim = &ledger->aims[i];
    const fgc_lane_body *body = fgc_vehicle_body(ledger, i);
    lanes distance_squared = vector_distance_squared(body->motion->position, aim->gate);
    lane_mask passing = body->present & (distance_squared < aim->gate_radius * aim->gate_radius);
    if (!lanes_any(passing)) {
      continue;
    }
    float share = 1;
    if (scene->task == FGC_TASK_TANDEM) {
      passing &= *gates_passed(ledger, i) == ledger->stage;
      share /= (float)scene->vehicle_count;
    }
    *gates_passed(ledger, i) -= passing;
    ledger->pack->words[FGC_HEADER_GATES] -= passing;
    fgc_pay_vehicle(ledger, i, FGC_TERM_GATE, lanes_where(passing, lanes_of(share)));
    ledger->stale |= lanes_any(passing);
  }
}
