// Warnings for a scene that is legal and will surprise its author.
#include "scene/arena/polygon.h"
#include "scene/mechanism/stages.h"
#include "scene/reading/suggest.h"

// m. A body placed exactly against a wall must not count as in it.
static const float OVERLAP_SLACK = 0.005F;

// m/s. At the default time step, arenas up to 1,024 m lose only speeds under this.
static const float NOTICEABLE_SPEED = 0.01F;

static void advise_on_gates(const fgc_scene *scene, const fgc_value *gates) {
  if (scene->gate_count == 1) {
    fgc_warn(gates, "one_gate", "has one gate, so a vehicle resting in it scores every frame");
  }
  // Two gates have one pair between them, not two.
  int pairs = scene->gate_count > 2 ? scene->gate_count : scene->gate_count - 1;
  for (int i = 0; i < pairs; i++) {
    int next = (i + 1) % scene->gate_count;
    const fgc_zone *a = &scene->gates[i];
    const fgc_zone *b = &scene->gates[next];
    if (fgc_point_distance(a->position, b->position) < a->radius + b->radius - OVERLAP_SLACK) {
      fgc_warn(gates->members[next], "overlapping_gates",
               "overlaps gates[%d], so a vehicle can pass both without moving", i);
    }
  }
}

static float inner_radius(const fgc_body *body) {
  float radius = body->radius;
  for (int i = 0; i < body->vertex_count; i++) {
    fgc_point a = body->vertices[i];
    fgc_point b = body->vertices[(i + 1) % body->vertex_count];
    radius = fgc_min(radius, fgc_point_cross(a, b) / fgc_point_distance(a, b));
  }
  return radius;
}

// A hull is judged by its corners and its inscribed circle.
static bool starts_in_wall(const fgc_walls *walls, const fgc_body *body, const fgc_value *values) {
  fgc_point centre = fgc_setting_point(values, "position");
  float clearance = fgc_walls_distance(walls, centre, body->radius) + OVERLAP_SLACK;
  if (clearance < inner_radius(body)) {
    return true;
  }
  double angle = fgc_number_of(values, "angle");
  float shrink = 1 - OVERLAP_SLACK / body->radius;
  fgc_point turn = {(float)fgc_cos(angle) * shrink, (float)fgc_sin(angle) * shrink};
  for (int i = 0; clearance < body->radius && i < body->vertex_count; i++) {
    fgc_point local = body->vertices[i];
    fgc_point offset = {local.x * turn.x - local.y * turn.y, local.x * turn.y + local.y * turn.x};
    if (!fgc_walls_contain(walls, fgc_point_add(centre, offset))) {
      return true;
    }
  }
  return false;
}

// Whether it is a free circle or hull, and so starts where the scene puts it.
static bool is_plain(const fgc_value *body) {
  return fgc_setting_count(body, "shapes") == 0 && !fgc_setting_flag(body, "jointed") &&
         !fgc_setting_flag(body, "fixed");
}

static void advise_on_cargo(const fgc_scene *scene, const fgc_value *cargo) {
  fgc_point centre = fgc_setting_point(cargo, "position");
  float share = scene->keep_delivered_rocks ? 0.5F : 1;
  for (int i = 0; i < scene->base_count; i++) {
    if (fgc_point_distance(centre, scene->bases[i].position) < share * scene->bases[i].radius) {
      fgc_warn(cargo, "starts_in_base", "starts in bases[%d], so it is delivered at once", i);
      return;
    }
  }
}

// A body that switches off the `controlled` of its type is parked on purpose.
static void advise_on_idle_actuator(const fgc_value *body) {
  const fgc_value *actuator = fgc_member(body, "actuator");
  const fgc_value *controlled = fgc_member(body, "controlled");
  bool is_parked = controlled->origin == FGC_AUTHORED && actuator->parent != body;
  if (actuator->origin == FGC_AUTHORED && !is_parked) {
    fgc_warn(body, "idle_actuator",
             "has an actuator that does nothing; set \"controlled\" to true to drive it");
  }
}

static void advise_on_bodies(const fgc_scene *scene, const fgc_value *bodies) {
  if (scene->vehicle_count == 0 && scene->action_size == 0) {
    fgc_warn(bodies, "no_vehicle", "has no controlled body, so there is nothing to drive");
  }
  for (int i = 0; i < scene->body_count; i++) {
    const fgc_body *body = &scene->bodies[i];
    if (!body->hook && fgc_meets_walls(body) && is_plain(bodies->members[i]) &&
        starts_in_wall(&scene->walls, body, bodies->members[i])) {
      fgc_warn(bodies->members[i], "starts_in_wall", "starts partly in a wall; move it clear");
    }
    if (body->cargo) {
      advise_on_cargo(scene, bodies->members[i]);
    }
    if (!body->hook && fgc_number_of(bodies->members[i], "controlled") == 0) {
      advise_on_idle_actuator(bodies->members[i]);
    }
  }
}

// The most force that a vehicle can give, in newtons, or -1 if its channels do not tell.
static double peak_force(const fgc_build *build, const fgc_vehicle *vehicle,
                         const fgc_value *body) {
  const fgc_channel *channels = build->channels + vehicle->first_channel;
  double thrust = fgc_number_of(body, "thrust");
  if (vehicle->actuator == &fgc_holonomic_actuator) {
    return thrust * fgc_length(channels[0].high, channels[1].high);
  }
  if (vehicle->actuator == &fgc_thrusters_actuator) {
    const fgc_value *thrusters = fgc_member(fgc_member(body, "actuator"), "thrusters");
    double force = 0;
    for (int i = 0; i < thrusters->count; i++) {
      force += fgc_number_of(thrusters->members[i], "force") * channels[i].high;
    }
    return force;
  }
  bool known = vehicle->actuator != &fgc_formula_actuator &&
               build->scene->action_role[vehicle->first_channel] == FGC_ROLE_THROTTLE;
  return known ? thrust * channels[0].high : -1;
}

// Returns the force that the haulers have left for cargo when they pull together, or -1.
static double advise_on_vehicles(const fgc_build *build, const fgc_value *bodies) {
  const fgc_scene *scene = build->scene;
  double spare = 0;
  bool all_known = true;
  for (const fgc_vehicle *vehicle = scene->vehicles;
       vehicle < scene->vehicles + scene->vehicle_count; vehicle++) {
    const fgc_value *body = bodies->members[vehicle->body];
    bool hauls = vehicle->hauling_tether >= 0;
    int source = hauls ? scene->tethers[vehicle->hauling_tether].source : vehicle->body;
    double hook_mass = scene->bodies[source].hook ? scene->bodies[source].mass : 0;
    double weight = (scene->bodies[vehicle->body].mass + hook_mass) * scene->downward_gravity;
    double force = peak_force(build, vehicle, body);
    if (force >= 0 && force <= weight) {
      fgc_warn(body, "too_weak", "cannot lift itself: it gives %f N and weighs %f N%s", force,
               weight, hook_mass > 0 ? " with its hook" : "");
    }
    all_known = all_known && !(hauls && force < 0);
    spare += hauls && force > weight ? force - weight : 0;
  }
  return all_known && spare > 0 ? spare : -1;
}

static void advise_on_load(const fgc_scene *scene, const fgc_value *load, double spare) {
  double weight = fgc_number_of(load, "mass") * scene->downward_gravity;
  if (weight >= spare && !fgc_setting_flag(load, "controlled")) {
    fgc_warn(load, "too_heavy",
             "cannot be lifted: it weighs %f N, and the vehicles have %f N to spare", weight,
             spare);
  }
}

static void advise_on_lift(const fgc_build *build, const fgc_value *bodies) {
  const fgc_scene *scene = build->scene;
  double spare = advise_on_vehicles(build, bodies);
  bool catches = false;
  for (int i = 0; spare > 0 && i < scene->tether_count; i++) {
    const fgc_tether *tether = &scene->tethers[i];
    int target = fgc_setting_integer(fgc_setting_item(bodies->parent, "tethers", i), "b");
    if (tether->vehicle >= 0 && !tether->cable && target >= 0) {
      advise_on_load(scene, bodies->members[target], spare);
    }
    catches = catches || (tether->vehicle >= 0 && tether->automatic);
  }
  for (int i = 0; catches && i < scene->body_count; i++) {
    if (scene->bodies[i].cargo) {
      advise_on_load(scene, bodies->members[i], spare);
    }
  }
}

// Any task is allowed, but a near miss of a known one silently loses its rules.
static void advise_on_task(const fgc_value *task) {
  fgc_suggestion suggestion = {.written = task->text};
  if (!fgc_offer_choices(&suggestion, task->compiler, task->field->choices) && suggestion.nearest) {
    fgc_warn(task, "unknown_task", "is %s, which has no rules of its own%s", fgc_shown(task),
             fgc_hint(&suggestion, task->compiler));
  }
}

// A position is single precision, and a substep's move is lost when it is under half the spacing of
// those numbers. That spacing doubles at each power of two, so the far corner is the worst.
static void advise_on_precision(const fgc_scene *scene, const fgc_value *size) {
  fgc_box bounds = scene->walls.bounds;
  float farthest =
      fgc_max(fgc_max(-bounds.low.x, bounds.high.x), fgc_max(-bounds.low.y, bounds.high.y));
  float power = 1;
  while (2 * power < farthest) {
    power *= 2;
  }
  float lost_speed = power * __FLT_EPSILON__ / 2 / scene->substep_seconds;
  if (lost_speed > NOTICEABLE_SPEED) {
    fgc_warn(size, "coarse_precision",
             "is so large that, in single precision, a body slower than %d mm/s does not move at "
             "the far side; use a smaller arena, or fewer physics.substeps",
             (int)(1000 * lost_speed));
  }
}

void fgc_advise(const fgc_build *build) {
  const fgc_value *root = build->compiler.root;
  const fgc_value *bodies = fgc_member(root, "bodies");
  advise_on_task(fgc_member(root, "task"));
  advise_on_precision(build->scene, fgc_member(root, "size"));
  advise_on_gates(build->scene, fgc_member(root, "gates"));
  advise_on_bodies(build->scene, bodies);
  if (build->scene->mechanism) {
    fgc_advise_on_mechanism(build);
  } else if (build->scene->downward_gravity > 0) {
    advise_on_lift(build, bodies);
  }
}
