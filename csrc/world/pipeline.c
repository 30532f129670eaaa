// The order of everything that happens in a frame.
#include "world/pipeline.h"

#include "base/clock.h"
#include "mechanism/step.h"
#include "physics/collision/contacts.h"
#include "physics/forces.h"
#include "physics/frame.h"
#include "physics/motion.h"
#include "physics/quick/contact_setup.h"
#include "physics/quick/solver.h"
#include "physics/scripts.h"
#include "physics/tethers.h"
#include "physics/touches.h"
#include "sensing/senses.h"
#include "task/problem.h"
#include "task/rewards.h"
#include "world/extensions.h"

FGC_INLINE void finish(fgc_workspace *workspace, fgc_stage stage) {
  if (__builtin_expect(workspace->trace.mode != FGC_TRACE_OFF, false)) {
    fgc_trace_stage(&workspace->trace, &workspace->block, stage);
  }
}

FGC_INLINE void resolve_contacts(fgc_workspace *workspace) {
  fgc_block *block = &workspace->block;
  fgc_set_up_contacts(block);
  if (block->scene->has_formulas) {
    fgc_note_impacts(block);
  }
  fgc_solve_contacts(block);
  finish(workspace, FGC_STAGE_SOLVER);
  fgc_correct_poses(block);
  finish(workspace, FGC_STAGE_CORRECTION);
  fgc_forget_contacts(block);
}

FGC_INLINE void run_substep(fgc_workspace *workspace) {
  fgc_block *block = &workspace->block;
  fgc_apply_gravity_and_drag(block);
  finish(workspace, FGC_STAGE_FORCES);
  fgc_drive_vehicles(block);
  finish(workspace, FGC_STAGE_ACTUATORS);
  if (block->scene->tether_count > 0) {
    fgc_pull_tethers(block);
    finish(workspace, FGC_STAGE_TETHERS);
  }
  bool near_walls = fgc_move_bodies(block);
  finish(workspace, FGC_STAGE_MOTION);
  if (block->scene->body_count > 1) {
    fgc_find_pair_contacts(block);
    finish(workspace, FGC_STAGE_PAIR_CONTACTS);
  }
  if (near_walls || block->any_contact) {
    fgc_find_wall_contacts(block);
  }
  finish(workspace, FGC_STAGE_WALL_CONTACTS);
  if (block->any_contact) {
    resolve_contacts(workspace);
  }
}

FGC_OUT_OF_LINE void run_mechanisms(fgc_workspace *workspace) {
  const fgc_scene *scene = workspace->block.scene;
  fgc_rig *rig = &workspace->rig;
  for (int substep = 0; substep < scene->substeps; substep++) {
    if (scene->mechanism->has_body_forces) {
      fgc_push_bodies(rig);
      finish(workspace, FGC_STAGE_FORCES);
      fgc_drive_vehicles(&workspace->block);
      finish(workspace, FGC_STAGE_ACTUATORS);
    }
    fgc_step_mechanisms(rig);
    finish(workspace, FGC_STAGE_MOTION);
  }
}

// Extensions push bodies, and the joints must then feel it.
FGC_INLINE void run_extensions(fgc_workspace *workspace) {
  const fgc_scene *scene = workspace->block.scene;
  bool pushes_links = scene->mechanism && scene->extension_count > 0;
  if (pushes_links) {
    fgc_begin_mechanisms(&workspace->rig);
  }
  fgc_run_extensions(workspace);
  if (pushes_links) {
    fgc_share_pushes(&workspace->rig);
  }
}

FGC_STAGE void fgc_run_frame(fgc_workspace *workspace) {
  fgc_block *block = &workspace->block;
  if (workspace->trace.mode == FGC_TRACE_TIMES) {
    workspace->trace.stage_began = fgc_milliseconds();
  }
  // The links come first, so that they feel a scripted body's change of velocity.
  if (block->scene->mechanism) {
    fgc_begin_mechanisms(&workspace->rig);
  }
  bool has_formulas = block->scene->has_formulas;
  if (has_formulas) {
    fgc_set_out_on_paths(block);
    fgc_begin_senses(block);
  }
  fgc_note_targets(workspace->ledgers);
  fgc_begin_frame(block);
  finish(workspace, FGC_STAGE_BEGIN);

  if (block->scene->mechanism) {
    run_mechanisms(workspace);
  } else {
    for (int left = block->scene->substeps; left > 0; left--) {
      block->last_substep = left == 1;
      run_substep(workspace);
    }
  }

  if (has_formulas) {
    fgc_arrive_on_paths(block);
    fgc_end_senses(block);
  }
  if (block->scene->mechanism) {
    fgc_end_mechanisms(&workspace->rig);
  }
  fgc_end_frame(block);
  fgc_charge_contacts(workspace->ledgers);
  fgc_reward_motion(workspace->ledgers);
  finish(workspace, FGC_STAGE_REWARDS);
  fgc_run_mechanics(workspace->ledgers);
  finish(workspace, FGC_STAGE_MECHANICS);
  run_extensions(workspace);
  finish(workspace, FGC_STAGE_EXTENSIONS);
  FOR_EACH_PACK(pack, block) {
    pack->words[FGC_HEADER_TICK] = (lane_ints)((lane_bits)pack->words[FGC_HEADER_TICK] + 1);
  }
  if (has_formulas && block->scene->formulas->sensors.sample_count > 0) {
    fgc_sample_sensors(block, false);
  }
  if (block->scene->has_problem) {
    fgc_judge_frame(block, workspace->ledgers, workspace->pays_hints);
    finish(workspace, FGC_STAGE_PROBLEM);
  }
}
