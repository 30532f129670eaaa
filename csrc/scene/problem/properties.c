// All that a formula can read of a world. A new reading is one builder and one line of a table.
#include <string.h>

#include "scene/errand.h"
#include "scene/problem/scope.h"

enum {
  ALONG_X,
  ALONG_Y
};

static fgc_node pi(const fgc_subject *subject, int unused) {
  (void)unused;
  return fgc_constant_node(subject->graph, (float)FGC_PI);
}

static fgc_node frame_seconds(const fgc_subject *subject, int unused) {
  (void)unused;
  return fgc_constant_node(subject->graph, subject->scene->frame_seconds);
}

static fgc_node counter(const fgc_subject *subject, int word) {
  return fgc_source_node(subject->graph, FGC_OP_COUNT, word);
}

// Dividing by the frame rate, which is usually whole, makes t exactly 0.3 when it should be.
static fgc_node seconds(const fgc_subject *subject, int word) {
  fgc_node rate = fgc_constant_node(subject->graph, subject->scene->frame_rate);
  return FGC_OPERATE(subject->graph, DIVIDE, counter(subject, word), rate);
}

static int body_start(const fgc_subject *subject) {
  return subject->scene->layout.bodies + subject->thing.index * FGC_BODY_WORDS;
}

static fgc_node body_word(const fgc_subject *subject, int word) {
  return fgc_word_node(subject->graph, body_start(subject) + word);
}

// The part along one of the arena's axes of the vector (x, y) turned by the body's angle.
static fgc_node turned(const fgc_subject *subject, fgc_node x, fgc_node y, int axis) {
  fgc_graph *graph = subject->graph;
  fgc_node angle = body_word(subject, FGC_BODY_ANGLE);
  fgc_node cosine = FGC_OPERATE(graph, COSINE, angle);
  fgc_node sine = FGC_OPERATE(graph, SINE, angle);
  fgc_node of_x = FGC_OPERATE(graph, MULTIPLY, x, axis == ALONG_X ? cosine : sine);
  fgc_node of_y = FGC_OPERATE(graph, MULTIPLY, y, axis == ALONG_X ? sine : cosine);
  return axis == ALONG_X ? FGC_OPERATE(graph, SUBTRACT, of_x, of_y)
                         : FGC_OPERATE(graph, ADD, of_x, of_y);
}

// Turning a vector back is turning it forward with its axes exchanged, before and after.
fgc_node fgc_turned_back(const fgc_subject *subject, fgc_node x, fgc_node y, int axis) {
  return turned(subject, y, x, axis == ALONG_X ? ALONG_Y : ALONG_X);
}

static fgc_node own_velocity(const fgc_subject *subject, int axis) {
  fgc_node x = body_word(subject, FGC_BODY_VELOCITY_X);
  fgc_node y = body_word(subject, FGC_BODY_VELOCITY_Y);
  return fgc_turned_back(subject, x, y, axis);
}

static fgc_node touching(const fgc_subject *subject, int mask) {
  int word = body_start(subject) + FGC_BODY_FLAGS;
  return fgc_source_node(subject->graph, FGC_OP_FLAGS, word << FGC_FLAG_MASK_BITS | mask);
}

static fgc_node impact(const fgc_subject *subject, int unused) {
  (void)unused;
  return fgc_word_node(subject->graph, subject->scene->layout.impacts + subject->thing.index);
}

static fgc_node coordinate(const fgc_subject *subject, fgc_point point, int axis) {
  return fgc_constant_node(subject->graph, axis == ALONG_X ? point.x : point.y);
}

static bool is_at_origin(const fgc_subject *subject) {
  return subject->thing.place.x == 0 && subject->thing.place.y == 0;
}

// From a body's origin to its point.
static fgc_node lever(const fgc_subject *subject, int axis) {
  fgc_node x = coordinate(subject, subject->thing.place, ALONG_X);
  fgc_node y = coordinate(subject, subject->thing.place, ALONG_Y);
  return turned(subject, x, y, axis);
}

static fgc_node point_position(const fgc_subject *subject, int axis) {
  if (subject->thing.index < 0) {
    return coordinate(subject, subject->thing.place, axis);
  }
  fgc_node origin = body_word(subject, FGC_BODY_X + axis);
  return is_at_origin(subject) ? origin
                               : FGC_OPERATE(subject->graph, ADD, origin, lever(subject, axis));
}

// v + ω × r. A body counts as the point at its origin.
static fgc_node velocity(const fgc_subject *subject, int axis) {
  if (subject->thing.index < 0) {
    return FGC_ZERO_NODE;
  }
  fgc_graph *graph = subject->graph;
  fgc_node origin = body_word(subject, FGC_BODY_VELOCITY_X + axis);
  if (is_at_origin(subject)) {
    return origin;
  }
  fgc_node spin = body_word(subject, FGC_BODY_SPIN);
  fgc_node across = lever(subject, axis == ALONG_X ? ALONG_Y : ALONG_X);
  fgc_node swing = FGC_OPERATE(graph, MULTIPLY, spin, across);
  return axis == ALONG_X ? FGC_OPERATE(graph, SUBTRACT, origin, swing)
                         : FGC_OPERATE(graph, ADD, origin, swing);
}

static fgc_node speed(const fgc_subject *subject, int unused) {
  (void)unused;
  fgc_node x = velocity(subject, ALONG_X);
  fgc_node y = velocity(subject, ALONG_Y);
  return FGC_OPERATE(subject->graph, HYPOT, x, y);
}

// The mean, by mass, of a reading at the centres of a body and of all that hangs from it.
static fgc_node mean_by_mass(const fgc_subject *subject,
                             fgc_node (*read)(const fgc_subject *point, int axis), int axis) {
  const fgc_scene *scene = subject->scene;
  fgc_graph *graph = subject->graph;
  if (!scene->mechanism) {
    return read(subject, axis);
  }
  fgc_node sum = FGC_ZERO_NODE;
  float mass = 0;
  for (int body = 0; body < scene->body_count; body++) {
    if (fgc_hangs_from(scene, body, subject->thing.index)) {
      fgc_point place = scene->mechanism->centres[body];
      fgc_subject centre = {scene, graph, {.kind = FGC_NAME_POINT, .index = body, .place = place}};
      fgc_node weight = fgc_constant_node(graph, scene->bodies[body].mass);
      fgc_node share = FGC_OPERATE(graph, MULTIPLY, weight, read(&centre, axis));
      sum = sum == FGC_ZERO_NODE ? share : FGC_OPERATE(graph, ADD, sum, share);
      mass += scene->bodies[body].mass;
    }
  }
  return FGC_OPERATE(graph, DIVIDE, sum, fgc_constant_node(graph, mass));
}

static fgc_node mass_position(const fgc_subject *subject, int axis) {
  return mean_by_mass(subject, point_position, axis);
}

static fgc_node mass_velocity(const fgc_subject *subject, int axis) {
  return mean_by_mass(subject, velocity, axis);
}

static fgc_node joint_word(const fgc_subject *subject, int word) {
  int start = subject->scene->layout.joints + subject->thing.index * FGC_JOINT_WORDS;
  return fgc_word_node(subject->graph, start + word);
}

static fgc_node motor_input(const fgc_subject *subject, int unused) {
  (void)unused;
  int channel = subject->scene->mechanism->joints[subject->thing.index].channel;
  return channel < 0 ? FGC_ZERO_NODE
                     : fgc_word_node(subject->graph, subject->scene->layout.action + channel);
}

// A pickup comes back somewhere else, so its place is in the row.
static fgc_node zone_position(const fgc_subject *subject, int axis) {
  const fgc_scene *scene = subject->scene;
  int index = subject->thing.index;
  if (index < scene->pickup_count && subject->thing.zone == &scene->pickups[index]) {
    int start = scene->layout.pickups + index * FGC_PICKUP_WORDS;
    return fgc_word_node(subject->graph, start + FGC_PICKUP_X + axis);
  }
  return coordinate(subject, subject->thing.zone->position, axis);
}

static fgc_node zone_radius(const fgc_subject *subject, int unused) {
  (void)unused;
  return fgc_constant_node(subject->graph, subject->thing.zone->radius);
}

// clang-format off
const fgc_property fgc_constants[] = {
  {"pi", pi, 0, .help = "3.14159…"},
  {"dt", frame_seconds, 0, .help = "The seconds in one frame."},
  {"t", seconds, FGC_HEADER_TICK, .help = "The seconds since the start."},
  {"gates", counter, FGC_HEADER_GATES, .help = "Gates passed so far."},
  {"pickups", counter, FGC_HEADER_PICKUPS, .help = "Pickups collected so far."},
  {"deliveries", counter, FGC_HEADER_DELIVERIES, .help = "Deliveries made so far."},
  {.name = NULL},
};

static const fgc_property body_properties[] = {
  {"x", body_word, FGC_BODY_X, .help = "Position, in metres."},
  {"y", body_word, FGC_BODY_Y, .help = "Position, in metres."},
  {"vx", velocity, ALONG_X, .help = "Velocity, in m/s."},
  {"vy", velocity, ALONG_Y, .help = "Velocity, in m/s."},
  {"angle", body_word, FGC_BODY_ANGLE, .help = "Heading, counterclockwise from the x axis, within ±π."},
  {"omega", body_word, FGC_BODY_SPIN, .help = "Spin, in rad/s."},
  {"speed", speed, 0, .help = "The size of its velocity."},
  {"forward", own_velocity, ALONG_X, .help = "Speed along its heading."},
  {"sideways", own_velocity, ALONG_Y, .help = "Speed to its left."},
  {"touching", touching, FGC_FLAG_TOUCHING_WALL | FGC_FLAG_TOUCHING_BODY,
   .sensed = true, .help = "1 if it touched anything in this frame."},
  {"touching_wall", touching, FGC_FLAG_TOUCHING_WALL, .sensed = true, .help = "1 if it touched a wall in this frame."},
  {"touching_body", touching, FGC_FLAG_TOUCHING_BODY, .sensed = true, .help = "1 if it touched a body in this frame."},
  {"impact", impact, 0, .sensed = true, .help = "The greatest closing speed of its contacts in this frame."},
  {"com_x", mass_position, ALONG_X, .help = "The centre of mass of it and all that hangs from it by joints."},
  {"com_y", mass_position, ALONG_Y, .help = "Likewise."},
  {"com_vx", mass_velocity, ALONG_X, .help = "That centre's velocity."},
  {"com_vy", mass_velocity, ALONG_Y, .help = "Likewise."},
  {.name = NULL},
};

static const fgc_property joint_properties[] = {
  {"q", joint_word, FGC_JOINT_Q, .help = "A hinge's angle, which is not wrapped, or a slider's travel."},
  {"v", joint_word, FGC_JOINT_V, .help = "The speed at which q changes."},
  {"u", motor_input, 0, .sensed = true, .help = "Its motor's input, as last played; 0 without a motor."},
  {.name = NULL},
};

static const fgc_property point_properties[] = {
  {"x", point_position, ALONG_X, .help = "Position, in metres."},
  {"y", point_position, ALONG_Y, .help = "Position, in metres."},
  {"vx", velocity, ALONG_X, .help = "Velocity, in m/s."},
  {"vy", velocity, ALONG_Y, .help = "Velocity, in m/s."},
  {"speed", speed, 0, .help = "The size of its velocity."},
  {.name = NULL},
};

static const fgc_property zone_properties[] = {
  {"x", zone_position, ALONG_X, .help = "Of its centre, in metres."},
  {"y", zone_position, ALONG_Y, .help = "Of its centre, in metres."},
  {"radius", zone_radius, 0, .help = "In metres."},
  {.name = NULL},
};
// clang-format on

const fgc_property *const fgc_properties[FGC_NAME_KINDS] = {
    [FGC_NAME_BODY] = body_properties,
    [FGC_NAME_JOINT] = joint_properties,
    [FGC_NAME_POINT] = point_properties,
    [FGC_NAME_ZONE] = zone_properties,
    [FGC_NAME_SENSOR] = (const fgc_property[]){{.name = NULL}}, // each has its own readings
};

const fgc_property *fgc_find_property(const fgc_property *list, const char *name) {
  while (list->name && strcmp(list->name, name) != 0) {
    list++;
  }
  return list->name ? list : NULL;
}
