#include "physics/thorough/thorough.h"

#include "physics/thorough/impacts.h"
#include "physics/thorough/overlaps.h"
#include "physics/thorough/triage.h"

// The quick solver's impulses are the first guess.
static void pose_contacts(fgc_island *island) {
  int lane = island->lane;
  fgc_free_island(island);
  fgc_system_begin(&island->system, island->body_count * FGC_FREEDOMS);
  FOR_EACH_ISLAND_CONTACT(each, island) {
    int first = island->system.count.constraints;
    for (int i = 0; i < each->point_count; i++) {
      fgc_constraint *push = fgc_constrain(island, each, &each->normals[i], FGC_FREEDOMS);
      push->target = each->targets[i];
      push->impulse = each->contact->impulses[i][lane];
    }
    fgc_constraint *friction = fgc_constrain(island, each, &each->tangent, FGC_FREEDOMS);
    friction->first_load = first;
    friction->load_count = each->point_count;
    friction->friction = each->contact->friction;
    friction->impulse = each->contact->friction_impulse[lane];
  }
}

static void keep_answer(const fgc_island *island) {
  int lane = island->lane;
  for (int i = 0; i < island->body_count; i++) {
    const double *velocity = island->bodies[i].velocity;
    fgc_motion *motion = island->bodies[i].body->motion;
    motion->velocity.x[lane] = (float)velocity[FGC_ALONG_X];
    motion->velocity.y[lane] = (float)velocity[FGC_ALONG_Y];
    motion->spin[lane] = (float)velocity[FGC_TURNING];
  }
  const fgc_constraint *constraint = island->system.constraints;
  FOR_EACH_ISLAND_CONTACT(each, island) {
    for (int i = 0; i < each->point_count; i++) {
      each->contact->impulses[i][lane] = (float)constraint++->impulse;
    }
    each->contact->friction_impulse[lane] = (float)constraint++->impulse;
  }
}

static void solve_island(fgc_island *island, float substep_seconds) {
  fgc_pass_on_impacts(island);
  pose_contacts(island);
  if (fgc_solve_velocities(island)) {
    keep_answer(island);
    fgc_open_overlaps(island, substep_seconds);
  }
}

FGC_OUT_OF_LINE void solve_world(const fgc_block *block, fgc_pack *pack, int lane) {
  fgc_island *island = block->island;
  fgc_map_contacts(island, block->scene, pack, lane);
  FOR_EACH_CONTACT(contact, pack) {
    if (contact->hard[lane] && fgc_gather_island(island, pack, contact->a->index)) {
      solve_island(island, block->scene->substep_seconds);
    }
  }
}

FGC_STAGE void fgc_solve_thoroughly(const fgc_block *block, fgc_pack *pack, bool unsettled) {
  lane_mask hard;
  fgc_find_hard_contacts(block->model, pack, unsettled, &hard);
  FOR_EACH_LANE(lane, hard) {
    solve_world(block, pack, lane);
  }
}
