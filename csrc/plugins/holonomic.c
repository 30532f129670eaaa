// Force in any direction and an independent torque, as on a drone.
#include "plugins/actuator.h"

enum {
  FORWARD,
  LEFT,
  TORQUE
};

// What a full input adds in one substep.
typedef struct {
  float speed, spin;
} holonomic_gains;

static bool compile(fgc_actuator_setup *setup) {
  holonomic_gains *gains = setup->parameters;
  gains->speed = fgc_speed_gain(setup, setup->thrust);
  gains->spin = fgc_spin_gain(setup, setup->torque);
  fgc_add_channel(setup, (fgc_channel){"force_x", -1, 1});
  fgc_add_channel(setup, (fgc_channel){"force_y", -1, 1});
  fgc_add_channel(setup, (fgc_channel){"torque", -1, 1});
  return true;
}

static void prepare(const void *parameters, lanes *inputs) {
  const holonomic_gains *gains = parameters;
  inputs[FORWARD] *= gains->speed;
  inputs[LEFT] *= gains->speed;
  inputs[TORQUE] *= gains->spin;
}

static void drive(const void *parameters, const fgc_drive *drives, int count) {
  (void)parameters;
  for (const fgc_drive *vehicle = drives; vehicle < drives + count; vehicle++) {
    fgc_accelerate(vehicle, (lane_vector){vehicle->inputs[FORWARD], vehicle->inputs[LEFT]});
    vehicle->motion->spin += vehicle->inputs[TORQUE];
  }
}

static const fgc_field fields[] = {FGC_FIELDS_END};

const fgc_actuator fgc_holonomic_actuator = {
    .kind = "holonomic",
    .help = "Pushes along both of the body's own axes and turns, like a drone.",
    .fields = fields,
    .parameter_bytes = sizeof(holonomic_gains),
    .compile = compile,
    .prepare = prepare,
    .drive = drive,
};
