// A car seen from above: an engine, a brake, tyres that resist sliding, and steering that asks for
// a yaw rate in proportion to forward speed.
#include "base/lane_maths.h"
#include "plugins/actuator.h"

// `prepare` turns the inputs into a speed gained, a path curvature and a most speed lost.
enum {
  THROTTLE,
  STEERING,
  BRAKE
};

// rad: short of a quarter turn, where the tangent has no bound.
static const float steepest_steering = 1.4F;

typedef struct {
  float engine_gain, brake_gain; // m/s in one substep, at full input
  float steering_limit;
  float wheelbase;
  float grip_share; // of the sideways speed, removed in one substep
  float yaw_share;  // of the error in yaw rate, likewise
} kart_parameters;

static float share_per_substep(const fgc_actuator_setup *setup, const char *rate) {
  return (float)(1 - fgc_exp(-(double)fgc_setting_number(setup->settings, rate) * setup->substep));
}

static bool compile(fgc_actuator_setup *setup) {
  kart_parameters *kart = setup->parameters;
  kart->engine_gain = fgc_speed_gain(setup, setup->thrust);
  kart->brake_gain = fgc_setting_number(setup->settings, "brake_deceleration") * setup->substep;
  kart->steering_limit = fgc_setting_number(setup->settings, "steering_limit");
  kart->wheelbase = fgc_setting_number(setup->settings, "wheelbase");
  kart->grip_share = share_per_substep(setup, "lateral_grip");
  kart->yaw_share = share_per_substep(setup, "yaw_response");
  fgc_add_channel(setup, (fgc_channel){"throttle", -1, 1});
  fgc_add_channel(setup, (fgc_channel){"steering", -1, 1});
  fgc_add_channel(setup, (fgc_channel){"brake", 0, 1});
  return true;
}

static void prepare(const void *parameters, lanes *inputs) {
  const kart_parameters *kart = parameters;
  lanes steepest = lanes_of(steepest_steering);
  lanes angle = lanes_clamp(inputs[STEERING] * kart->steering_limit, -steepest, steepest);
  lane_vector wheels = lanes_direction(angle);
  inputs[THROTTLE] *= kart->engine_gain;
  inputs[STEERING] = wheels.y / (wheels.x * kart->wheelbase);
  inputs[BRAKE] *= kart->brake_gain;
}

static void drive(const void *parameters, const fgc_drive *drives, int count) {
  const kart_parameters *kart = parameters;
  lanes slip_change = lanes_of(-kart->grip_share);
  lanes yaw_share = lanes_of(kart->yaw_share);
  for (const fgc_drive *vehicle = drives; vehicle < drives + count; vehicle++) {
    fgc_motion *motion = vehicle->motion;
    const lanes *inputs = vehicle->inputs;
    lane_vector speed = vector_unrotate(motion->velocity, *vehicle->heading);
    // The brake can stop the kart, but not reverse it.
    lanes braking = lanes_clamp(speed.x, -inputs[BRAKE], inputs[BRAKE]);
    fgc_accelerate(vehicle, (lane_vector){inputs[THROTTLE] - braking, speed.y * slip_change});
    motion->spin += (speed.x * inputs[STEERING] - motion->spin) * yaw_share;
  }
}

static const fgc_field fields[] = {
    FGC_NUMBER("wheelbase", 1, 0.01, 100, "m", "A longer wheelbase makes wider turns."),
    FGC_NUMBER("steering_limit", 0.55, 0.01, 1.4, "rad", "The wheels' angle at full steering."),
    FGC_NUMBER("lateral_grip", 12, 0, 100, "1/s", "How quickly a sideways slide dies away."),
    FGC_NUMBER("yaw_response", 12, 0, 100, "1/s", "How quickly the kart follows its steering."),
    FGC_NUMBER("brake_deceleration", 16, 0, 1000, "m/s²", "Slowing at full brake."),
    FGC_FIELDS_END,
};

const fgc_actuator fgc_kart_actuator = {
    .kind = "kart",
    .help = "Drives, steers and brakes, like a car. It turns only while it rolls.",
    .fields = fields,
    .parameter_bytes = sizeof(kart_parameters),
    .compile = compile,
    .prepare = prepare,
    .drive = drive,
};
