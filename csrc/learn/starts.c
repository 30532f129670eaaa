// Varied starts. A policy that only ever starts from one state learns that one run by heart.
#include "api/policy.h"
#include "base/random.h"
#include "world/problem/problem.h"
#include "world/rows/joints.h"

enum {
  START_STREAM = 0x5747,
  MOST_DRAWS = 20 // of a place, before a vehicle is left where the scene has it
};

static const float widest_turn = 0.5F;   // rad, either way
static const float farthest_shift = 3;   // radii of the vehicle, in a scene without gates
static const float fastest_joint = 0.1F; // rad/s or m/s, either way

typedef struct {
  const fgc_scene *scene;
  uint32_t *row;
  fgc_random random;
} start;

static float either_way(start *world, float most) {
  return (2 * fgc_random_uniform(&world->random) - 1) * most;
}

static float *motion_of(const start *world, int body) {
  return (float *)world->row + world->scene->layout.bodies + (ptrdiff_t)body * FGC_BODY_WORDS;
}

static bool draws_own_start(const fgc_scene *scene) {
  FOR_EACH_FORMULA(formula, scene->formulas, FGC_PART_START) {
    if (formula->word < scene->layout.variables) {
      return true;
    }
  }
  return false;
}

// Whatever is tied or jointed to a body would be left behind.
static bool is_loose(const start *world, int body) {
  const fgc_scene *scene = world->scene;
  bool loose = !scene->bodies[body].scripted;
  for (int i = 0; i < scene->tether_count; i++) {
    int word = scene->layout.tethers + i * FGC_TETHER_WORDS + FGC_TETHER_TARGET;
    int target = (int32_t)world->row[word];
    loose &= target != body && (scene->tethers[i].source != body || target == -1);
  }
  for (int i = 0; scene->mechanism && i < scene->body_count; i++) {
    int parent = scene->mechanism->parents[i];
    loose &= parent != body && (i != body || parent < 0);
  }
  for (int i = 0; i < fgc_joint_count_of(scene); i++) {
    loose &= scene->mechanism->joints[i].body != body;
  }
  return loose;
}

static bool has_room(const start *world, int body, fgc_point place) {
  const fgc_scene *scene = world->scene;
  float radius = scene->bodies[body].radius;
  bool room = fgc_walls_contain(&scene->walls, place) &&
              fgc_walls_distance(&scene->walls, place, 2 * radius) > radius;
  for (int i = 0; room && i < scene->body_count; i++) {
    fgc_point other = *(const fgc_point *)motion_of(world, i);
    room = i == body || fgc_point_distance(place, other) > radius + scene->bodies[i].radius;
  }
  return room;
}

// At `gate`, which counts as passed, or near its own start if that is -1. In flight it stays about
// upright; otherwise it faces the next gate.
static bool place_vehicle(start *world, int vehicle, int gate) {
  const fgc_scene *scene = world->scene;
  int body = scene->vehicles[vehicle].body;
  float *motion = motion_of(world, body);
  fgc_zone around = {*(fgc_point *)motion, farthest_shift * scene->bodies[body].radius};
  around = gate < 0 ? around : scene->gates[gate];
  fgc_point place = around.position;
  place.x += either_way(world, 0.7F * around.radius);
  place.y += either_way(world, 0.7F * around.radius);
  if (!has_room(world, body, place)) {
    return false;
  }
  float angle = motion[FGC_BODY_ANGLE];
  if (gate >= 0 && scene->downward_gravity == 0) {
    fgc_point way = fgc_point_subtract(scene->gates[gate + 1].position, around.position);
    angle = (float)fgc_atan2(way.y, way.x);
  }
  angle += either_way(world, widest_turn);
  angle -= (float)(2 * FGC_PI * __builtin_floor(angle / (2 * FGC_PI) + 0.5));
  *(fgc_point *)motion = place;
  motion[FGC_BODY_ANGLE] = angle + 0.0F;
  world->row[scene->layout.gates + vehicle] = (uint32_t)(gate + 1);
  return true;
}

// A team shares its gate, since it may have to keep together.
static void scatter_vehicles(start *world) {
  const fgc_scene *scene = world->scene;
  int gate = fgc_random_below(&world->random, scene->gate_count) - 1;
  for (int i = 0; i < scene->vehicle_count; i++) {
    bool settled = !is_loose(world, scene->vehicles[i].body);
    for (int draw = 0; !settled && draw < MOST_DRAWS; draw++) {
      settled = place_vehicle(world, i, gate);
    }
  }
}

// Joints keep their coordinates, since any other pose might put a limb through the floor.
bool fgc_reset_varied(fgc_engine *engine, int world, uint32_t seed) {
  const fgc_scene *scene = engine->scene;
  if (!fgc_reset(engine, world, seed)) {
    return false;
  }
  if (draws_own_start(scene)) {
    return true;
  }
  start varied = {scene, fgc_engine_row(engine, world), fgc_random_seeded(seed, START_STREAM)};
  scatter_vehicles(&varied);
  float *joints = (float *)varied.row + scene->layout.joints;
  for (int i = 0; i < fgc_joint_count_of(scene); i++) {
    joints[i * FGC_JOINT_WORDS + FGC_JOINT_V] += either_way(&varied, fastest_joint);
  }
  fgc_pose_row(engine, varied.row);
  fgc_start_sensors(engine, world, varied.row);
  return true;
}
