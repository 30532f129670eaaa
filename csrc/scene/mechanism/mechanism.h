// What a scene with joints, shapes or anything else of docs/do/mechanisms.md compiles to.
//
// Its bodies ride on links. A link has one coordinate, by which it turns or slides on its parent,
// and a frame of its own. A free body gets three: two sliders and a hinge.
#ifndef FGC_SCENE_MECHANISM_MECHANISM_H
#define FGC_SCENE_MECHANISM_MECHANISM_H

#include "base/maths.h"

// m/s². What presses bodies to the floor, when the world is seen from above.
#define FGC_FLOOR_GRAVITY 9.81F

// A force of gain × input - stiffness × q - damping × v, held within ±limit.
typedef struct {
  float gain, stiffness, damping, limit;
} fgc_motor;

// A hinge or a slider of the scene.
typedef struct {
  const char *name;
  int body, link;
  int index;   // in the list of the scene, which has the welds too
  int channel; // of its motor, or -1
  bool limited;
  float low, high;
  float friction;
  fgc_motor motor;
  bool limited_servo; // the solver finds its motor's force, so its link leaves the motor out
} fgc_joint;

typedef enum {
  FGC_LINK_BASE, // the world, or a scripted body: nothing moves it
  FGC_LINK_HINGE,
  FGC_LINK_SLIDER
} fgc_link_kind;

typedef struct {
  fgc_link_kind kind;
  int parent;
  int body;                      // the one whose joint it is; -1 for the world
  int position_word, speed_word; // of its coordinate, in the row
  float reference;               // the coordinate at which it is as authored
  fgc_point offset;              // of its origin there, in the parent's frame
  fgc_point axis;                // a slider's: unit, in the parent's frame
  float sense;                   // a hinge's: 1 for anticlockwise, or -1

  // Of all the bodies that ride on it, in its frame.
  float mass;
  fgc_point centre;
  float inertia; // about its origin

  // The force on its coordinate is preload - stiffness × q - damping × v + gain × input, with the
  // last part held within ±limit.
  float preload;
  fgc_motor drive;
  int channel; // or -1
  float armature;
  float added_inertia; // the armature, and what the step adds for the spring and the damper
} fgc_link;

// Where a body is on its link, in the link's frame.
typedef struct {
  int link;
  fgc_point position, centre; // of its frame, and of its mass
  float angle;
  fgc_point heading; // of that angle
} fgc_mount;

// A convex core, grown by a radius: one vertex makes a circle, and two a capsule.
typedef struct {
  int body, link;
  int first_vertex, vertex_count; // anticlockwise
  float radius;
  fgc_point centre; // of a circle that holds it all
  float bound;      // that circle's radius
  float friction, restitution;
  bool touches_walls;
} fgc_piece;

typedef struct {
  int a, b;
} fgc_piece_pair;

typedef struct {
  int body;
  fgc_point position, axle; // in its link's frame; the axle is a unit vector
  float grip;               // N
} fgc_wheel;

// A body that rubs on the floor.
typedef struct {
  int body;
  float force; // N
  float arm;   // m: the greatest torque, over the greatest force
} fgc_skid;

// How a tether is tied; its spring is in the scene's own list.
typedef struct {
  fgc_point anchor_a, anchor_b; // in the bodies' frames, or the world's
  bool rope, rigid;
  bool pin; // rigid and of no length, so it holds in both directions
} fgc_tie;

typedef struct fgc_mechanism {
  // Each array has the count named after it.
  fgc_joint *joints;
  fgc_link *links; // the world, then the other bases; parents come before their children
  fgc_piece *pieces;
  fgc_piece_pair *pairs; // those that may touch
  fgc_wheel *wheels;
  fgc_skid *skids;
  int joint_count, link_count, piece_count, pair_count, wheel_count, skid_count;
  int base_count;

  // Of the pieces, in their links' frames. Normal i is that of the side from vertex i to the next.
  fgc_point *vertices, *normals;
  int vertex_count;

  fgc_mount *mounts;  // [body_count]
  int *parents;       // [body_count]: the body that it is jointed to, or -1
  fgc_point *centres; // [body_count]: of mass, in the body's frame
  fgc_tie *ties;      // [tether_count]

  int depth;        // the most moving links from any link down to its base
  float total_mass; // of all that moves
  bool thorough;    // worlds that the passes do not settle are solved exactly
  bool has_free_bodies;
  bool has_limits;
  bool has_bounces;
  bool has_drives;      // dry friction in a joint, or a servo with a force limit
  bool has_body_forces; // drag, wells or actuators
} fgc_mechanism;

#endif
