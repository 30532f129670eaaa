#include "physics/motion.h"

#include "base/lane_maths.h"
#include "physics/containment.h"

FGC_OUT_OF_LINE void reset_heading(fgc_lane_body *body, const lane_mask *stale) {
  lane_vector exact = lanes_direction(lanes_wrap_angle(body->motion->angle));
  body->heading = vector_select(*stale, exact, body->heading);
}

// The heading is exact at the start of each frame, and is turned by a short series from there.
// After the last substep's forces, only a hull's contacts still need it.
FGC_INLINE void turn(fgc_lane_body *body, lanes angle, bool last_substep) {
  body->motion->angle += angle;
  if (last_substep ? body->solid->face_count == 0 : !body->solid->oriented) {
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

FGC_STAGE bool fgc_move_bodies(fgc_block *block) {
  bool last_substep = block->last_substep;
  bool near_walls = false;
  FOR_EACH_BODY(body, block) {
    if (!body->any_moving) {
      continue;
    }
    fgc_motion *motion = body->motion;
    lane_vector from = motion->position;
    lane_vector to = vector_advance(from, motion->velocity, body->step);
    lanes strayed = vector_distance_squared(to, body->anchor);
    motion->position = to;
    if (lanes_any(body->moving & ~(strayed < body->free_squared))) {
      fgc_contain(block->model, body, body->moving, from);
      body->near_wall = true;
      near_walls = true;
    }
    turn(body, motion->spin * body->step, last_substep);
  }
  return near_walls;
}

FGC_INLINE void correct_pose(const fgc_block *block, fgc_lane_body *body) {
  fgc_motion *motion = body->motion;
  lane_mask touching = lanes_held(body->contact_count > 0);
  lane_vector change = vector_subtract(motion->velocity, body->free_velocity);
  lane_vector from = motion->position;
  motion->position =
      vector_add(from, vector_where(touching, vector_advance(body->shift, change, body->step)));
  fgc_contain(block->model, body, touching, from);
  turn(body, lanes_where(touching, (motion->spin - body->free_spin) * body->step),
       block->last_substep);
}

FGC_STAGE void fgc_correct_poses(fgc_block *block) {
  FOR_EACH_PACK(pack, block) {
    for (int i = 0; i < pack->contact_body_count; i++) {
      correct_pose(block, pack->contact_bodies[i]);
    }
  }
}
