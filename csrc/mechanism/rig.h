// The working form of a mechanism while its worlds advance.
//
// Every link's velocity, impulse and inertia is taken about that link's own origin, along the
// world's axes. So no formula holds a distance longer than a link, and single precision is as good
// at the far end of a track as at its start.
#ifndef FGC_MECHANISM_RIG_H
#define FGC_MECHANISM_RIG_H

#include "mechanism/tolerances.h"
#include "physics/block.h"
#include "scene/mechanism/mechanism.h"
#include "solver/constraints.h"

// A spin and the velocity of an origin; or an impulse, and its moment about that origin.
typedef struct {
  lanes angular;
  lane_vector linear;
} fgc_spatial;

// The momentum of a spin ω and a velocity u is (angular ω + mixed · u, mixed ω + [xx xy; xy yy] u).
typedef struct {
  lanes angular;
  lane_vector mixed;
  lanes xx, xy, yy;
} fgc_spatial_inertia;

// One link in one pack. It follows from the row.
typedef struct {
  lanes q, v;
  lanes angle;
  lane_vector heading, origin;
  lane_vector offset; // from its parent's origin; left at zero on the world, where nothing needs it
  lane_vector axis;   // a slider's
  fgc_spatial velocity;
} fgc_lane_link;

// One link in the substep at hand. dynamics.c derives the names.
typedef struct {
  fgc_spatial_inertia inertia;
  fgc_spatial impulse;
  lanes scale;          // 1 / √D
  fgc_spatial coupling; // W
  lane_vector acceleration;
  fgc_spatial change;         // of its velocity, in the last spreading
  fgc_spatial start_velocity; // before any force, for bounces
} fgc_link_work;

// A wall's edge in each lane.
typedef struct {
  lane_vector start, direction, before;
  lanes length;
  lane_ints juts;
} fgc_lane_edge;

// Culling: the edges near a piece, in the walls' own order. No other is within `clearance` of the
// anchor.
typedef struct {
  lane_vector anchor;
  lanes clearance;
  lane_ints count;
  fgc_lane_edge edges[FGC_MOST_LISTED_EDGES];
} fgc_nearby_edges;

// One piece in the substep at hand, in the world's frame.
typedef struct {
  const fgc_piece *piece;
  lane_vector centre;
  lanes travel;  // m: no point of it will move farther in this substep
  bool outlined; // whether the next two are up to date
  lane_vector *vertices, *normals;
} fgc_lane_piece;

typedef enum {
  FGC_BOUNDED, // one impulse, from `low` to `high`
  FGC_CONTACT, // a push, and the friction that it allows
  FGC_DISC     // three impulses, whose length is at most `high`
} fgc_constraint_kind;

// Its kind gives it one, two or three directions. constraints.h derives the names.
typedef struct {
  fgc_constraint_kind kind;
  int term_count;
  int *links;     // [term_count]
  lanes *weights; // [term_count][directions]
  float friction;
  float softness; // m/s that it yields, for each N·s
  lane_mask live;
  lanes lacks[3]; // m/s: the speeds that it wants, less those that it has
  lanes impulses[3];
  lanes masses[2];
  lanes response;  // m/s that a unit impulse makes, in the first direction
  lanes lean;      // of a contact: the push that a unit of friction makes needless
  lanes low, high; // for a contact, in units of the push that it would need without friction
} fgc_lane_constraint;

// A tether that holds in this substep.
typedef struct {
  int tether, target;
  const fgc_lane_constraint *constraint;
  lane_vector point, direction; // of its pull on its source
} fgc_lane_tie;

// Where two pieces, or a piece and a wall, are about to meet.
typedef struct {
  lane_mask live;
  lane_vector point;
  lane_vector normal; // unit; pushes the first
  lanes gap;          // m; negative in an overlap
} fgc_meeting_point;

// For inspections. `b` is -1 for a wall.
typedef void fgc_contact_watcher(void *context, int a, int b, const fgc_meeting_point *meeting);

typedef struct {
  fgc_lane_link *links;           // [link_count]
  fgc_nearby_edges *nearby_edges; // [piece_count]
  bool current;                   // whether the links follow from the row as it stands
} fgc_rig_pack;

typedef struct {
  fgc_block *block;
  const fgc_mechanism *mechanism;
  float step, rate;      // s, and 1/s
  float contact_margin;  // m: a gap that will be less than this gets a constraint
  float allowed_overlap; // m
  float least_response;  // 1/kg: a constraint with less can move nothing
  int most_contacts;     // in one world
  bool has_riders;       // some link hangs from a scripted body
  fgc_contact_watcher *watcher;
  void *watcher_context;
  fgc_rig_pack packs[FGC_MOST_PACKS];

  // The pack at hand. Packs take turns with all that follows, which so stays in the cache.
  fgc_pack *pack;
  fgc_rig_pack *own;
  fgc_lane_link *links;
  fgc_link_work *work; // [link_count]
  lanes *shares;       // [link_count]: z, each link's share of the impulses
  fgc_lane_piece *pieces;
  fgc_lane_constraint *constraints;
  int constraint_count;
  fgc_lane_tie *ties;
  int tie_count;
  lane_ints contact_count;
  lane_mask touching; // where the pair of pieces at hand does
  int *term_links, *next_link;
  lanes *term_weights, *next_weight;
  fgc_system system;
} fgc_rig;

// Takes the rig's arrays from the arena. The block has no model while that is measuring.
void fgc_rig_create(fgc_rig *rig, fgc_arena *arena, fgc_block *block, fgc_block_shape shape);

// An upper bound on what that takes on the widest build.
uint64_t fgc_rig_memory(const fgc_scene *scene, fgc_block_shape shape);

FGC_INLINE void fgc_take_pack(fgc_rig *rig, int index) {
  rig->pack = &rig->block->packs[index];
  rig->own = &rig->packs[index];
  rig->links = rig->own->links;
}

// A point of a link's frame, from the link's origin, along the world's axes.
FGC_INLINE lane_vector fgc_arm_of(const fgc_lane_link *link, fgc_point local) {
  return vector_rotate(vector_of(local), link->heading);
}

// The velocity of the point at `arm` from the origin.
FGC_INLINE lane_vector fgc_velocity_at(fgc_spatial velocity, lane_vector arm) {
  return (lane_vector){velocity.linear.x - velocity.angular * arm.y,
                       velocity.linear.y + velocity.angular * arm.x};
}

// An impulse at `arm` from the origin.
FGC_INLINE fgc_spatial fgc_impulse_at(lane_vector impulse, lane_vector arm) {
  return (fgc_spatial){vector_cross(arm, impulse), impulse};
}

// See vector_copy.
FGC_INLINE fgc_spatial spatial_copy(fgc_spatial value) {
  return (fgc_spatial){value.angular, vector_copy(value.linear)};
}

FGC_INLINE fgc_spatial spatial_add(fgc_spatial a, fgc_spatial b) {
  return (fgc_spatial){a.angular + b.angular, vector_add(a.linear, b.linear)};
}

FGC_INLINE fgc_spatial spatial_scale(fgc_spatial value, lanes factor) {
  return (fgc_spatial){value.angular * factor, vector_scale(value.linear, factor)};
}

FGC_INLINE fgc_spatial spatial_subtract(fgc_spatial a, fgc_spatial b) {
  return (fgc_spatial){a.angular - b.angular, vector_subtract(a.linear, b.linear)};
}

FGC_INLINE lanes spatial_dot(fgc_spatial a, fgc_spatial b) {
  return a.angular * b.angular + vector_dot(a.linear, b.linear);
}

#endif
