// The actuator contract: how a vehicle's action becomes motion. The built-in actuators use it too.
//
// An actuator works on lanes, each a different world, from several threads at once. It must be
// deterministic, keep everything that changes in its state words, and allocate nothing.
#ifndef FGC_PLUGINS_ACTUATOR_H
#define FGC_PLUGINS_ACTUATOR_H

#include "plugins/field.h"
#include "plugins/motion.h"
#include "plugins/settings.h"

enum {
  FGC_MAX_ACTUATOR_CHANNELS = 64,
  FGC_MAX_ACTUATOR_STATE = 256,
  FGC_CHANNEL_NAME_BYTES = 48
};

typedef struct {
  char name[FGC_CHANNEL_NAME_BYTES];
  float low, high; // finite, with low < high; the scene's action multipliers then scale them
} fgc_channel;

// What a channel is for. Driving keys, drawings and planners go by this, and never by its name.
typedef enum {
  FGC_ROLE_BY_NAME, // the role that is customary for its name, if there is one
  FGC_ROLE_OTHER,
  FGC_ROLE_THROTTLE, // the main engine: "thrust" or "throttle"
  FGC_ROLE_FORWARD,  // one axis of a drive that has no main direction: "force_x"
  FGC_ROLE_SIDEWAYS, // its other axis, to the left: "force_y"
  FGC_ROLE_TURN,     // to the left: "torque" or "steering"
  FGC_ROLE_BRAKE,    // "brake"
  FGC_ROLE_THRUSTER, // one of several engines, in any direction
} fgc_role;

typedef struct {
  fgc_role role;
  float rest; // its value when nobody drives it; moved into the bounds
} fgc_channel_use;

// One vehicle's actuator while its scene compiles.
typedef struct {
  // Given.
  const fgc_settings *settings; // the scene's "actuator" object, checked against `fields`
  float mass;                   // kg
  float inertia;                // kg·m²
  float thrust;                 // N
  float torque;                 // N·m
  float substep;                // s
  // To fill in. All start zeroed.
  void *parameters; // `parameter_bytes` of immutable data
  fgc_channel channels[FGC_MAX_ACTUATOR_CHANNELS];
  int channel_count;
  float initial_state[FGC_MAX_ACTUATOR_STATE];
  int state_count;
  fgc_channel_use uses[FGC_MAX_ACTUATOR_CHANNELS]; // optional
} fgc_actuator_setup;

// One vehicle in one vector of worlds.
typedef struct {
  fgc_motion *motion;         // change only the velocity and the spin
  const lane_vector *heading; // unit, forward
  const lanes *inputs;        // [channel_count], clamped, as `prepare` left them
  lanes *state;               // [state_count], part of the row
} fgc_drive;

typedef struct {
  const char *kind;
  const char *help;
  const fgc_field *fields; // its settings, besides "kind" and "action_multipliers"
  size_t parameter_bytes;
  // Returns false after fgc_setting_refuse.
  bool (*compile)(fgc_actuator_setup *setup);
  // Optional. Rewrites a new action's inputs in place, to do once what every substep would repeat.
  void (*prepare)(const void *parameters, lanes *inputs);
  // Applies one substep's force and torque to each of `count` drives.
  void (*drive)(const void *parameters, const fgc_drive *drives, int count);
} fgc_actuator;

extern const fgc_actuator fgc_vector_actuator;
extern const fgc_actuator fgc_kart_actuator;
extern const fgc_actuator fgc_holonomic_actuator;
extern const fgc_actuator fgc_thrusters_actuator;
extern const fgc_actuator fgc_formula_actuator;
extern const fgc_actuator fgc_no_actuator;

static inline void fgc_add_channel(fgc_actuator_setup *setup, fgc_channel channel) {
  if (setup->channel_count < FGC_MAX_ACTUATOR_CHANNELS) {
    setup->channels[setup->channel_count] = channel;
  }
  // Counted even past the limit, so that the compiler can refuse the actuator.
  setup->channel_count++;
}

// The change of speed that a force in newtons makes in one substep, and of spin for a torque.
static inline float fgc_speed_gain(const fgc_actuator_setup *setup, float force) {
  return force * setup->substep / setup->mass;
}

static inline float fgc_spin_gain(const fgc_actuator_setup *setup, float torque) {
  return torque * setup->substep / setup->inertia;
}

// Changes the velocity by a vector in the vehicle's own frame: x forward, y to its left.
FGC_INLINE void fgc_accelerate(const fgc_drive *drive, lane_vector change) {
  fgc_motion *motion = drive->motion;
  motion->velocity = vector_add(motion->velocity, vector_rotate(change, *drive->heading));
}

#endif
