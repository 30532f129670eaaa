#include "world/rows/joints.h"

#include "base/error.h"
#include "mechanism/kinematics.h"
#include "mechanism/step.h"
#include "world/rows/rows.h"
#include "world/workspace.h"

// Every lane gets the row, so that storing them all writes it once over.
static fgc_rig *open_row(fgc_engine *engine, const uint32_t *row) {
  fgc_workspace *workspace = &engine->workspaces[0];
  fgc_pack *pack = &workspace->block.packs[0];
  lane_ints offsets = {0};
  fgc_use_packs(&workspace->block, 1);
  fgc_load_rows(pack, row, &offsets, engine->row_stride);
  pack->running = ints_of(-1);
  for (int i = 0; i < engine->scene->body_count; i++) {
    pack->bodies[i].start_position = pack->motions[i].position;
  }
  fgc_take_pack(&workspace->rig, 0);
  fgc_load_links(&workspace->rig);
  return &workspace->rig;
}

static void close_row(const fgc_engine *engine, const fgc_rig *rig, uint32_t *row) {
  lane_ints offsets = {0};
  fgc_store_rows(rig->pack, row, &offsets, engine->row_stride);
}

void fgc_pose_row(fgc_engine *engine, uint32_t *row) {
  if (engine->scene->mechanism) {
    fgc_rig *rig = open_row(engine, row);
    fgc_store_links(rig);
    close_row(engine, rig, row);
  }
}

void fgc_push_row(fgc_engine *engine, uint32_t *row, int body, fgc_point change) {
  fgc_rig *rig = open_row(engine, row);
  fgc_motion *motion = &rig->pack->motions[body];
  motion->velocity = vector_add(motion->velocity, vector_of(change));
  fgc_share_pushes(rig);
  close_row(engine, rig, row);
}

int fgc_joint_count(const fgc_engine *engine) {
  return fgc_joint_count_of(engine->scene);
}

bool fgc_set_joints(fgc_engine *engine, int world, const float *states) {
  if (!fgc_check_worlds(engine, world, 1)) {
    return false;
  }
  for (int i = 0; i < fgc_joint_count(engine); i++) {
    const float *state = &states[i * FGC_JOINT_WORDS];
    if (!fgc_is_joint_state(state)) {
      return fgc_fail(
          "bad_joint",
          "The joint \"%s\" cannot have q = %g and v = %g; they must be within ±%g and ±%g",
          engine->scene->mechanism->joints[i].name, state[FGC_JOINT_Q], state[FGC_JOINT_V],
          FGC_COORDINATE_LIMIT, FGC_SPIN_LIMIT);
    }
  }
  uint32_t *row = fgc_engine_row(engine, world);
  for (int i = 0; i < fgc_joint_count(engine) * FGC_JOINT_WORDS; i++) {
    ((float *)row)[engine->scene->layout.joints + i] = states[i];
  }
  fgc_pose_row(engine, row);
  return true;
}
