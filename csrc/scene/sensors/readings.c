// What each kind of sensor reads. Noise and delay apply to what it measures, and its other
// readings are worked out from those.
#include "formula/functions.h"
#include "scene/sensors/build.h"

enum {
  READINGS_PER_ITEM = 4 // no ray, target or joint has more
};

typedef struct {
  fgc_build *build;
  const fgc_scene *scene;
  fgc_graph *graph;
  fgc_sensor *sensor;
  int index;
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

// Rays and targets are numbered from 1. Other readings pass 0.
static fgc_node add(const sensing *work, const char *name, int number, fgc_node node, float scale) {
  name = number > 0 ? fgc_scene_format(work->build, "%s%d", name, number) : name;
  work->sensor->readings[work->sensor->reading_count++] = (fgc_reading){name, node, scale};
  return node;
}

static fgc_node measure(const sensing *work, const char *name, int number, fgc_node truth,
                        float scale) {
  return add(work, name, number, truth, scale);
}

static fgc_node measure_property(const sensing *work, const char *name, float scale) {
  const fgc_sensor *sensor = work->sensor;
  bool of_joint = sensor->joint >= 0;
  fgc_node truth = fgc_property_node(work->scene, of_joint ? FGC_NAME_JOINT : FGC_NAME_BODY,
                                     of_joint ? sensor->joint : sensor->body, name);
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
  const fgc_joint *joint = &mechanism->joints[work->sensor->joint];
  bool turns = mechanism->links[joint->link].kind == FGC_LINK_HINGE;
  bool is_input = joint->limited || !(turns || is_odometer(work->scene, joint));
  fgc_node q = measure_property(work, "q", is_input);
  if (turns) {
    add(work, "cos", 0, FGC_OPERATE(work->graph, COSINE, q), !is_input);
    add(work, "sin", 0, FGC_OPERATE(work->graph, SINE, q), !is_input);
  }
  measure_property(work, "v", FGC_PER_SPEED);
}

static void read_contact(const sensing *work) {
  measure_property(work, "touching", 1);
  measure_property(work, "impact", 0);
}

static void (*const read_kind[FGC_SENSOR_KINDS])(const sensing *work) = {
    [FGC_SENSOR_RAYS] = read_rays,       [FGC_SENSOR_TARGETS] = read_targets,
    [FGC_SENSOR_MOTION] = read_motion,   [FGC_SENSOR_JOINT] = read_joint,
    [FGC_SENSOR_CONTACT] = read_contact,
};

const fgc_sensor *fgc_add_sensor(fgc_build *build, const fgc_sensor *settings) {
  fgc_formulas *formulas = build->scene->formulas;
  int index = formulas->sensors.count++;
  fgc_sensor *sensor = &formulas->sensors.list[index];
  *sensor = *settings;
  sensor->readings =
      fgc_scene_memory(build, READINGS_PER_ITEM * (sensor->count + 1), sizeof(fgc_reading));
  if (sensor->readings) {
    read_kind[sensor->kind](&(sensing){build, build->scene, &formulas->graph, sensor, index});
  }
  return sensor;
}
