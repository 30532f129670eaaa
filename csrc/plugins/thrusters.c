// Independent thrusters, each fixed to a point of the body.
#include <stdio.h>

#include "plugins/actuator.h"

enum {
  MOST_THRUSTERS = 32
};

// What a full input adds in one substep, in the body's frame.
typedef struct {
  fgc_point speed;
  float spin;
} thruster_gains;

typedef struct {
  int count;
  thruster_gains thrusters[MOST_THRUSTERS];
} thruster_set;

static bool add_thruster(fgc_actuator_setup *setup, const fgc_settings *settings) {
  fgc_point direction = fgc_setting_point(settings, "direction");
  double length =
      __builtin_sqrt((double)direction.x * direction.x + (double)direction.y * direction.y);
  if (length == 0) {
    return fgc_setting_refuse(settings, "direction", "it must not be zero");
  }
  fgc_point unit = {(float)(direction.x / length), (float)(direction.y / length)};
  float force = fgc_setting_number(settings, "force");
  float torque = force * fgc_point_cross(fgc_setting_point(settings, "position"), unit);

  thruster_set *set = setup->parameters;
  fgc_channel channel = {.low = fgc_setting_flag(settings, "reversible") ? -1.0F : 0.0F, .high = 1};
  (void)snprintf(channel.name, sizeof channel.name, "thruster_%d", set->count);
  setup->uses[set->count].role = FGC_ROLE_THRUSTER;
  fgc_add_channel(setup, channel);
  set->thrusters[set->count++] = (thruster_gains){
      fgc_point_scale(unit, fgc_speed_gain(setup, force)), fgc_spin_gain(setup, torque)};
  return true;
}

static bool compile(fgc_actuator_setup *setup) {
  int count = fgc_setting_count(setup->settings, "thrusters");
  for (int i = 0; i < count; i++) {
    if (!add_thruster(setup, fgc_setting_item(setup->settings, "thrusters", i))) {
      return false;
    }
  }
  return true;
}

static void drive(const void *parameters, const fgc_drive *drives, int count) {
  const thruster_set *set = parameters;
  for (const fgc_drive *vehicle = drives; vehicle < drives + count; vehicle++) {
    lane_vector speed = vector_of((fgc_point){0, 0});
    lanes spin = lanes_of(0);
    for (int i = 0; i < set->count; i++) {
      speed = vector_advance(speed, vector_of(set->thrusters[i].speed), vehicle->inputs[i]);
      spin += vehicle->inputs[i] * set->thrusters[i].spin;
    }
    fgc_accelerate(vehicle, speed);
    vehicle->motion->spin += spin;
  }
}

static const fgc_field thruster_fields[] = {
    FGC_POINT("position", 0, 0, 100000, "m", "Where it is mounted, in the body's frame."),
    FGC_POINT("direction", 1, 0, 100000, NULL, "Which way it pushes. The length does not matter."),
    FGC_NUMBER("force", 1, 0, 100000, "N", "Its force at full input."),
    FGC_FLAG("reversible", false, "Lets a negative input push the other way."),
    FGC_FIELDS_END,
};

static const fgc_field fields[] = {
    FGC_OBJECTS("thrusters", thruster_fields, 1, MOST_THRUSTERS, "Each has a channel of its own."),
    FGC_FIELDS_END,
};

const fgc_actuator fgc_thrusters_actuator = {
    .kind = "thrusters",
    .help = "Separate thrusters, which turn the body when they push off centre.",
    .fields = fields,
    .parameter_bytes = sizeof(thruster_set),
    .compile = compile,
    .drive = drive,
};
