#include "physics/frame.h"

#include "base/lane_maths.h"
#include "physics/collision/nearest_wall.h"
#include "physics/rest.h"

void fgc_place_bodies(const fgc_block *block, fgc_pack *pack) {
  for (int i = 0; i < block->scene->body_count; i++) {
    fgc_place_body(block, &pack->bodies[i]);
  }
}

void fgc_mark_tethered(const fgc_scene *scene, fgc_pack *pack) {
  if (scene->tether_count == 0) {
    return;
  }
  for (int i = 0; i < scene->body_count; i++) {
    pack->bodies[i].tethered = ints_of(0);
  }
  for (int i = 0; i < scene->tether_count; i++) {
    const lane_ints *targets = fgc_tether_target(scene, pack, i);
    lane_mask pending = pack->running & (*targets >= 0);
    pack->bodies[scene->tethers[i].source].tethered |= pending;
    while (lanes_any(pending)) {
      lane_mask group;
      int target = fgc_next_target(targets, &pending, &group);
      pack->bodies[target].tethered |= group;
    }
  }
}

FGC_INLINE void begin_body(const fgc_scene *scene, fgc_lane_body *body, lane_mask running) {
  const fgc_motion *motion = body->motion;
  const fgc_solid *solid = body->solid;
  body->start_position = vector_copy(motion->position);
  body->start_velocity = vector_copy(motion->velocity);
  body->start_spin = motion->spin;
  body->touched_wall = ints_of(0);
  body->touched_body = ints_of(0);
  body->bounced = ints_of(0);
  lane_mask moving = running;
  if (solid->cargo) {
    moving &= (motion->flags & FGC_FLAG_INACTIVE) == 0;
  }
  body->present = moving;
  if (solid->can_sleep) {
    moving &= ~fgc_begin_rest(body);
  }
  fgc_set_moving(scene, body, moving);
  if (solid->oriented) {
    body->heading = lanes_direction(motion->angle);
  }
}

FGC_STAGE void fgc_begin_frame(fgc_block *block) {
  const fgc_scene *scene = block->scene;
  int body_count = scene->body_count;
  FOR_EACH_PACK(pack, block) {
    pack->collisions = ints_of(0);
    pack->tether_broke = false;
    FOR_EACH_OF(body, pack->bodies, body_count) {
      begin_body(scene, body, pack->running);
    }
  }
}

// False for NaN too.
FGC_INLINE lane_mask within_limits(const fgc_motion *motion) {
  return (vector_length_squared(motion->velocity) <= LITERAL(FGC_SPEED_LIMIT * FGC_SPEED_LIMIT)) &
         (lanes_abs(motion->spin) <= LITERAL(FGC_SPIN_LIMIT));
}

// Positions need no repair: containment has kept them in playable space.
FGC_OUT_OF_LINE void stop_runaway_worlds(const fgc_block *block, fgc_pack *pack,
                                         const lane_mask *sound) {
  // This cause explains whatever else happened in the frame, so it replaces any other.
  pack->words[FGC_HEADER_DEATH] &= *sound;
  for (int i = 0; i < block->scene->body_count; i++) {
    fgc_motion *motion = &pack->motions[i];
    fgc_kill(pack, ~within_limits(motion), FGC_DEATH_NUMERICAL, i);
    motion->velocity = vector_where(*sound, motion->velocity);
    motion->spin = lanes_where(*sound, motion->spin);
    motion->angle = lanes_wrap_angle(lanes_where(lanes_finite(motion->angle), motion->angle));
  }
}

FGC_STAGE void fgc_enforce_limits(const fgc_block *block, fgc_pack *pack) {
  lane_mask sound = ints_of(-1);
  for (int i = 0; i < block->scene->body_count; i++) {
    sound &= within_limits(&pack->motions[i]);
  }
  if (lanes_any(pack->running & ~sound)) {
    stop_runaway_worlds(block, pack, &sound);
  }
}

FGC_INLINE void end_body(const fgc_model *model, fgc_lane_body *body) {
  fgc_motion *motion = body->motion;
  if (body->solid->cargo) {
    // Drag and actuators do not ask whether a body is in the world, so their work is undone here.
    motion->velocity = vector_select(body->present, motion->velocity, body->start_velocity);
    motion->spin = lanes_select(body->present, motion->spin, body->start_spin);
  }
  motion->angle = lanes_wrap_angle(motion->angle);
  motion->velocity = (lane_vector){fgc_drop_negligible(motion->velocity.x),
                                   fgc_drop_negligible(motion->velocity.y)};
  motion->spin = fgc_drop_negligible(motion->spin);
  if (body->solid->can_sleep && body->any_moving) {
    fgc_end_rest(model, body);
  }
}

FGC_STAGE void fgc_end_frame(fgc_block *block) {
  const fgc_model *model = block->model;
  int body_count = block->scene->body_count;
  FOR_EACH_PACK(pack, block) {
    lane_mask unsound = {0};
    FOR_EACH_OF(body, pack->bodies, body_count) {
      end_body(model, body);
      unsound |= ~within_limits(body->motion);
    }
    if (lanes_any(pack->running & unsound)) {
      fgc_enforce_limits(block, pack);
    }
  }
}
