// A vector drive whose motor takes time to spool up and down: an actuator with a state word.
#include "plugins/actuator.h"

typedef struct {
  float response;   // the share of the gap to the commanded power that one substep closes
  float speed_gain; // m/s per substep at full power
  float spin_gain;  // rad/s per substep at full torque
} motor;

enum {
  THRUST,
  TORQUE
};
enum {
  POWER,
  STATE_COUNT
};

// Power decays towards zero without reaching it, and subnormal floats are slow.
static const float LEAST_POWER = 1e-9F;

static const fgc_field fields[] = {
    FGC_NUMBER("lag", 0.25, 0.001, 100, "s", "Time to close 63% of a change in commanded thrust."),
    FGC_NUMBER("initial_power", 0, 0, 1, NULL, "Share of full thrust at the start."),
    FGC_FIELDS_END,
};

static bool compile(fgc_actuator_setup *setup) {
  double lag = fgc_setting_number(setup->settings, "lag");
  *(motor *)setup->parameters = (motor){
      .response = (float)(1 - fgc_exp(-setup->substep / lag)),
      .speed_gain = fgc_speed_gain(setup, setup->thrust),
      .spin_gain = fgc_spin_gain(setup, setup->torque),
  };
  fgc_add_channel(setup, (fgc_channel){"thrust", 0, 1});
  fgc_add_channel(setup, (fgc_channel){"torque", -1, 1});
  setup->initial_state[POWER] = fgc_setting_number(setup->settings, "initial_power");
  setup->state_count = STATE_COUNT;
  return true;
}

static void drive(const void *parameters, const fgc_drive *drives, int count) {
  const motor *self = parameters;
  for (const fgc_drive *vehicle = drives; vehicle < drives + count; vehicle++) {
    lanes power = vehicle->state[POWER];
    power += (vehicle->inputs[THRUST] - power) * self->response;
    power = lanes_where(power > LEAST_POWER, power);
    vehicle->state[POWER] = power;
    fgc_accelerate(vehicle, (lane_vector){power * self->speed_gain, lanes_of(0)});
    vehicle->motion->spin += vehicle->inputs[TORQUE] * self->spin_gain;
  }
}

const fgc_actuator fgc_lagged_motor_actuator = {
    .kind = "lagged_motor",
    .help = "Like vector, but thrust follows its channel with a first-order lag.",
    .fields = fields,
    .parameter_bytes = sizeof(motor),
    .compile = compile,
    .drive = drive,
};
