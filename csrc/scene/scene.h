// A compiled scene. It never changes, so any number of engines and threads can share it.
// Units are metres, kilograms, seconds and radians.
#ifndef FGC_SCENE_SCENE_H
#define FGC_SCENE_SCENE_H

#include "api/engine.h"
#include "api/scene.h"
#include "plugins/actuator.h"
#include "plugins/extension.h"
#include "scene/arena/walls.h"
#include "scene/layout.h"
#include "scene/limits.h"
#include "scene/mechanism/mechanism.h"

enum {
  FGC_MAX_HULL_VERTICES = 32,
  FGC_MOST_WEIGHTS = FGC_TERM_COUNT + FGC_MOST_OWN_TERMS + FGC_MOST_HINTS
};

typedef struct {
  float radius;              // a circle's, or a hull's bounding radius about its origin
  int vertex_count;          // 0 for a circle
  const fgc_point *vertices; // convex and anticlockwise, in the body's frame
  float mass, inertia;
  float drag, angular_drag; // 1/s
  float restitution, friction;
  bool controlled, cargo, respawn, hook;
  bool solid;    // false when it touches nothing
  bool scripted; // it follows a path
} fgc_body;

// Whether walls stop a body, so that its centre is always in playable space.
static inline bool fgc_meets_walls(const fgc_body *body) {
  return body->solid && !body->scripted;
}

typedef struct {
  int body;
  const fgc_actuator *actuator;
  const void *parameters;
  int first_channel, channel_count;
  int first_state, state_count; // counted from layout.auxiliary
  int hauling_tether;           // the first tether from it or its hook, cables aside; or -1
} fgc_vehicle;

// A tether's target and length are in the row.
typedef struct {
  int source;  // body a; the hook, for a harvest tether
  int vehicle; // index of the vehicle that is the source, or that carries the hook; or -1
  float stiffness, damping, break_force, hook_range;
  bool automatic;
  bool cable; // from the source's tail to its hook: only pulls, and never breaks or detaches
} fgc_tether;

typedef struct {
  fgc_point position;
  float radius;
} fgc_zone;

typedef struct {
  fgc_point position;
  float strength, softening;
} fgc_well;

typedef struct {
  int body;        // -1 for the arena
  fgc_point point; // in its frame
} fgc_site;

// Indices into `vehicles`, with a < b.
typedef struct {
  int a, b;
  float distance;
} fgc_formation_pair;

typedef struct {
  const fgc_extension *extension;
  const void *parameters;
  int first_state, state_count; // counted from layout.auxiliary
  int observation_count;
} fgc_installed_extension;

// Every other task string behaves as FGC_TASK_PLAIN.
typedef enum {
  FGC_TASK_PLAIN,
  FGC_TASK_TANDEM,
  FGC_TASK_HARVEST
} fgc_task;

struct fgc_scene {
  fgc_task task;
  fgc_point origin, size;
  fgc_walls walls;

  float frame_seconds;
  float frame_rate; // 1/s
  float substep_seconds;
  int substeps;
  int solver_iterations;
  bool lethal_walls, lethal_bodies;
  float downward_gravity; // m/s²; 0 unless in flight

  // Each array has the count named after it.
  fgc_body *bodies; // hooks last
  fgc_vehicle *vehicles;
  fgc_tether *tethers; // cables last
  fgc_well *wells;
  fgc_zone *bases, *gates, *pickups, *refineries;
  fgc_formation_pair *formation_pairs; // the overrides, sorted by a and then b
  fgc_installed_extension *extensions;
  int body_count, vehicle_count, tether_count, well_count;
  int base_count, gate_count, pickup_count, refinery_count;
  int formation_pair_count, extension_count;

  // For the picture alone: the places whose paths a search keeps, and those that are marked.
  fgc_site *traces, *marks;
  int trace_count, mark_count;

  fgc_mechanism *mechanism; // NULL in a scene of plain, free bodies

  float formation_distance;
  int respawn_frames; // a pickup's cooldown: at least 1
  bool keep_delivered_rocks;
  int storage_capacity; // 0 when vehicles have no storage
  float unload_seconds;
  // Of the built-in terms, the scene's own, and then its hints. One that the task ignores has 0.
  float weights[FGC_MOST_WEIGHTS];
  int term_count, hint_count;

  struct fgc_formulas *formulas; // empty, but for names, unless it `has_formulas`
  bool has_formulas;             // in a problem, a path or an actuator
  bool has_problem;
  float look_ahead; // s; 0 unless the problem gives it

  int action_size;
  float *action_low, *action_high; // [action_size], with multipliers applied
  float *action_rest;              // [action_size]: the action that does nothing
  fgc_role *action_role;           // [action_size]
  // 7 per body, 1 per vehicle, 2 per tether, 4 per vehicle with storage, 2 per joint, then the
  // extensions'.
  int observation_size;

  const char *controller_defaults; // JSON, or NULL

  fgc_layout layout;
  uint32_t *initial_row; // [layout.words], with angles in [-π, π]; the engine adds the random state
  uint64_t identity;     // covers everything that gives a row its meaning
  uint32_t layout_hash; // covers only the row's shape
};

static inline int fgc_joint_count_of(const fgc_scene *scene) {
  return scene->mechanism ? scene->mechanism->joint_count : 0;
}

#endif
