#include "physics/thorough/island.h"

#include "physics/quick/contact_rows.h"

enum {
  CONSTRAINTS_PER_CONTACT = 3, // two points, and friction
  CONTACTS_PER_BODY = FGC_MOST_PAIR_CONTACTS / 2 + FGC_MOST_WALL_CONTACTS
};

fgc_island *fgc_island_create(fgc_arena *arena, const fgc_scene *scene) {
  int bodies = fgc_min_int(scene->body_count, FGC_MOST_ISLAND_BODIES);
  int constraints = bodies * CONTACTS_PER_BODY * CONSTRAINTS_PER_CONTACT;
  fgc_island made = {0};
  made.bodies = FGC_TAKE(arena, fgc_island_body, scene->body_count);
  made.contacts = FGC_TAKE(arena, fgc_island_contact, bodies * CONTACTS_PER_BODY);
  made.links = FGC_TAKE(arena, fgc_contact_link, 2 * scene->body_count * CONTACTS_PER_BODY);
  made.first_links = FGC_TAKE(arena, fgc_contact_link *, scene->body_count);
  made.places = FGC_TAKE(arena, int, scene->body_count);
  fgc_system_size most = {bodies * FGC_FREEDOMS, constraints, constraints * 2 * FGC_FREEDOMS};
  fgc_system_create(&made.system, arena, most);
  fgc_island *island = FGC_TAKE(arena, fgc_island, 1);
  if (island) {
    *island = made;
  }
  return island;
}

uint64_t fgc_island_memory(const fgc_scene *scene) {
  enum {
    BYTES_PER_BODY = 384,
    BYTES_PER_ISLAND_BODY = 6400
  };
  uint64_t bodies = (uint64_t)fgc_min_int(scene->body_count, FGC_MOST_ISLAND_BODIES);
  uint64_t unknowns = bodies * FGC_FREEDOMS;
  return (uint64_t)scene->body_count * BYTES_PER_BODY + (bodies + 1) * BYTES_PER_ISLAND_BODY +
         unknowns * (unknowns + 1) / 2 * sizeof(double);
}

static void link_contact(fgc_island *island, fgc_contact_link *link, fgc_contact *contact,
                         const fgc_lane_body *body) {
  *link = (fgc_contact_link){contact, island->first_links[body->index]};
  island->first_links[body->index] = link;
}

void fgc_map_contacts(fgc_island *island, const fgc_scene *scene, const fgc_pack *pack, int lane) {
  island->lane = lane;
  for (int i = 0; i < scene->body_count; i++) {
    island->first_links[i] = NULL;
    island->places[i] = -1;
  }
  fgc_contact_link *link = island->links;
  FOR_EACH_CONTACT(contact, pack) {
    if (contact->touch.live[lane]) {
      link_contact(island, link++, contact, contact->a);
      if (contact->b) {
        link_contact(island, link++, contact, contact->b);
      }
    }
  }
}

static void add_body(fgc_island *island, fgc_lane_body *body) {
  if (!body || island->places[body->index] >= 0) {
    return;
  }
  double linear = __builtin_sqrt(body->solid->inverse_mass);
  double angular = __builtin_sqrt(body->solid->inverse_inertia);
  island->places[body->index] = island->body_count;
  island->bodies[island->body_count++] =
      (fgc_island_body){.body = body, .mobility = {linear, linear, angular}};
}

static fgc_direction direction_of(fgc_point push, float arm_a, float arm_b) {
  return (fgc_direction){{push.x, push.y, arm_a}, {-push.x, -push.y, -arm_b}};
}

static void add_contact(fgc_island *island, fgc_contact *contact) {
  int lane = island->lane;
  fgc_contact_kind kind = contact->kind;
  fgc_point normal = vector_lane(&contact->touch.normal, lane);
  fgc_island_contact *added = &island->contacts[island->contact_count++];
  *added = (fgc_island_contact){
      .contact = contact,
      .a = island->places[contact->a->index],
      .b = contact->b ? island->places[contact->b->index] : -1,
      .point_count = has_two_points(kind) && contact->masses[1][lane] > 0 ? 2 : 1,
      .tangent = direction_of((fgc_point){-normal.y, normal.x}, contact->touch.depth[lane],
                              contact->b ? contact->depth_b[lane] : 0),
  };
  for (int i = 0; i < added->point_count; i++) {
    added->normals[i] =
        direction_of(normal, has_two_points(kind) ? contact->touch.arms[i][lane] : 0,
                     second_body_is_hull(kind) ? contact->arms_b[i][lane] : 0);
    added->targets[i] = contact->targets[i][lane];
  }
}

#define FOR_EACH_LINK(link, island, member)                                                        \
  for (const fgc_contact_link *(link) =                                                            \
           (island)->first_links[(island)->bodies[member].body->index];                            \
       (link); (link) = (link)->next)

// Breadth first, which numbers neighbours close together, as the solver likes.
bool fgc_gather_island(fgc_island *island, fgc_pack *pack, int body) {
  island->body_count = 0;
  island->contact_count = 0;
  add_body(island, &pack->bodies[body]);
  for (int i = 0; i < island->body_count; i++) {
    FOR_EACH_LINK(link, island, i) {
      add_body(island, link->contact->a);
      add_body(island, link->contact->b);
    }
  }
  if (island->body_count > FGC_MOST_ISLAND_BODIES) {
    return false;
  }
  for (int i = 0; i < island->body_count; i++) {
    FOR_EACH_LINK(link, island, i) {
      if (link->contact->a == island->bodies[i].body) {
        add_contact(island, link->contact);
      }
    }
  }
  return island->body_count > 0;
}

void fgc_free_island(fgc_island *island) {
  for (int i = 0; i < island->body_count; i++) {
    fgc_island_body *member = &island->bodies[i];
    member->velocity[FGC_ALONG_X] = member->body->free_velocity.x[island->lane];
    member->velocity[FGC_ALONG_Y] = member->body->free_velocity.y[island->lane];
    member->velocity[FGC_TURNING] = member->body->free_spin[island->lane];
  }
}

double fgc_speed_along(const fgc_island *island, const fgc_island_contact *contact,
                       const fgc_direction *direction) {
  double speed = 0;
  for (int i = 0; i < FGC_FREEDOMS; i++) {
    speed += direction->of_a[i] * island->bodies[contact->a].velocity[i];
    if (contact->b >= 0) {
      speed += direction->of_b[i] * island->bodies[contact->b].velocity[i];
    }
  }
  return speed;
}

static void add_terms(fgc_island *island, int body, const double *weights, int freedoms) {
  for (int i = 0; i < freedoms; i++) {
    if (weights[i] != 0) {
      double weight = weights[i] * island->bodies[body].mobility[i];
      fgc_system_add_term(&island->system, body * freedoms + i, weight);
    }
  }
}

fgc_constraint *fgc_constrain(fgc_island *island, const fgc_island_contact *contact,
                              const fgc_direction *direction, int freedoms) {
  double speed = fgc_speed_along(island, contact, direction);
  fgc_constraint *constraint = fgc_system_add(&island->system, speed, 0);
  add_terms(island, contact->a, direction->of_a, freedoms);
  if (contact->b >= 0) {
    add_terms(island, contact->b, direction->of_b, freedoms);
  }
  return constraint;
}

bool fgc_solve_velocities(fgc_island *island) {
  if (!fgc_system_solve(&island->system)) {
    return false;
  }
  const double *change = island->system.change;
  for (int body = 0; body < island->body_count; body++) {
    fgc_island_body *member = &island->bodies[body];
    for (int i = 0; i < FGC_FREEDOMS; i++) {
      member->velocity[i] += *change++ * member->mobility[i];
    }
  }
  return true;
}
