#include "task/rewards.h"

#include "physics/frame.h"
#include "task/credits.h"
#include "task/pickups.h"
#include "task/targets.h"

// A product this small is made zero, before it becomes a slow denormal number.
static const float negligible_score = 1e-20F;

FGC_OUT_OF_LINE void blame_vehicles(fgc_ledger *ledger) {
  for (int i = 0; i < ledger->scene->vehicle_count; i++) {
    lane_mask touched = fgc_vehicle_body(ledger, i)->touched_wall;
    ledger->aims[i].wall_frames -= touched;
    fgc_credit_term(ledger, i, FGC_TERM_WALL_COLLISION, lanes_from_ints(touched));
  }
  fgc_credit_collisions(ledger);
}

FGC_INLINE void charge_contacts(fgc_ledger *ledger) {
  const fgc_scene *scene = ledger->scene;
  fgc_pack *pack = ledger->pack;
  lane_ints on_walls = ints_of(0);
  for (int i = 0; i < scene->vehicle_count; i++) {
    const fgc_lane_body *body = fgc_vehicle_body(ledger, i);
    lane_ints *flags = &body->motion->flags;
    *flags = (*flags & ~(FGC_FLAG_TOUCHING_WALL | FGC_FLAG_TOUCHING_BODY)) |
             (body->touched_wall & FGC_FLAG_TOUCHING_WALL) |
             (body->touched_body & FGC_FLAG_TOUCHING_BODY);
    on_walls -= body->touched_wall;
    if (scene->lethal_walls) {
      fgc_kill(pack, body->touched_wall, FGC_DEATH_WALL, body->index);
    }
    if (scene->lethal_bodies) {
      fgc_kill(pack, body->touched_body, FGC_DEATH_BODY, body->index);
    }
  }
  if (lanes_any((on_walls | pack->collisions) != 0)) {
    fgc_pay(ledger, FGC_TERM_COLLISION, lanes_from_ints(-pack->collisions));
    fgc_pay(ledger, FGC_TERM_WALL_COLLISION, lanes_from_ints(-on_walls));
    ledger->collisions += pack->collisions;
    ledger->wall_frames += on_walls;
    blame_vehicles(ledger);
  }
}

FGC_STAGE void fgc_charge_contacts(fgc_ledger *ledgers) {
  FOR_EACH_LEDGER(ledger, ledgers) {
    charge_contacts(ledger);
  }
}

FGC_INLINE void credit_distances(fgc_ledger *ledger, float factor) {
  for (int i = 0; ledger->crediting && i < ledger->scene->vehicle_count; i++) {
    fgc_credit_term(ledger, i, FGC_TERM_PROGRESS, ledger->aims[i].distance * factor);
  }
}

FGC_INLINE lanes progress(fgc_ledger *ledger, float vehicle_share) {
  lanes before = ledger->target_distance;
  if (ledger->scene->task == FGC_TASK_TANDEM && ledger->scene->gate_count > 0) {
    fgc_measure_targets(ledger);
    lanes radius = ledger->aims[0].gate_radius;
    return radius / (radius + ledger->target_distance * vehicle_share);
  }
  credit_distances(ledger, vehicle_share);
  fgc_measure_targets(ledger);
  credit_distances(ledger, -vehicle_share);
  return (before - ledger->target_distance) * vehicle_share;
}

FGC_INLINE lanes squared_travel(fgc_ledger *ledger) {
  lanes sum = lanes_of(0);
  for (int i = 0; i < ledger->scene->vehicle_count; i++) {
    const fgc_lane_body *body = fgc_vehicle_body(ledger, i);
    lanes travel = vector_distance_squared(body->motion->position, body->start_position);
    fgc_credit_term(ledger, i, FGC_TERM_DISTANCE_SQUARED, travel * ledger->vehicle_share);
    sum += travel;
  }
  return sum;
}

FGC_INLINE lanes formation_score(const fgc_ledger *ledger) {
  const fgc_scene *scene = ledger->scene;
  int next_override = 0;
  lanes score = lanes_of(1);
  for (int a = 0; a < scene->vehicle_count; a++) {
    for (int b = a + 1; b < scene->vehicle_count; b++) {
      float wanted = scene->formation_distance;
      if (next_override < scene->formation_pair_count &&
          scene->formation_pairs[next_override].a == a &&
          scene->formation_pairs[next_override].b == b) {
        wanted = scene->formation_pairs[next_override++].distance;
      }
      lanes distance =
          vector_distance(fgc_vehicle_position(ledger, a), fgc_vehicle_position(ledger, b));
      score *= wanted / (wanted + lanes_abs(wanted - distance));
      score = lanes_where(score > negligible_score, score);
    }
  }
  return score;
}

FGC_INLINE lanes towed_travel(fgc_ledger *ledger) {
  lanes sum = lanes_of(0);
  for (int i = 0; i < ledger->cargo_count; i++) {
    const fgc_lane_body *cargo = &ledger->pack->bodies[ledger->cargo[i]];
    lanes travel = lanes_where(ledger->towed[cargo->index],
                               vector_distance(cargo->motion->position, cargo->start_position));
    if (ledger->crediting) {
      fgc_credit_haulers(ledger, cargo->index, FGC_TERM_HOOKED_ROCK_DISTANCE, &travel);
    }
    sum += travel;
  }
  return sum;
}

FGC_INLINE void reward_motion(fgc_ledger *ledger) {
  const fgc_scene *scene = ledger->scene;
  if (fgc_pays(ledger, FGC_TERM_PROGRESS)) {
    fgc_pay(ledger, FGC_TERM_PROGRESS, progress(ledger, ledger->vehicle_share));
  }
  if (fgc_pays(ledger, FGC_TERM_DISTANCE_SQUARED)) {
    fgc_pay(ledger, FGC_TERM_DISTANCE_SQUARED, squared_travel(ledger) * ledger->vehicle_share);
  }
  if (scene->vehicle_count > 1 && fgc_pays(ledger, FGC_TERM_FORMATION)) {
    fgc_pay(ledger, FGC_TERM_FORMATION, formation_score(ledger));
  }
  if (ledger->cargo_count > 0 && fgc_pays(ledger, FGC_TERM_HOOKED_ROCK_DISTANCE)) {
    fgc_pay(ledger, FGC_TERM_HOOKED_ROCK_DISTANCE, towed_travel(ledger));
  }
}

FGC_STAGE void fgc_reward_motion(fgc_ledger *ledgers) {
  if (ledgers->scene->vehicle_count == 0) {
    return;
  }
  FOR_EACH_LEDGER(ledger, ledgers) {
    if (ledger->scene->pickup_count > 0) {
      fgc_measure_pickups(ledger);
    }
    reward_motion(ledger);
  }
}
