// Lists what a policy sees. The default tells each machine what it could know of itself and its
// surroundings, and leaves out where it is unless nothing else says where it should go.
#include "scene/errand.h"
#include "scene/sensors/build.h"

enum {
  MOST_SENSING_VEHICLES = 32,
  MOST_OTHER_BODIES = 8,
  MOST_STATE_WORDS = 8, // of one actuator
  SENSORS_PER_VEHICLE = 3
};

typedef struct {
  fgc_build *build;
  const fgc_scene *scene;
  fgc_graph *graph;
  fgc_sensors *sensors;
  int capacity;      // of the list of inputs
  int body;          // the one at hand
  const char *owner; // what its inputs' names start with
} listing;

static void append(listing *work, fgc_reading input) {
  fgc_sensors *sensors = work->sensors;
  if (sensors->input_count == work->capacity) {
    fgc_reading *grown = fgc_scene_memory(work->build, 2 * work->capacity + 32, sizeof *grown);
    if (!grown) {
      return;
    }
    for (int i = 0; i < sensors->input_count; i++) {
      grown[i] = sensors->inputs[i];
    }
    sensors->inputs = grown;
    work->capacity = 2 * work->capacity + 32;
  }
  sensors->inputs[sensors->input_count++] = input;
}

static void add(listing *work, const char *name, fgc_node node, float scale) {
  append(work,
         (fgc_reading){fgc_scene_format(work->build, "%s.%s", work->owner, name), node, scale});
}

static fgc_node property(const listing *work, const char *name) {
  return fgc_property_node(work->scene, FGC_NAME_BODY, work->body, name);
}

static void add_property(listing *work, const char *name, float scale) {
  add(work, name, property(work, name), scale);
}

static void add_readings(listing *work, const fgc_sensor *sensor) {
  for (int i = 0; i < sensor->reading_count; i++) {
    const fgc_reading *reading = &sensor->readings[i];
    if (reading->scale != 0) {
      add(work, reading->name, reading->node, reading->scale);
    }
  }
}

// A sensor of the scene's own takes the place of the default of its kind, so that its noise is not
// undone by a perfect twin.
static bool is_declared(const listing *work, fgc_sensor_kind kind, int joint) {
  for (int i = 0; i < work->sensors->declared_count; i++) {
    const fgc_sensor *own = &work->sensors->list[i];
    if (own->kind == kind &&
        (joint >= 0 ? fgc_reads_joint(work->scene, own, joint) : own->body == work->body)) {
      return true;
    }
  }
  return false;
}

static void add_sensor(listing *work, fgc_sensor_kind kind, int joint, int count) {
  if (is_declared(work, kind, joint)) {
    return;
  }
  fgc_sensor sensor = {.name = work->owner,
                       .kind = kind,
                       .body = work->body,
                       .joint = joint,
                       .vehicle = fgc_vehicle_of(work->scene, work->body),
                       .count = count,
                       .spread = (float)FGC_PI,
                       .range = FGC_USUAL_RANGE,
                       .sees_walls = true};
  add_readings(work, fgc_add_sensor(work->build, &sensor));
}

static void take_item(listing *work, const char *list, int index) {
  const fgc_value *item = fgc_setting_item(work->build->compiler.root, list, index);
  const char *name = fgc_member(item, "name")->text;
  work->owner = name && *name ? fgc_scene_text(work->build, name)
                              : fgc_scene_format(work->build, "%s[%d]", list, index);
}

// A vehicle goes by its number and not its name, so that a policy fits every scene of a kind.
static void take_body(listing *work, int body) {
  int vehicle = fgc_vehicle_of(work->scene, body);
  work->body = body;
  if (vehicle < 0) {
    take_item(work, "bodies", body);
  } else {
    work->owner = fgc_scene_format(
        work->build, work->scene->vehicle_count > 1 ? "vehicle%d" : "vehicle", vehicle + 1);
  }
}

static void add_heading(listing *work) {
  add(work, "cos", FGC_OPERATE(work->graph, COSINE, property(work, "angle")), 1);
  add(work, "sin", FGC_OPERATE(work->graph, SINE, property(work, "angle")), 1);
}

static void add_load(listing *work, int vehicle) {
  const fgc_scene *scene = work->scene;
  if (scene->storage_capacity > 0) {
    int words = scene->layout.storage + vehicle * FGC_STORAGE_WORDS;
    add(work, "load", fgc_word_node(work->graph, words + FGC_STORAGE_LOAD),
        1 / (float)scene->storage_capacity);
    add(work, "returning",
        fgc_source_node(work->graph, FGC_OP_COUNT, words + FGC_STORAGE_RETURNING), 1);
  }
  if (fgc_errand_of(scene) == FGC_ERRAND_CARGO) {
    int detail = vehicle << FGC_SENSE_SHIFT | FGC_SENSE_HAULING;
    add(work, "hauling", fgc_sense_node(work->graph, detail, (fgc_node[3]){0}), 1);
  }
}

// Where another body is: in a vehicle's own frame, and otherwise along the arena's axes.
static void add_offset(listing *work, int viewer, int body, const char *const names[2]) {
  const fgc_scene *scene = work->scene;
  static const char *const axes[2] = {"x", "y"};
  fgc_node place[2];
  fgc_node offset[2];
  for (int i = 0; i < 2; i++) {
    place[i] = fgc_property_node(scene, FGC_NAME_BODY, body, axes[i]);
    offset[i] = FGC_OPERATE(work->graph, SUBTRACT, place[i],
                            fgc_property_node(scene, FGC_NAME_BODY, viewer, axes[i]));
  }
  bool own_frame = scene->bodies[viewer].controlled;
  if (own_frame) {
    fgc_see_from(scene, viewer, place, offset);
  }
  for (int i = 0; i < 2; i++) {
    add(work, names[i], offset[i], own_frame ? FGC_PER_DISTANCE : 1);
  }
}

static void add_vehicle(listing *work, int index) {
  const fgc_scene *scene = work->scene;
  const fgc_vehicle *vehicle = &scene->vehicles[index];
  bool has_errand = fgc_errand_of(scene) != FGC_ERRAND_NONE;
  take_body(work, vehicle->body);
  add_sensor(work, FGC_SENSOR_MOTION, -1, 0);
  if (!has_errand || scene->downward_gravity != 0) {
    add_heading(work);
  }
  if (has_errand) {
    add_sensor(work, FGC_SENSOR_TARGETS, -1, FGC_USUAL_TARGETS);
  } else {
    add_property(work, "x", FGC_PER_DISTANCE);
    add_property(work, "y", FGC_PER_DISTANCE);
  }
  add_sensor(work, FGC_SENSOR_RAYS, -1, FGC_USUAL_RAYS);
  add_load(work, index);
  int seeker = fgc_cargo_seeker(scene, index);
  if (seeker != vehicle->body) {
    add_offset(work, vehicle->body, seeker, (const char *const[]){"hook_ahead", "hook_left"});
  }
  for (int i = 0; i < fgc_min_int(vehicle->state_count, MOST_STATE_WORDS); i++) {
    add(work, fgc_scene_format(work->build, "state%d", i + 1),
        fgc_word_node(work->graph, scene->layout.auxiliary + vehicle->first_state + i), 1);
  }
}

static bool is_free(const listing *work, int body) {
  const fgc_value *values = fgc_setting_item(work->build->compiler.root, "bodies", body);
  return !work->scene->bodies[body].scripted && !fgc_setting_flag(values, "jointed") &&
         !fgc_setting_flag(values, "fixed");
}

static void add_free_motion(listing *work) {
  add_heading(work);
  if (is_declared(work, FGC_SENSOR_MOTION, -1)) {
    return;
  }
  add_property(work, "vx", FGC_PER_SPEED);
  add_property(work, "vy", FGC_PER_SPEED);
  add_property(work, "omega", FGC_PER_SPEED);
}

// The root of the first machine that anything drives, or -1.
static int find_protagonist(const fgc_scene *scene) {
  if (scene->vehicle_count > 0) {
    return scene->vehicles[0].body;
  }
  for (int i = 0; i < fgc_joint_count_of(scene); i++) {
    if (scene->mechanism->joints[i].channel >= 0) {
      return fgc_root_of(scene, scene->mechanism->joints[i].body);
    }
  }
  return -1;
}

// A machine that is seen from the side knows its height, and not how far it has come.
static void add_root(listing *work, int body) {
  take_body(work, body);
  if (work->scene->downward_gravity == 0) {
    add_property(work, "x", 1);
  }
  add_property(work, "y", 1);
  add_free_motion(work);
}

static void add_joints(listing *work) {
  for (int i = 0; i < fgc_joint_count_of(work->scene); i++) {
    const fgc_joint *joint = &work->scene->mechanism->joints[i];
    work->body = joint->body;
    take_item(work, "joints", joint->index);
    add_sensor(work, FGC_SENSOR_JOINTS, i, 0);
  }
}

// Only a scene with formulas keeps every body's touches. Pieces are in the order of their bodies.
static void add_contacts(listing *work, int root) {
  const fgc_scene *scene = work->scene;
  int last = -1;
  for (int i = 0; scene->has_formulas && i < scene->mechanism->piece_count; i++) {
    int body = scene->mechanism->pieces[i].body;
    if (body != last && fgc_root_of(scene, body) == root) {
      take_body(work, body);
      add_sensor(work, FGC_SENSOR_CONTACT, -1, 0);
    }
    last = body;
  }
}

static bool watches_bodies(const listing *work, int root) {
  bool watches = false;
  for (int i = 0; i < work->sensors->declared_count; i++) {
    const fgc_sensor *own = &work->sensors->list[i];
    watches |= own->kind == FGC_SENSOR_RAYS && own->sees_bodies &&
               fgc_root_of(work->scene, own->body) == fgc_root_of(work->scene, root);
  }
  return watches;
}

// Whatever else moves. Cargo and hooks are left to a vehicle's targets, and solid bodies to rays
// that see them.
static void add_others(listing *work, int protagonist) {
  const fgc_scene *scene = work->scene;
  static const char *const names[2][2] = {{"dx", "dy"}, {"ahead", "left"}};
  bool watches = watches_bodies(work, protagonist);
  int count = 0;
  for (int i = 0; i < scene->body_count && count < MOST_OTHER_BODIES; i++) {
    const fgc_body *body = &scene->bodies[i];
    bool is_target = body->hook || (body->cargo && fgc_errand_of(scene) == FGC_ERRAND_CARGO);
    if (i == protagonist || body->controlled || is_target || (watches && body->solid) ||
        !(body->scripted || is_free(work, i))) {
      continue;
    }
    count++;
    take_body(work, i);
    add_offset(work, protagonist, i, names[scene->bodies[protagonist].controlled]);
    if (!body->scripted) {
      add_free_motion(work);
    }
  }
}

static void add_defaults(listing *work) {
  const fgc_scene *scene = work->scene;
  int protagonist = fgc_max_int(0, find_protagonist(scene));
  for (int i = 0; i < fgc_min_int(scene->vehicle_count, MOST_SENSING_VEHICLES); i++) {
    add_vehicle(work, i);
  }
  if (scene->vehicle_count == 0 && is_free(work, protagonist)) {
    add_root(work, protagonist);
  }
  add_joints(work);
  if (scene->vehicle_count == 0 && scene->mechanism) {
    add_contacts(work, protagonist);
  }
  add_others(work, protagonist);
  for (int i = 0; i < work->sensors->declared_count; i++) {
    const fgc_sensor *sensor = &work->sensors->list[i];
    take_body(work, sensor->body);
    work->owner = fgc_scene_format(work->build, "%s.%s", work->owner, sensor->name);
    add_readings(work, sensor);
  }
}

bool fgc_begin_sensors(fgc_build *build) {
  const fgc_scene *scene = build->scene;
  int most = SENSORS_PER_VEHICLE * fgc_min_int(scene->vehicle_count, MOST_SENSING_VEHICLES) +
             (scene->mechanism ? scene->mechanism->joint_count + scene->body_count : 0);
  fgc_sensors *sensors = &scene->formulas->sensors;
  sensors->list = fgc_scene_memory(build, most + build->sensor_count, sizeof(fgc_sensor));
  sensors->samples = fgc_scene_memory(build, scene->layout.words - fgc_first_sample_word(scene),
                                      sizeof(fgc_sample));
  while (fgc_compiler_ok(&build->compiler) && sensors->declared_count < build->sensor_count) {
    fgc_add_sensor(build, &build->sensors[sensors->declared_count++]);
  }
  return fgc_compiler_ok(&build->compiler);
}

void fgc_list_inputs(fgc_build *build) {
  fgc_formulas *formulas = build->scene->formulas;
  listing work = {build, build->scene, &formulas->graph, .sensors = &formulas->sensors};
  FOR_EACH_FORMULA(formula, formulas, FGC_PART_OBSERVE) {
    append(&work, (fgc_reading){formula->name, formula->node, 1});
  }
  if (formulas->sensors.input_count == 0) {
    add_defaults(&work);
  }
}
