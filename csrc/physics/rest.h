// Sleep. A passive body that has been at rest for FGC_FRAMES_TO_SLEEP frames stops being moved
// until something touches it, hooks it or changes its velocity. The count is in its row.
#ifndef FGC_PHYSICS_REST_H
#define FGC_PHYSICS_REST_H

#include "physics/block.h"

FGC_INLINE void fgc_set_moving(const fgc_scene *scene, fgc_lane_body *body, lane_mask moving) {
  body->moving = moving;
  body->any_moving = lanes_any(moving);
  body->step = lanes_where(moving, lanes_of(scene->substep_seconds));
}

// Reads the count, and returns where the body begins this frame asleep.
FGC_INLINE lane_mask fgc_begin_rest(fgc_lane_body *body) {
  const fgc_motion *motion = body->motion;
  lane_ints frames = motion->flags >> FGC_FLAG_COUNT_SHIFT;
  lane_mask was_asleep = frames >= FGC_FRAMES_TO_SLEEP;
  lane_mask still =
      lanes_abs(motion->velocity.x) + lanes_abs(motion->velocity.y) + lanes_abs(motion->spin) == 0;
  lane_mask disturbed = body->tethered | (was_asleep & ~still);
  body->resting_frames = frames & ~disturbed;
  return was_asleep & ~disturbed;
}

FGC_INLINE void wake(const fgc_scene *scene, fgc_lane_body *body, lane_mask touched) {
  if (lanes_any(touched & ~body->moving)) {
    fgc_set_moving(scene, body, body->moving | touched);
    body->near_wall = true;
  }
}

// Touching bodies take the lesser count, so a pile falls asleep, and wakes, as one.
FGC_INLINE void fgc_share_rest(const fgc_scene *scene, fgc_lane_body *a, fgc_lane_body *b,
                               lane_mask touching) {
  lane_ints of_a = a->resting_frames;
  lane_ints of_b = b->resting_frames;
  a->resting_frames = ints_select(touching & (of_b < of_a), of_b, of_a);
  b->resting_frames = ints_select(touching & (of_a < of_b), of_a, of_b);
  wake(scene, a, touching);
  wake(scene, b, touching);
}

// Under gravity a body must be supported and all but still. Without it, nothing may be lost by
// stopping: it must be exactly still.
FGC_INLINE lane_mask is_at_rest(const fgc_model *model, const fgc_lane_body *body) {
  const fgc_motion *motion = body->motion;
  lanes rim_speed = motion->spin * body->solid->radius;
  lanes speed_squared = vector_length_squared(motion->velocity) + rim_speed * rim_speed;
  lanes travel_squared = vector_distance_squared(motion->position, body->start_position);
  if (!model->has_gravity) {
    return lanes_held(speed_squared + travel_squared == 0);
  }
  lanes speed = lanes_of(model->resting_speed);
  lanes travel = speed * model->scene->frame_seconds + model->scene->walls.rounding / 4;
  return (body->touched_wall | body->touched_body) & lanes_held(speed_squared < speed * speed) &
         lanes_held(travel_squared < travel * travel);
}

// Counts this frame, and stops the body where it has fallen asleep.
FGC_INLINE void fgc_end_rest(const fgc_model *model, fgc_lane_body *body) {
  fgc_motion *motion = body->motion;
  lane_ints frames = (body->resting_frames + 1) & is_at_rest(model, body) & ~body->tethered;
  lane_ints counted =
      (motion->flags & ((1 << FGC_FLAG_COUNT_SHIFT) - 1)) | frames << FGC_FLAG_COUNT_SHIFT;
  motion->flags = ints_select(body->moving, counted, motion->flags);
  lane_mask awake = ~(body->moving & (frames >= FGC_FRAMES_TO_SLEEP));
  motion->velocity = vector_where(awake, motion->velocity);
  motion->spin = lanes_where(awake, motion->spin);
}

#endif
