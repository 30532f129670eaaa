#include "physics/motion.h"

#include "base/lane_maths.h"
#include "physics/containment.h"

FGC_OUT_OF_LINE void reset_heading(fgc_lane_body *body, const lane_mask *stale) {
  lane_vector exact = lanes_direction(lanes_wrap_angle(body->motion->angle));
  body->heading = vector_select(*stale, exact, body->heading);
}

// The heading is exact at the start of each frame, and is turned by a short series from there.
FGC_INLINE void turn(fgc_lane_body *body, lanes angle) {
  body->motion->angle += angle;
  if (!body->solid->oriented) {
    return;
  }
  lanes square = angle * angle;
  lane_vector rotation = {LITERAL(1) + square * (LITERAL(-0.5F) + square * LITERAL(1.0F / 24)),
                          angle + angle * square * LITERAL(-1.0F / 6)};
  body->heading = vector_rotate(body->heading, rotation);
  lane_mask large = square > LITERAL(FGC_SMALL_TURN * FGC_SMALL_TURN);
  if (lanes_any(large)) {
    reset_heading(body, &large);
  }
}

FGC_STAGE void fgc_move_bodies(fgc_block *block) {
  FOR_EACH_BODY(body, block) {
    if (!body->any_moving) {
      continue;
    }
    fgc_motion *motion = body->motion;
    lane_vector from = motion->position;
    motion->position = vector_advance(from, motion->velocity, body->step);
    lanes strayed = vector_distance_squared(motion->position, body->anchor);
    if (lanes_any(body->moving & ~(strayed < body->free_squared))) {
      fgc_contain(block->model, body, body->moving, from);
      body->near_wall = true;
    }
    turn(body, motion->spin * body->step);
  }
}

FGC_INLINE void correct_pose(const fgc_model *model, fgc_lane_body *body) {
  fgc_motion *motion = body->motion;
  lane_mask touching = body->contact_count > 0;
  lane_vector change = vector_subtract(motion->velocity, body->free_velocity);
  lane_vector from = motion->position;
  motion->position =
      vector_add(from, vector_where(touching, vector_advance(body->shift, change, body->step)));
  fgc_contain(model, body, touching, from);
  turn(body, lanes_where(touching, (motion->spin - body->free_spin) * body->step));
}

FGC_STAGE void fgc_correct_poses(fgc_block *block) {
  FOR_EACH_PACK(pack, block) {
    for (int i = 0; i < pack->contact_body_count; i++) {
      correct_pose(block->model, pack->contact_bodies[i]);
    }
  }
}
