// In the harvest task, a tether from a vehicle becomes a hook, a cable from the vehicle's tail to
// the hook, and the same tether from the hook to the rock.
#include "scene/arena/polygon.h"
#include "scene/limits.h"
#include "scene/reading/read.h"
#include "scene/stages.h"

static const double CABLE_LENGTH = 2.5; // m, unless the tether has a rest_length

typedef struct {
  double x, y;
} place;

static place position_of(const fgc_value *body) {
  const fgc_value *position = fgc_member(body, "position");
  return (place){position->x, position->y};
}

static place advance(place start, place direction, double distance) {
  return (place){start.x + direction.x * distance, start.y + direction.y * distance};
}

static place backwards_of(const fgc_value *vehicle) {
  double angle = fgc_number_of(vehicle, "angle");
  return (place){-fgc_cos(angle), -fgc_sin(angle)};
}

static place hanging_place(const fgc_value *vehicle, double cable_length) {
  bool flight = fgc_setting_flag(fgc_member(vehicle->compiler->root, "environment"), "flight");
  place backwards = backwards_of(vehicle);
  place tail = advance(position_of(vehicle), backwards, fgc_number_of(vehicle, "bounding_radius"));
  return advance(tail, flight ? (place){0, -1} : backwards, cable_length);
}

static place attached_place(const fgc_value *vehicle, const fgc_value *rock, double link_length) {
  place centre = position_of(rock);
  place offset = advance(position_of(vehicle), centre, -1);
  double distance = fgc_length(offset.x, offset.y);
  return distance > 0 ? advance(centre, offset, link_length / distance)
                      : advance(centre, backwards_of(vehicle), link_length);
}

static void make_hook(fgc_value *hook, place start) {
  fgc_member(hook, "position")->x = start.x;
  fgc_member(hook, "position")->y = start.y;
  fgc_set_number(hook, "radius", FGC_HOOK_RADIUS);
  fgc_set_number(hook, "mass", fgc_number_of(hook->compiler->root, "hook_mass"));
  fgc_set_number(hook, "hook", true);
  fgc_derive_body(hook);
}

static void make_cable(fgc_value *cable, const fgc_value *tether, int hook) {
  const fgc_value *length = fgc_member(tether, "rest_length");
  fgc_set_number(cable, "a", fgc_number_of(tether, "a"));
  fgc_set_number(cable, "b", hook);
  fgc_set_number(cable, "rest_length", length->json ? length->number : CABLE_LENGTH);
  fgc_set_number(cable, "stiffness", fgc_number_of(tether, "stiffness"));
  fgc_set_number(cable, "damping", fgc_number_of(tether, "damping"));
  fgc_set_number(cable, "break_force", fgc_member(cable, "break_force")->field->high);
  fgc_set_number(cable, "cable", true);
}

static void rig(fgc_value *tether, fgc_value *hook, fgc_value *cable, const fgc_walls *walls) {
  const fgc_value *bodies = hook->parent;
  const fgc_value *vehicle = bodies->members[fgc_setting_integer(tether, "a")];
  int target = fgc_setting_integer(tether, "b");
  make_cable(cable, tether, hook->index);
  place start = hanging_place(vehicle, fgc_number_of(cable, "rest_length"));
  if (target >= 0) {
    const fgc_value *rock = bodies->members[target];
    double link_length = fgc_number_of(rock, "bounding_radius") + FGC_HOOK_RADIUS;
    start = attached_place(vehicle, rock, link_length);
    fgc_set_number(tether, "rest_length", link_length);
  }
  bool playable = fgc_walls_contain(walls, (fgc_point){(float)start.x, (float)start.y});
  make_hook(hook, playable ? start : position_of(vehicle));
  fgc_set_number(tether, "a", hook->index);
}

static bool starts_at_vehicle(const fgc_value *tether, const fgc_value *bodies) {
  return fgc_setting_flag(bodies->members[fgc_setting_integer(tether, "a")], "controlled");
}

bool fgc_add_hooks(fgc_build *build) {
  const fgc_value *root = build->compiler.root;
  if (fgc_task_of(root) != FGC_TASK_HARVEST) {
    return true;
  }
  fgc_value *bodies = fgc_member(root, "bodies");
  fgc_value *tethers = fgc_member(root, "tethers");
  int authored = tethers->count;
  int count = 0;
  for (int i = 0; i < authored; i++) {
    count += starts_at_vehicle(tethers->members[i], bodies);
  }
  if (bodies->count + count > FGC_MOST_BODIES) {
    return fgc_complain(bodies, "too_many",
                        "and the harvest task's hooks number %d; the limit is %d",
                        bodies->count + count, FGC_MOST_BODIES);
  }
  fgc_value **hooks = fgc_extend_list(bodies, count);
  fgc_value **cables = fgc_extend_list(tethers, count);
  for (int i = 0; hooks && cables && i < authored; i++) {
    if (starts_at_vehicle(tethers->members[i], bodies)) {
      rig(tethers->members[i], *hooks++, *cables++, &build->scene->walls);
    }
  }
  return fgc_compiler_ok(&build->compiler);
}
