// A car seen from above, as a single-track model: each axle is one tyre, which pushes against its
// slip and never harder than friction allows. docs/do/circuits.md derives it.
//
// Every force here is held as the change of the car's speed that it makes in one substep.
#include "base/lane_maths.h"
#include "plugins/actuator.h"

enum {
  THROTTLE,
  STEERING,
  BRAKE
};

enum {
  FRONT,
  REAR,
  AXLES
};

static const float gravity = 9.81F;           // m/s²
static const float steepest_steering = 0.78F; // rad, whatever multiplies the input
static const float reverse_gearing = 8;       // divides the top speed
// m/s: keeps a lifted or motionless tyre from dividing by zero.
static const float least_speed = 1e-12F;

typedef struct {
  float place;        // m ahead of the centre of mass
  float grip;         // the most force that it can give under its load at rest
  float transfer;     // the grip that it gains for each unit of forward force on the car
  float stiffness;    // force for each radian of a small slip angle
  float holding;      // the most force for each m/s of sliding that cannot overshoot
  float drive, brake; // its shares
  float steering;     // rad at full input
  float spin_gain;    // 1/m: spin for each unit of sideways force
} car_axle;

typedef struct {
  car_axle axles[AXLES];
  float engine, grip;  // the most force of each
  float top_speed;     // m/s
  float steering_fade; // s/m
} car_parameters;

static bool compile(fgc_actuator_setup *setup) {
  const fgc_settings *settings = setup->settings;
  car_parameters *car = setup->parameters;
  float weight = gravity * setup->substep;
  float friction = fgc_setting_number(settings, "tyre_friction");
  float wheelbase = fgc_setting_number(settings, "wheelbase");
  float front_weight = fgc_setting_number(settings, "front_weight");
  float front_drive = fgc_setting_number(settings, "front_drive");
  float front_brake = fgc_setting_number(settings, "front_brake");
  float transfer = friction * fgc_setting_number(settings, "mass_height") / wheelbase;
  car->engine = fgc_speed_gain(setup, setup->thrust);
  car->grip = friction * weight;
  car->top_speed = fgc_setting_number(settings, "top_speed");
  car->steering_fade = fgc_setting_number(settings, "steering_fade");
  car->axles[FRONT].steering = fgc_setting_number(settings, "steering_limit");
  for (int i = 0; i < AXLES; i++) {
    car_axle *axle = &car->axles[i];
    bool front = i == FRONT;
    float share = front ? front_weight : 1 - front_weight;
    axle->place = (front ? wheelbase : -wheelbase) * (1 - share);
    axle->grip = car->grip * share;
    axle->transfer = front ? -transfer : transfer;
    axle->stiffness =
        weight * share * fgc_setting_number(settings, front ? "front_stiffness" : "rear_stiffness");
    axle->drive = front ? front_drive : 1 - front_drive;
    axle->brake = front ? front_brake : 1 - front_brake;
    axle->spin_gain = axle->place * setup->mass / setup->inertia;
    // Half of what would stop it alone, since both axles push at once.
    axle->holding = 0.5F / (1 + axle->place * axle->spin_gain);
  }
  fgc_add_channel(setup, (fgc_channel){"throttle", -1, 1});
  fgc_add_channel(setup, (fgc_channel){"steering", -1, 1});
  fgc_add_channel(setup, (fgc_channel){"brake", 0, 1});
  return true;
}

// A tyre's force, from its velocity and the force asked of it along its wheel, in the wheel's
// frame.
FGC_INLINE lane_vector tyre_force(const car_axle *axle, lane_vector speed, lanes push, lanes grip) {
  lanes least = lanes_of(least_speed);
  lanes saturation = vector_length((lane_vector){speed.x * grip, speed.y * axle->stiffness});
  lanes resistance = grip * axle->stiffness / lanes_max(saturation, least);
  lane_vector force = {push, -speed.y * lanes_min(resistance, lanes_of(axle->holding))};
  return vector_scale(force, grip / lanes_max(vector_length(force), lanes_max(grip, least)));
}

static void drive_one(const car_parameters *car, const fgc_drive *vehicle) {
  fgc_motion *motion = vehicle->motion;
  const lanes *inputs = vehicle->inputs;
  lane_vector speed = vector_unrotate(motion->velocity, *vehicle->heading);
  lanes spin = motion->spin;
  lanes gearing = lanes_select(inputs[THROTTLE] < 0, lanes_of(reverse_gearing), lanes_of(1));
  lanes pace = speed.x * gearing / car->top_speed;
  lanes engine = inputs[THROTTLE] * car->engine * lanes_positive_part(1 - pace * pace);
  // The brake can stop the car and hold it against the engine, but not reverse it.
  lanes most_braking = inputs[BRAKE] * car->grip;
  lanes braking = lanes_clamp(speed.x + engine, -most_braking, most_braking);
  lanes surge = lanes_clamp(engine - braking, lanes_of(-car->grip), lanes_of(car->grip));
  lanes steering = inputs[STEERING] / (1 + lanes_abs(speed.x) * car->steering_fade);
  lanes steepest = lanes_of(steepest_steering);
#pragma GCC unroll 1
  for (const car_axle *axle = car->axles; axle < car->axles + AXLES; axle++) {
    lanes angle = lanes_clamp(steering * axle->steering, -steepest, steepest);
    lane_vector wheel = lanes_direction_near_zero(angle);
    lane_vector hub = {speed.x, speed.y + spin * axle->place};
    lanes grip = lanes_clamp(axle->grip + surge * axle->transfer, lanes_of(0), lanes_of(car->grip));
    lanes push = engine * axle->drive - braking * axle->brake;
    lane_vector force = tyre_force(axle, vector_unrotate(hub, wheel), push, grip);
    force = vector_rotate(force, wheel);
    fgc_accelerate(vehicle, force);
    motion->spin += force.y * axle->spin_gain;
  }
}

static void drive(const void *parameters, const fgc_drive *drives, int count) {
  for (int i = 0; i < count; i++) {
    drive_one(parameters, &drives[i]);
  }
}

static const fgc_field fields[] = {
    FGC_NUMBER("wheelbase", 2.5, 0.01, 100, "m", "Between the axles."),
    FGC_NUMBER("steering_limit", 0.6, 0.01, 0.78, "rad", "The wheels' angle at full steering."),
    FGC_NUMBER("steering_fade", 0, 0, 10, "s/m", "Divides that angle by 1 + this × speed."),
    FGC_NUMBER("tyre_friction", 1, 0.01, 10, NULL, "The most that the tyres can give, in g."),
    FGC_NUMBER("front_stiffness", 8, 0.1, 100, "1/rad",
               "Cornering stiffness, over the axle's load."),
    FGC_NUMBER("rear_stiffness", 16, 0.1, 100, "1/rad",
               "Likewise. If greater, the car understeers."),
    FGC_NUMBER("front_weight", 0.5, 0.05, 0.95, NULL, "The front axle's share of the weight."),
    FGC_NUMBER("front_drive", 0.4, 0, 1, NULL, "Its share of the thrust."),
    FGC_NUMBER("front_brake", 0.8, 0, 1, NULL, "Its share of the braking."),
    FGC_NUMBER("mass_height", 0.3, 0, 100, "m", "Of the centre of mass. It shifts the load."),
    FGC_NUMBER("top_speed", 60, 0.1, 1000, "m/s", "Where the thrust has faded to nothing."),
    FGC_FIELDS_END,
};

const fgc_actuator fgc_car_actuator = {
    .kind = "car",
    .help = "Drives, steers and brakes on tyres that can slide.",
    .fields = fields,
    .parameter_bytes = sizeof(car_parameters),
    .compile = compile,
    .drive = drive,
};
