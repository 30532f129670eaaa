#include "mechanism/step.h"

#include "mechanism/constraints.h"
#include "mechanism/kinematics.h"
#include "physics/forces.h"

#define WITH_EACH_PACK(rig)                                                                        \
  for (int pack_index = 0;                                                                         \
       pack_index < (rig)->block->pack_count && (fgc_take_pack(rig, pack_index), true);            \
       pack_index++)

// Between frames, a free body's angle is wrapped, and the task or a path may move things.
void fgc_begin_mechanisms(fgc_rig *rig) {
  const fgc_mechanism *mechanism = rig->mechanism;
  WITH_EACH_PACK(rig) {
    if (!rig->own->current || (mechanism->has_free_bodies && !fgc_links_match_row(rig))) {
      fgc_load_links(rig);
      rig->own->current = true;
    } else if (mechanism->base_count > 1) {
      fgc_follow_paths(rig);
    }
  }
}

// The links take the downward gravity themselves.
FGC_INLINE void push_body(const fgc_scene *scene, const fgc_lane_body *body) {
  fgc_motion *motion = body->motion;
  lane_vector pull = fgc_add_wells(scene, motion->position, (lane_vector){0});
  motion->velocity = vector_scale(vector_advance(motion->velocity, pull, body->step),
                                  lanes_of(body->solid->speed_kept));
  motion->spin *= body->solid->spin_kept;
}

FGC_STAGE void fgc_push_bodies(fgc_rig *rig) {
  const fgc_scene *scene = rig->block->scene;
  WITH_EACH_PACK(rig) {
    fgc_show_centres(rig);
    for (int i = 0; i < scene->body_count; i++) {
      if (!scene->bodies[i].scripted) {
        push_body(scene, &rig->pack->bodies[i]);
      }
    }
  }
}

FGC_INLINE void pose_constraints(fgc_rig *rig) {
  const fgc_mechanism *mechanism = rig->mechanism;
  rig->constraint_count = 0;
  rig->tie_count = 0;
  rig->next_link = rig->term_links;
  rig->next_weight = rig->term_weights;
  if (rig->mechanism->has_drives) {
    fgc_pose_drives(rig);
  }
  if (mechanism->skid_count + mechanism->wheel_count > 0) {
    fgc_pose_floor(rig);
  }
  if (rig->block->scene->tether_count > 0) {
    fgc_pose_tethers(rig);
  }
  if (rig->mechanism->has_limits) {
    fgc_pose_limits(rig);
  }
  if (rig->most_contacts > 0) {
    fgc_pose_contacts(rig);
  }
}

void fgc_find_speeds(fgc_rig *rig) {
  fgc_accelerate_links(rig);
  pose_constraints(rig);
  if (rig->constraint_count > 0) {
    fgc_solve_constraints(rig);
    fgc_spread_shares(rig);
    fgc_break_tethers(rig);
  }
}

FGC_STAGE void fgc_step_mechanisms(fgc_rig *rig) {
  WITH_EACH_PACK(rig) {
    fgc_find_speeds(rig);
    fgc_move_links(rig);
  }
}

void fgc_end_mechanisms(fgc_rig *rig) {
  WITH_EACH_PACK(rig) {
    if (rig->mechanism->base_count > 1) {
      fgc_follow_paths(rig); // to their exact ends
    }
    fgc_store_links(rig);
  }
}

void fgc_share_pushes(fgc_rig *rig) {
  WITH_EACH_PACK(rig) {
    fgc_absorb_pushes(rig);
    fgc_store_links(rig);
  }
}
