#include "physics/tethers.h"

// The spring is integrated implicitly, which is stable at any stiffness k and damping c. With h the
// substep, x the stretch, v the speed of stretching and K the inverse of the effective mass, the
// force is taken at the substep's end: J = -h (k (x + h v') + c v'), where v' = v + K J. So
//   J = -h (k x + (c + h k) v) / (1 + h (c + h k) K).
FGC_INLINE lanes spring_impulse(const fgc_tether *tether, float substep, lanes stretch, lanes speed,
                                lanes inverse_mass) {
  lanes step = lanes_of(substep);
  lanes stiffness = lanes_of(tether->stiffness);
  lanes resistance = tether->damping + step * stiffness;
  // The division comes first, because it need not wait for the speed.
  lanes gain = -step / (LITERAL(1) + step * resistance * inverse_mass);
  return gain * (stiffness * stretch + resistance * speed);
}

FGC_INLINE fgc_pull measure_pull(const fgc_scene *scene, const fgc_tether *tether, bool cable,
                                 lanes rest_length, const fgc_lane_body *source,
                                 const fgc_lane_body *target) {
  lane_vector span = vector_subtract(target->motion->position, source->motion->position);
  lane_vector tail = {0};
  if (cable) {
    tail = vector_scale(source->heading, -lanes_of(source->solid->radius));
    span = vector_subtract(span, tail);
  }
  lanes length = vector_length(span);
  lanes inverse_length = lanes_where(length > LITERAL(FGC_NEGLIGIBLE_LENGTH), LITERAL(1) / length);
  fgc_pull pull = {.direction = vector_scale(span, inverse_length)};
  lane_vector parting = vector_subtract(target->motion->velocity, source->motion->velocity);
  lanes speed = vector_dot(parting, pull.direction);
  lanes inverse_mass = lanes_of(source->solid->inverse_mass) + target->solid->inverse_mass;
  if (cable) {
    pull.arm = vector_cross(tail, pull.direction);
    speed -= source->motion->spin * pull.arm;
    inverse_mass += pull.arm * pull.arm * source->solid->inverse_inertia;
  }
  pull.impulse =
      spring_impulse(tether, scene->substep_seconds, length - rest_length, speed, inverse_mass);
  if (cable) {
    pull.impulse = lanes_min(pull.impulse, lanes_of(0));
  }
  return pull;
}

fgc_pull fgc_tether_pull(const fgc_scene *scene, const fgc_pack *pack, int tether, int target) {
  const fgc_tether *definition = &scene->tethers[tether];
  return measure_pull(scene, definition, definition->cable, *fgc_tether_length(scene, pack, tether),
                      &pack->bodies[definition->source], &pack->bodies[target]);
}

FGC_INLINE void apply_pull(const fgc_pull *pull, bool cable, lane_mask holding,
                           fgc_lane_body *source, fgc_lane_body *target) {
  lanes impulse = lanes_where(holding, pull->impulse);
  fgc_motion *from = source->motion;
  fgc_motion *to = target->motion;
  from->velocity =
      vector_advance(from->velocity, pull->direction, -impulse * source->solid->inverse_mass);
  if (cable) {
    from->spin -= impulse * pull->arm * source->solid->inverse_inertia;
  }
  to->velocity =
      vector_advance(to->velocity, pull->direction, impulse * target->solid->inverse_mass);
}

FGC_INLINE void pull_on(const fgc_scene *scene, fgc_pack *pack, int index, bool cable, int body,
                        lane_mask holding) {
  const fgc_tether *tether = &scene->tethers[index];
  fgc_lane_body *source = &pack->bodies[tether->source];
  fgc_lane_body *target = &pack->bodies[body];
  holding &= target->present;
  fgc_pull pull =
      measure_pull(scene, tether, cable, *fgc_tether_length(scene, pack, index), source, target);
  if (!cable) {
    lanes strongest = lanes_of(tether->break_force * scene->substep_seconds);
    lane_mask broken = holding & (lanes_abs(pull.impulse) > strongest);
    if (lanes_any(broken)) {
      *fgc_tether_target(scene, pack, index) |= broken; // -1, which is detached
      holding &= ~broken;
      pack->tether_broke = true;
    }
  }
  apply_pull(&pull, cable, holding, source, target);
}

// A cable holds the same body in every world, for good.
FGC_OUT_OF_LINE void pull_cable(fgc_block *block, int index) {
  const fgc_scene *scene = block->scene;
  const fgc_tether *tether = &scene->tethers[index];
  int hook =
      (int)scene->initial_row[scene->layout.tethers + index * FGC_TETHER_WORDS + FGC_TETHER_TARGET];
  FOR_EACH_PACK(pack, block) {
    pull_on(scene, pack, index, true, hook, pack->bodies[tether->source].present);
  }
}

// Picking a target out of the lanes takes half as long as the pull, and all else must wait for it.
// So the last one is tried first, which the processor can go ahead with.
FGC_OUT_OF_LINE void pull_spring(fgc_block *block, int index) {
  const fgc_scene *scene = block->scene;
  int source = scene->tethers[index].source;
  int target = fgc_max_int(0, (*fgc_tether_target(scene, block->packs, index))[0]);
  FOR_EACH_PACK(pack, block) {
    const lane_ints *targets = fgc_tether_target(scene, pack, index);
    lane_mask pending = lanes_held(pack->bodies[source].present & (*targets >= 0));
    while (lanes_any(pending)) {
      lane_mask holding = lanes_held(pending & (*targets == target));
      if (!lanes_any(holding)) {
        target = fgc_next_target(targets, &pending, &holding);
      }
      pending &= ~holding;
      pull_on(scene, pack, index, false, target, holding);
    }
  }
}

void fgc_pull_tethers(fgc_block *block) {
  for (int i = 0; i < block->scene->tether_count; i++) {
    if (block->scene->tethers[i].cable) {
      pull_cable(block, i);
    } else {
      pull_spring(block, i);
    }
  }
}
