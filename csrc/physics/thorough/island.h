// An island is a set of bodies joined by contacts, in one world. Nothing else affects what those
// contacts do in a substep, so the thorough solver takes one island at a time.
#ifndef FGC_PHYSICS_THOROUGH_ISLAND_H
#define FGC_PHYSICS_THOROUGH_ISLAND_H

#include "physics/block.h"
#include "solver/constraints.h"

// A body's unknowns, in order. An overlap is opened with only the first two.
enum {
  FGC_ALONG_X,
  FGC_ALONG_Y,
  FGC_TURNING,
  FGC_FREEDOMS
};

typedef struct {
  fgc_lane_body *body;
  double mobility[FGC_FREEDOMS]; // the square root of its inverse mass or inertia
  double velocity[FGC_FREEDOMS];
} fgc_island_body;

// A way of pushing on a contact: body a's velocity counts by `of_a`, and body b's by `of_b`.
typedef struct {
  double of_a[FGC_FREEDOMS], of_b[FGC_FREEDOMS];
} fgc_direction;

typedef struct {
  fgc_contact *contact;
  int a, b; // among the island's bodies; b is -1 for a wall
  int point_count;
  fgc_direction normals[2], tangent;
  double targets[2];
  bool struck[2]; // whether an impact has been passed on through the point
} fgc_island_contact;

// A contact, in the list of one of its bodies.
typedef struct fgc_contact_link {
  fgc_contact *contact;
  struct fgc_contact_link *next;
} fgc_contact_link;

typedef struct fgc_island {
  int lane;
  fgc_island_body *bodies;
  fgc_island_contact *contacts;
  int body_count, contact_count;
  fgc_system system;

  // The whole world's contacts. The last two are [the scene's body_count].
  fgc_contact_link *links;
  fgc_contact_link **first_links;
  int *places; // of each body in its island, or -1 before it is in one
} fgc_island;

// NULL while the arena is measuring.
fgc_island *fgc_island_create(fgc_arena *arena, const fgc_scene *scene);

// An upper bound on what that takes, alike on every build.
uint64_t fgc_island_memory(const fgc_scene *scene);

// Lists the contacts of each body of one world, so that its islands can be gathered.
void fgc_map_contacts(fgc_island *island, const fgc_scene *scene, const fgc_pack *pack, int lane);

// Gathers the island of a body. False when it was gathered before, or is too large.
bool fgc_gather_island(fgc_island *island, fgc_pack *pack, int body);

// Gives the island's bodies the velocities that they had before any contact.
void fgc_free_island(fgc_island *island);

double fgc_speed_along(const fgc_island *island, const fgc_island_contact *contact,
                       const fgc_direction *direction);

// Adds a constraint to the island's system, in which each body has `freedoms` unknowns.
fgc_constraint *fgc_constrain(fgc_island *island, const fgc_island_contact *contact,
                              const fgc_direction *direction, int freedoms);

// Solves the system for the bodies' velocities. False when that fails, and changes nothing.
bool fgc_solve_velocities(fgc_island *island);

#define FOR_EACH_ISLAND_CONTACT(each, island)                                                      \
  for (fgc_island_contact * (each) = (island)->contacts;                                           \
       (each) < (island)->contacts + (island)->contact_count; (each)++)

#endif
