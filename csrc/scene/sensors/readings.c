// What each kind of sensor reads. Noise and delay apply to what it measures, and its other
// readings are worked out from those.
#include "formula/functions.h"
#include "scene/errand.h"
#include "scene/sensors/build.h"

enum {
  READINGS_PER_MEASUREMENT = 2 // no sensor has more
};

typedef struct {
  fgc_build *build;
  const fgc_scene *scene;
  fgc_graph *graph;
  fgc_sensor *sensor;
  int index;
  int joint; // the one at hand, or -1
} sensing;

const char *fgc_scene_format(fgc_build *build, const char *format, ...) {
  fgc_text text = {0};
  va_list arguments;
  va_start(arguments, format);
  fgc_write_format_list(&text, format, arguments);
  va_end(arguments);
  return fgc_scene_text(build, fgc_keep(&build->compiler, &text));
}

fgc_node fgc_property_node(const fgc_scene *scene, fgc_name_kind kind, int index,
                           const char *name) {
  const fgc_property *property = fgc_find_property(fgc_properties[kind], name);
  fgc_subject subject = {scene, &scene->formulas->graph, {.kind = kind, .index = index}};
  return property->build(&subject, property->which);
}

void fgc_see_from(const fgc_scene *scene, int body, const fgc_node place[2], fgc_node seen[2]) {
  fgc_graph *graph = &scene->formulas->graph;
  fgc_node x =
      FGC_OPERATE(graph, SUBTRACT, place[0], fgc_property_node(scene, FGC_NAME_BODY, body, "x"));
  fgc_node y =
      FGC_OPERATE(graph, SUBTRACT, place[1], fgc_property_node(scene, FGC_NAME_BODY, body, "y"));
  fgc_subject subject = {scene, graph, {.index = body}};
  seen[0] = fgc_turned_back(&subject, x, y, 0);
  seen[1] = fgc_turned_back(&subject, x, y, 1);
}

// Rays and targets are numbered from 1, and other readings pass 0. Joints go by their names.
static fgc_node add(const sensing *work, const char *name, int number, fgc_node node, float scale) {
  if (number > 0) {
    name = fgc_scene_format(work->build, "%s%d", name, number);
  } else if (work->joint != work->sensor->joint) {
    name = fgc_scene_format(work->build, "%s_%s", work->scene->mechanism->joints[work->joint].name,
                            name);
  }
  work->sensor->readings[work->sensor->reading_count++] = (fgc_reading){name, node, scale};
  return node;
}

static fgc_node measure(const sensing *work, const char *name, int number, fgc_node truth,
                        float scale) {
  const fgc_sensor *sensor = work->sensor;
  fgc_sensors *sensors = &work->scene->formulas->sensors;
  if (!fgc_remembers(sensor)) {
    return add(work, name, number, truth, scale);
  }
  fgc_call noise = {
      work->graph, FGC_HEADER_RANDOM_LOW, {truth, fgc_constant_node(work->graph, sensor->noise)}};
  fgc_sample *sample = &sensors->samples[sensors->sample_count];
  int word = sensors->sample_count++ > 0 ? sample[-1].word + sample[-1].delay + 1
                                         : fgc_first_sample_word(work->scene);
  *sample = (fgc_sample){sensor->noise > 0 ? fgc_normal_node(&noise) : truth, word, sensor->delay};
  return add(work, name, number, fgc_word_node(work->graph, word + sensor->delay), scale);
}

static fgc_node measure_property(const sensing *work, const char *name, float scale) {
  bool of_joint = work->joint >= 0;
  fgc_node truth = fgc_property_node(work->scene, of_joint ? FGC_NAME_JOINT : FGC_NAME_BODY,
                                     of_joint ? work->joint : work->sensor->body, name);
  return measure(work, name, 0, truth, scale);
}

static fgc_node sense(const sensing *work, int what, const fgc_node inputs[3]) {
  return fgc_sense_node(work->graph, work->index << FGC_SENSE_SHIFT | what, inputs);
}

static fgc_node ray_origin(const sensing *work, const char *axis) {
  const fgc_property *property = fgc_find_property(fgc_properties[FGC_NAME_POINT], axis);
  fgc_named point = {.index = work->sensor->body, .place = work->sensor->position};
  return property->build(&(fgc_subject){work->scene, work->graph, point}, property->which);
}

// Walls keep only a plain body's centre in playable space.
static bool may_start_in_a_wall(const fgc_scene *scene, const fgc_sensor *sensor) {
  return sensor->sees_walls &&
         (scene->mechanism || sensor->position.x != 0 || sensor->position.y != 0 ||
          !fgc_meets_walls(&scene->bodies[sensor->body]));
}

static void read_rays(const sensing *work) {
  const fgc_sensor *sensor = work->sensor;
  fgc_graph *graph = work->graph;
  fgc_node x = ray_origin(work, "x");
  fgc_node y = ray_origin(work, "y");
  fgc_node heading = sensor->level
                         ? FGC_ZERO_NODE
                         : fgc_property_node(work->scene, FGC_NAME_BODY, sensor->body, "angle");
  fgc_node nearest = FGC_ZERO_NODE;
  for (int i = 0; i < sensor->count; i++) {
    fgc_node turn = fgc_constant_node(graph, fgc_ray_angle(sensor, i));
    fgc_node angle = FGC_OPERATE(graph, ADD, heading, turn);
    fgc_node length = sense(work, FGC_SENSE_RAY, (fgc_node[3]){x, y, angle});
    if (may_start_in_a_wall(work->scene, sensor)) {
      fgc_node playable = sense(work, FGC_SENSE_PLAYABLE, (fgc_node[3]){x, y});
      length = FGC_OPERATE(graph, MULTIPLY, length, playable);
    }
    length = measure(work, "ray", i + 1, length, 1 / sensor->range);
    nearest = i == 0 ? length : FGC_OPERATE(graph, MIN, nearest, length);
  }
  add(work, "nearest", 0, nearest, 0);
}

static void read_targets(const sensing *work) {
  fgc_graph *graph = work->graph;
  for (int i = 0; i < work->sensor->count; i++) {
    fgc_node place[2] = {sense(work, FGC_SENSE_FIRST_TARGET + i, (fgc_node[3]){0})};
    place[1] = fgc_second_result(graph, place[0]);
    fgc_node seen[2];
    fgc_see_from(work->scene, work->sensor->body, place, seen);
    fgc_node ahead = measure(work, "ahead", i + 1, seen[0], FGC_PER_DISTANCE);
    fgc_node left = measure(work, "left", i + 1, seen[1], FGC_PER_DISTANCE);
    add(work, "distance", i + 1, FGC_OPERATE(graph, HYPOT, ahead, left), FGC_PER_DISTANCE);
    add(work, "bearing", i + 1, FGC_OPERATE(graph, ATAN2, left, ahead), 1);
  }
}

static void read_motion(const sensing *work) {
  measure_property(work, "forward", FGC_PER_SPEED);
  measure_property(work, "sideways", FGC_PER_SPEED);
  measure_property(work, "omega", FGC_PER_SPEED);
}

// A slider that carries a machine along level ground says only how far it has come.
static bool is_odometer(const fgc_scene *scene, const fgc_joint *joint) {
  const fgc_link *link = &scene->mechanism->links[joint->link];
  return scene->downward_gravity != 0 && scene->mechanism->parents[joint->body] < 0 &&
         fgc_abs(link->axis.y) < fgc_abs(link->axis.x);
}

static void read_joint(const sensing *work) {
  const fgc_mechanism *mechanism = work->scene->mechanism;
  const fgc_joint *joint = &mechanism->joints[work->joint];
  bool turns = mechanism->links[joint->link].kind == FGC_LINK_HINGE;
  bool is_input = joint->limited || !(turns || is_odometer(work->scene, joint));
  fgc_node q = measure_property(work, "q", is_input);
  if (turns) {
    add(work, "cos", 0, FGC_OPERATE(work->graph, COSINE, q), !is_input);
    add(work, "sin", 0, FGC_OPERATE(work->graph, SINE, q), !is_input);
  }
  measure_property(work, "v", FGC_PER_SPEED);
}

bool fgc_reads_joint(const fgc_scene *scene, const fgc_sensor *sensor, int joint) {
  if (sensor->joint >= 0) {
    return joint == sensor->joint;
  }
  return fgc_hangs_from(scene, scene->mechanism->joints[joint].body, sensor->body);
}

static void read_joints(const sensing *work) {
  sensing each = *work;
  for (each.joint = 0; each.joint < fgc_joint_count_of(work->scene); each.joint++) {
    if (fgc_reads_joint(work->scene, work->sensor, each.joint)) {
      read_joint(&each);
    }
  }
}

static void read_contact(const sensing *work) {
  measure_property(work, "touching", 1);
  measure_property(work, "impact", 0);
}

static void (*const read_kind[FGC_SENSOR_KINDS])(const sensing *work) = {
    [FGC_SENSOR_RAYS] = read_rays,       [FGC_SENSOR_TARGETS] = read_targets,
    [FGC_SENSOR_MOTION] = read_motion,   [FGC_SENSOR_JOINTS] = read_joints,
    [FGC_SENSOR_CONTACT] = read_contact,
};

int fgc_measurement_count(const fgc_scene *scene, const fgc_sensor *sensor) {
  int joints = 0;
  for (int i = 0; i < fgc_joint_count_of(scene); i++) {
    joints += fgc_reads_joint(scene, sensor, i);
  }
  const int counts[FGC_SENSOR_KINDS] = {
      [FGC_SENSOR_RAYS] = sensor->count, [FGC_SENSOR_TARGETS] = 2 * sensor->count,
      [FGC_SENSOR_MOTION] = 3,           [FGC_SENSOR_JOINTS] = 2 * joints,
      [FGC_SENSOR_CONTACT] = 2,
  };
  return counts[sensor->kind];
}

const fgc_sensor *fgc_add_sensor(fgc_build *build, const fgc_sensor *settings) {
  fgc_formulas *formulas = build->scene->formulas;
  int index = formulas->sensors.count++;
  fgc_sensor *sensor = &formulas->sensors.list[index];
  *sensor = *settings;
  int most = READINGS_PER_MEASUREMENT * fgc_measurement_count(build->scene, sensor);
  sensor->readings = fgc_scene_memory(build, most, sizeof(fgc_reading));
  if (sensor->readings) {
    read_kind[sensor->kind](&(sensing){build, build->scene, &formulas->graph, sensor, index, -1});
  }
  return sensor;
}
