// Copies the resolved values into the scene's arrays, in single precision.
#include <stdlib.h>

#include "scene/stages.h"

// A cooldown that is a whole number of frames but for rounding must not gain one.
static const double FRAME_SLACK = 1e-4;

static void copy_settings(fgc_scene *scene, const fgc_value *root) {
  const fgc_value *physics = fgc_member(root, "physics");
  const fgc_value *environment = fgc_member(root, "environment");
  const fgc_value *storage = fgc_member(root, "cargo");
  double frame_seconds = fgc_number_of(physics, "dt");
  double cooldown = fgc_number_of(root, "respawn_seconds") / frame_seconds;
  scene->task = fgc_task_of(root);
  scene->origin = fgc_setting_point(root, "origin");
  scene->size = fgc_setting_point(root, "size");
  scene->frame_seconds = (float)frame_seconds;
  scene->frame_rate = (float)(1 / frame_seconds);
  scene->substeps = fgc_setting_integer(physics, "substeps");
  scene->substep_seconds = (float)(frame_seconds / scene->substeps);
  scene->solver_iterations = fgc_setting_integer(physics, "solver_iterations");
  scene->lethal_walls = fgc_setting_flag(physics, "lethal_walls");
  scene->lethal_bodies = fgc_setting_flag(physics, "lethal_bodies");
  if (fgc_setting_flag(environment, "flight")) {
    scene->downward_gravity = fgc_setting_number(environment, "downward_gravity");
  }
  scene->formation_distance = fgc_setting_number(root, "formation_distance");
  scene->respawn_frames = fgc_max_int(1, (int)__builtin_ceil(cooldown - FRAME_SLACK));
  scene->keep_delivered_rocks = fgc_setting_flag(root, "keep_delivered_rocks");
  scene->storage_capacity = fgc_setting_integer(storage, "capacity");
  scene->unload_seconds = fgc_setting_number(storage, "unload_seconds");
}

static void copy_weights(fgc_scene *scene, const fgc_value *root) {
  scene->term_count = FGC_TERM_COUNT;
  for (int term = 0; term < FGC_TERM_COUNT; term++) {
    scene->weights[term] = (float)fgc_written_weight(root, term);
  }
}

static fgc_zone *copy_zones(fgc_build *build, const char *name, int *count) {
  const fgc_value *list = fgc_member(build->compiler.root, name);
  fgc_zone *zones = fgc_scene_memory(build, list->count, sizeof *zones);
  for (int i = 0; zones && i < list->count; i++) {
    zones[i] = (fgc_zone){fgc_setting_point(list->members[i], "position"),
                          fgc_setting_number(list->members[i], "radius")};
  }
  *count = list->count;
  return zones;
}

static void copy_wells(fgc_build *build, const fgc_value *list) {
  fgc_scene *scene = build->scene;
  scene->wells = fgc_scene_memory(build, list->count, sizeof *scene->wells);
  for (int i = 0; scene->wells && i < list->count; i++) {
    const fgc_value *well = list->members[i];
    scene->wells[scene->well_count++] =
        (fgc_well){fgc_setting_point(well, "position"), fgc_setting_number(well, "strength"),
                   fgc_setting_number(well, "softening")};
  }
}

static fgc_body copy_body(fgc_build *build, const fgc_value *body) {
  const fgc_value *hull = fgc_member(body, "vertices");
  fgc_point *vertices = hull->count ? fgc_scene_memory(build, hull->count, sizeof *vertices) : NULL;
  for (int i = 0; vertices && i < hull->count; i++) {
    vertices[i] = (fgc_point){(float)hull->members[i]->x, (float)hull->members[i]->y};
  }
  return (fgc_body){
      .radius = fgc_setting_number(body, "bounding_radius"),
      .vertex_count = hull->count,
      .vertices = vertices,
      .mass = fgc_setting_number(body, "mass"),
      .inertia = fgc_setting_number(body, "inertia"),
      .drag = fgc_setting_number(body, "drag"),
      .angular_drag = fgc_setting_number(body, "angular_drag"),
      .restitution = fgc_setting_number(body, "restitution"),
      .friction = fgc_setting_number(body, "friction"),
      .controlled = fgc_setting_flag(body, "controlled"),
      .cargo = fgc_setting_flag(body, "cargo"),
      .respawn = fgc_setting_flag(body, "respawn"),
      .hook = fgc_setting_flag(body, "hook"),
      .solid = fgc_setting_flag(body, "solid"),
      .scripted = fgc_present(fgc_member(body, "path")),
  };
}

// Returns each body's vehicle index, or -1, in scratch memory.
static int *copy_bodies(fgc_build *build, const fgc_value *list) {
  fgc_scene *scene = build->scene;
  int *vehicle_of = fgc_scratch(&build->compiler, list->count, sizeof *vehicle_of);
  scene->bodies = fgc_scene_memory(build, list->count, sizeof *scene->bodies);
  scene->vehicles = fgc_scene_memory(build, list->count, sizeof *scene->vehicles);
  if (!vehicle_of || !scene->bodies || !scene->vehicles) {
    return NULL;
  }
  scene->body_count = list->count;
  for (int i = 0; i < list->count; i++) {
    scene->bodies[i] = copy_body(build, list->members[i]);
    vehicle_of[i] = scene->bodies[i].controlled ? scene->vehicle_count : -1;
    if (scene->bodies[i].controlled) {
      scene->vehicles[scene->vehicle_count++] = (fgc_vehicle){.body = i, .hauling_tether = -1};
    }
  }
  return vehicle_of;
}

// Goes backwards: the cables come last, and they say which vehicle carries each hook. A vehicle's
// first tether is then also the last one to claim it.
static void copy_tethers(fgc_build *build, const fgc_value *list, int *vehicle_of) {
  fgc_scene *scene = build->scene;
  scene->tethers = fgc_scene_memory(build, list->count, sizeof *scene->tethers);
  scene->tether_count = list->count;
  for (int i = list->count - 1; scene->tethers && i >= 0; i--) {
    const fgc_value *values = list->members[i];
    int source = fgc_setting_integer(values, "a");
    fgc_tether tether = {
        .source = source,
        .vehicle = vehicle_of[source],
        .stiffness = fgc_setting_number(values, "stiffness"),
        .damping = fgc_setting_number(values, "damping"),
        .break_force = fgc_setting_number(values, "break_force"),
        .hook_range = fgc_setting_number(values, "hook_range"),
        .automatic = fgc_setting_flag(values, "automatic"),
        .cable = fgc_setting_flag(values, "cable"),
    };
    scene->tethers[i] = tether;
    if (tether.cable) {
      vehicle_of[fgc_setting_integer(values, "b")] = tether.vehicle;
    } else if (tether.vehicle >= 0) {
      scene->vehicles[tether.vehicle].hauling_tether = i;
    }
  }
}

static int compare_pairs(const void *left, const void *right) {
  const fgc_formation_pair *first = left;
  const fgc_formation_pair *second = right;
  return first->a != second->a ? first->a - second->a : first->b - second->b;
}

static void copy_formation(fgc_build *build, const fgc_value *list, const int *vehicle_of) {
  fgc_formation_pair *pairs = fgc_scene_memory(build, list->count, sizeof *pairs);
  if (!pairs) {
    return;
  }
  for (int i = 0; i < list->count; i++) {
    int a = vehicle_of[fgc_setting_integer(list->members[i], "a")];
    int b = vehicle_of[fgc_setting_integer(list->members[i], "b")];
    pairs[i] = (fgc_formation_pair){fgc_min_int(a, b), fgc_max_int(a, b),
                                    fgc_setting_number(list->members[i], "distance")};
  }
  qsort(pairs, (size_t)list->count, sizeof *pairs, compare_pairs);
  build->scene->formation_pairs = pairs;
  build->scene->formation_pair_count = list->count;
}

bool fgc_build_world(fgc_build *build) {
  fgc_scene *scene = build->scene;
  const fgc_value *root = build->compiler.root;
  copy_settings(scene, root);
  copy_weights(scene, root);
  copy_wells(build, fgc_member(root, "gravity"));
  scene->bases = copy_zones(build, "bases", &scene->base_count);
  scene->gates = copy_zones(build, "gates", &scene->gate_count);
  scene->pickups = copy_zones(build, "pickups", &scene->pickup_count);
  scene->refineries = copy_zones(build, "refineries", &scene->refinery_count);
  int *vehicle_of = copy_bodies(build, fgc_member(root, "bodies"));
  if (vehicle_of) {
    copy_formation(build, fgc_member(root, "formation_pairs"), vehicle_of);
    copy_tethers(build, fgc_member(root, "tethers"), vehicle_of);
  }
  return fgc_compiler_ok(&build->compiler);
}
