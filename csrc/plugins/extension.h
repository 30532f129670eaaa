// The world-extension contract: a rule, a counter or a sensor that runs after every frame.
//
// An extension works on lanes, each a different world, from several threads at once. It must be
// deterministic, keep everything that changes in its state words, and allocate nothing. A world in
// which it leaves a non-finite value dies.
#ifndef FGC_PLUGINS_EXTENSION_H
#define FGC_PLUGINS_EXTENSION_H

#include "plugins/field.h"
#include "plugins/motion.h"
#include "plugins/settings.h"

enum {
  FGC_MAX_EXTENSION_STATE = 4096,
  FGC_MAX_EXTENSION_OBSERVATIONS = 4096
};

// One entry of "extensions" while its scene compiles.
typedef struct {
  // Given.
  const fgc_settings *settings; // the entry, checked against `fields`
  float frame_seconds;
  int body_count;
  // To fill in. All start zeroed.
  void *parameters;     // `parameter_bytes` of immutable data
  float *initial_state; // room for FGC_MAX_EXTENSION_STATE
  int state_count;
  int observation_count;
} fgc_extension_setup;

// One vector of worlds. `observe` must change nothing, and gets no action, random state or reward.
typedef struct {
  fgc_motion *bodies; // [body_count]; change only velocities and spins
  int body_count;
  const int *vehicles; // [vehicle_count] body indices
  int vehicle_count;
  const lanes *action; // the joint action, clamped
  lane_ints tick;      // frames completed before this one
  lanes *state;        // [state_count], part of the row
  lane_bits *random;   // for fgc_draw_uniform
  lanes reward;        // starts at zero; set it to pay for this frame
} fgc_world_view;

typedef struct {
  const char *kind;
  const char *help;
  const fgc_field *fields; // its settings, besides "kind"
  size_t parameter_bytes;
  // Returns false after fgc_setting_refuse.
  bool (*compile)(fgc_extension_setup *setup);
  // Both are optional. `observe` writes `observation_count` values.
  void (*step)(const void *parameters, fgc_world_view *world);
  void (*observe)(const void *parameters, const fgc_world_view *world, lanes *values);
} fgc_extension;

// The next number in [0, 1) from each world's own generator.
lanes fgc_draw_uniform(fgc_world_view *world);

#endif
