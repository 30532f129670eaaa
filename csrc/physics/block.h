// The working form of worlds while they advance. A pack is one vector of worlds, their rows
// transposed into lanes; a block is a few packs, whose independent work hides each other's latency.
//
// Only the transposed rows carry over from one frame to the next. The rest is either set again
// each frame, or is culling data, which only ever skips work that would find nothing.
#ifndef FGC_PHYSICS_BLOCK_H
#define FGC_PHYSICS_BLOCK_H

#include "formula/machine.h"
#include "physics/model.h"
#include "physics/tolerances.h"

enum {
  FGC_MOST_PACKS = 4
};

// The edges that a hull can reach while its centre stays within a disc.
typedef struct {
  lane_vector anchor;
  lanes radius_squared;
  lane_ints count;
  lane_ints byte_offsets[FGC_MOST_LISTED_EDGES];
} fgc_edge_list;

// Speeds, in m/s, by which the quick solver's answer for an island is judged.
typedef struct {
  lanes before, after; // at which its contacts close beyond their targets, summed
  lanes fastest;       // of any of its bodies, afterwards
  lane_ints island;    // the least index among its bodies
} fgc_strain;

// One body in one pack. Were its size a power of two, the same field of every body would compete
// for the same few lines of the processor's cache.
typedef struct {
  fgc_motion *motion;
  const fgc_solid *solid;
  fgc_edge_list *nearby_edges; // hulls only
  int index;
  bool any_moving;
  bool near_wall;  // it may touch one in this substep
  bool in_contact; // in this substep, in some lane

  lane_vector heading; // unit; oriented bodies only
  lanes step;          // the substep where it is moving, else 0
  lane_mask moving;    // present and awake
  lane_mask present;   // active, in a running world

  // Culling: two discs about one anchor. With its centre in the first, the body touches no wall;
  // in the second, the centre is well clear of them.
  lane_vector anchor;
  lanes free_squared, room_squared;

  // This substep's contacts.
  lane_ints contact_count;
  lane_vector free_velocity; // what it had before them
  lanes free_spin;
  lane_vector shift; // m: moves it without changing its velocity
  lanes disturbance; // m/s: the sizes of the changes that contacts have made, summed

  // This frame.
  lane_vector start_position, start_velocity;
  lanes start_spin;
  lane_mask touched_wall, touched_body;
  lane_mask bounced; // in a lively contact; physics 1 never sets it
  lanes impact;      // m/s; kept only in a scene with formulas
  lane_mask tethered;
  lane_ints resting_frames;
} fgc_lane_body;

// The shapes decide a contact's kind, so it is the same in every lane.
typedef enum {
  FGC_CIRCLE_ON_WALL,
  FGC_CIRCLE_ON_CIRCLE,
  FGC_CIRCLE_ON_HULL,
  FGC_HULL_ON_WALL,
  FGC_HULL_ON_HULL
} fgc_contact_kind;

// Where two shapes meet: one or two points, the deeper first, that share a normal. With r from
// body a's centre to a point, `arms` are r × normal and `depth` is r · normal.
typedef struct {
  lane_mask live;
  lane_vector normal; // unit; pushes body a
  lanes gaps[2];      // m; negative in an overlap
  lanes arms[2];
  lanes depth;
} fgc_touch;

typedef struct {
  fgc_contact_kind kind;
  fgc_lane_body *a, *b; // b is NULL for a wall
  float friction;
  fgc_touch touch;

  // The solver's own.
  lanes arms_b[2], depth_b;
  lanes targets[2]; // the least separating speeds
  lanes masses[2], coupling, inverse_determinant, slide_mass;
  lanes impulses[2], friction_impulse;
  lane_mask shared; // either body has another contact
  lanes calm_until; // the bodies' disturbance at which it must be solved again
  lane_mask hard;   // its island needs the thorough solver
} fgc_contact;

typedef struct {
  uint16_t a, b;
} fgc_body_pair;

// Culling: the pairs of bodies that can touch before any has moved by the skin, in index order.
typedef struct {
  lane_vector *anchors; // [body_count]: where each was when the pairs were listed
  fgc_body_pair *pairs;
  int count, capacity;
  bool overflowed; // too many to list, so every pair is tried
  bool listed;     // false until the first list is made
} fgc_neighbours;

typedef struct {
  lane_ints *words;      // [row stride]
  fgc_motion *motions;   // [body_count], inside `words`
  fgc_lane_body *bodies; // [body_count]
  lanes *action;         // [action_size], clamped
  lanes *inputs;         // [action_size], as the actuators prepared it

  fgc_neighbours neighbours;
  fgc_contact *contacts;
  fgc_contact **open_contacts; // those that the solver must still look at
  int contact_count;
  fgc_lane_body **contact_bodies;
  int contact_body_count;
  fgc_strain *strains; // [body_count]: only while the quick solver's answer is judged
  bool tether_broke;   // in this frame

  lane_mask running;    // lanes that hold a world with frames to go; the rest hold junk
  lane_mask rebounding; // in this substep, a bounce is coupled to friction or another contact
  lane_ints collisions; // pair-substeps with a vehicle, in this frame
} fgc_pack;

// A body's extent over every lane of a pack, for listing neighbours.
typedef struct {
  fgc_box box;
  float reach; // m: from its centre, within which it lists a neighbour
  int body;
} fgc_body_extent;

typedef struct {
  const fgc_model *model;
  const fgc_scene *scene;
  float touch_gap;   // m: FGC_SLOP, unless an inspection is looking farther
  bool any_contact;  // in this substep
  bool last_substep; // of the frame
  int pack_capacity;
  int pack_count;
  int body_count;        // over the packs in use
  fgc_lane_body *bodies; // [pack][body]
  fgc_drive *drives;     // [vehicle][pack_capacity]
  fgc_body_extent *extents;
  fgc_body_pair *unsorted_pairs;
  int *pair_starts;
  struct fgc_island *island; // the thorough solver's
  fgc_machine machine;
  fgc_register *path_ends; // where each formula of a path will be when this frame ends
  fgc_pack packs[FGC_MOST_PACKS];
} fgc_block;

// What a block is sized for.
typedef struct {
  int packs;
  int worlds_per_pack;
  int row_stride;
} fgc_block_shape;

// The most contacts that one pack of so many worlds can have.
int fgc_contact_capacity(const fgc_scene *scene, int worlds);

// Takes the block's arrays from the arena. `model` is NULL while that is measuring.
void fgc_block_create(fgc_block *block, fgc_arena *arena, const fgc_scene *scene,
                      const fgc_model *model, fgc_block_shape shape);

// The end is worked out once. A loop that reads a count at each turn must load it again after every
// store, since any word may alias any other.
#define FOR_EACH_OF(item, first, count)                                                            \
  for (__typeof__ (&*(first))(item) = (first), item##_end = (item) + (count); (item) < item##_end; \
       (item)++)

#define FOR_EACH_PACK(pack, block) FOR_EACH_OF(pack, (block)->packs, (block)->pack_count)
#define FOR_EACH_CONTACT(contact, pack)                                                            \
  FOR_EACH_OF(contact, (pack)->contacts, (pack)->contact_count)
#define FOR_EACH_BODY(body, block) FOR_EACH_OF(body, (block)->bodies, (block)->body_count)

FGC_INLINE lane_ints *fgc_tether_target(const fgc_scene *scene, const fgc_pack *pack, int tether) {
  return &pack->words[scene->layout.tethers + tether * FGC_TETHER_WORDS + FGC_TETHER_TARGET];
}

FGC_INLINE lanes *fgc_tether_length(const fgc_scene *scene, const fgc_pack *pack, int tether) {
  return (lanes *)&pack
      ->words[scene->layout.tethers + tether * FGC_TETHER_WORDS + FGC_TETHER_LENGTH];
}

// Lanes may aim at different bodies. This returns one of those that `pending` lanes aim at, and
// moves the lanes that share it from `pending` to `group`.
FGC_INLINE int fgc_next_target(const lane_ints *targets, lane_mask *pending, lane_mask *group) {
  int target = (*targets)[__builtin_ctz(lanes_set(*pending))];
  *group = *pending & (*targets == target);
  *pending &= ~*group;
  return target;
}

#endif
