// This is the problem of the velocities again, with gaps in place of speeds: the least movement,
// weighed by mass, that brings every gap up to its target.
#include "physics/thorough/overlaps.h"

enum {
  SHIFT_FREEDOMS = FGC_TURNING
};

// Leaves in each velocity only what the contacts added, which has yet to move the body.
static void subtract_free_velocities(fgc_island *island) {
  for (int i = 0; i < island->body_count; i++) {
    fgc_island_body *member = &island->bodies[i];
    member->velocity[FGC_ALONG_X] -= member->body->free_velocity.x[island->lane];
    member->velocity[FGC_ALONG_Y] -= member->body->free_velocity.y[island->lane];
    member->velocity[FGC_TURNING] -= member->body->free_spin[island->lane];
  }
}

// At the deeper point, once the substep is over.
static float final_gap(const fgc_island *island, const fgc_island_contact *each, float substep) {
  float least = __FLT_MAX__;
  for (int i = 0; i < each->point_count; i++) {
    float speed = (float)fgc_speed_along(island, each, &each->normals[i]);
    least = fgc_min(least, each->contact->touch.gaps[i][island->lane] + speed * substep);
  }
  return least;
}

// Returns whether anything overlaps.
static bool pose_gaps(fgc_island *island, float substep) {
  bool overlapping = false;
  fgc_system_begin(&island->system, island->body_count * SHIFT_FREEDOMS);
  FOR_EACH_ISLAND_CONTACT(each, island) {
    float excess = -final_gap(island, each, substep) - FGC_SLOP;
    fgc_constraint *gap = fgc_constrain(island, each, &each->normals[0], SHIFT_FREEDOMS);
    gap->speed = 0;
    gap->target = excess > 0 ? fgc_min(excess * FGC_OVERLAP_SHARE, FGC_LONGEST_PAIR_PUSH) : excess;
    overlapping |= excess > 0;
  }
  return overlapping;
}

static fgc_point shift_of(const fgc_island *island, int body) {
  const double *change = &island->system.change[(ptrdiff_t)body * SHIFT_FREEDOMS];
  double mobility = island->bodies[body].mobility[FGC_ALONG_X];
  return (fgc_point){(float)(change[FGC_ALONG_X] * mobility),
                     (float)(change[FGC_ALONG_Y] * mobility)};
}

// A body in a narrow wedge would have to go far to get clear, so it goes part of the way.
static float allowed_share(const fgc_island *island) {
  float longest = FGC_LONGEST_PAIR_PUSH;
  for (int i = 0; i < island->body_count; i++) {
    longest = fgc_max(longest, fgc_point_length(shift_of(island, i)));
  }
  return FGC_LONGEST_PAIR_PUSH / longest;
}

void fgc_open_overlaps(fgc_island *island, float substep_seconds) {
  subtract_free_velocities(island);
  bool moves = pose_gaps(island, substep_seconds) && fgc_system_solve(&island->system);
  float share = moves ? allowed_share(island) : 0;
  for (int i = 0; i < island->body_count; i++) {
    fgc_point shift = moves ? fgc_point_scale(shift_of(island, i), share) : (fgc_point){0, 0};
    vector_set_lane(&island->bodies[i].body->shift, island->lane, shift);
  }
}
