// The constants of a scene in the form that the substep reads them.
#ifndef FGC_PHYSICS_MODEL_H
#define FGC_PHYSICS_MODEL_H

#include "base/memory.h"
#include "scene/scene.h"

// One side of a hull, in the body's frame, as two groups of four words for lanes_gather.
typedef struct {
  fgc_point start, end;
  fgc_point normal; // unit, outward
  float offset;     // of its line from the origin, along the normal
  float length;
} fgc_face;

typedef struct {
  float radius;
  float core_radius; // of a hull: the largest circle about its origin that fits inside it
  float inverse_mass, inverse_inertia;
  float speed_kept, spin_kept; // by drag, in one substep
  float restitution, friction;
  const fgc_face *faces;
  int face_count; // 0 for a circle
  bool controlled, cargo;
  bool scripted; // by a path, which nothing can push it off
  bool meets_bodies, meets_walls;
  bool can_sleep;
  bool oriented; // whether anything depends on which way it points
} fgc_solid;

typedef struct fgc_model {
  const fgc_scene *scene;
  fgc_solid *solids; // [body_count]
  int physics;       // the version in use; the older ones skip stages
  bool has_gravity;
  float substep_rate;  // 1/s
  float centre_skin;   // m
  float settled_speed; // m/s
  float resting_speed; // m/s
} fgc_model;

// NULL while the arena is measuring.
fgc_model *fgc_model_create(fgc_arena *arena, const fgc_scene *scene);

#endif
