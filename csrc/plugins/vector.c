// Forward thrust and an independent torque, as on a rocket.
#include "plugins/actuator.h"

enum {
  THRUST,
  TORQUE
};

// What a full input adds in one substep.
typedef struct {
  float speed, spin;
} vector_gains;

static bool compile(fgc_actuator_setup *setup) {
  vector_gains *gains = setup->parameters;
  gains->speed = fgc_speed_gain(setup, setup->thrust);
  gains->spin = fgc_spin_gain(setup, setup->torque);
  fgc_add_channel(setup, (fgc_channel){"thrust", 0, 1});
  fgc_add_channel(setup, (fgc_channel){"torque", -1, 1});
  return true;
}

static void prepare(const void *parameters, lanes *inputs) {
  const vector_gains *gains = parameters;
  inputs[THRUST] *= gains->speed;
  inputs[TORQUE] *= gains->spin;
}

static void drive(const void *parameters, const fgc_drive *drives, int count) {
  (void)parameters;
  for (const fgc_drive *vehicle = drives; vehicle < drives + count; vehicle++) {
    fgc_motion *motion = vehicle->motion;
    motion->velocity = vector_advance(motion->velocity, *vehicle->heading, vehicle->inputs[THRUST]);
    motion->spin += vehicle->inputs[TORQUE];
  }
}

static const fgc_field fields[] = {FGC_FIELDS_END};

const fgc_actuator fgc_vector_actuator = {
    .kind = "vector",
    .help = "Pushes forward and turns, like a rocket. It has no reverse.",
    .fields = fields,
    .parameter_bytes = sizeof(vector_gains),
    .compile = compile,
    .prepare = prepare,
    .drive = drive,
};
