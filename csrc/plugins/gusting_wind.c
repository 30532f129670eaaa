// A wind that drags every body along, with random gusts: a world extension with state words,
// random numbers and observations.
#include "plugins/extension.h"

typedef struct {
  fgc_point mean; // m/s
  float memory;   // the share of a gust that survives one frame
  float kick;     // m/s: the width of the uniform noise added each frame
  float pull;     // the share of a body's speed relative to the air that one frame removes
} wind;

enum {
  GUST_X,
  GUST_Y,
  AXES
};

// Observations divide velocities by this, in m/s, as the engine's own do.
static const float SPEED_SCALE = 20;

static const fgc_field fields[] = {
    FGC_POINT("velocity", 0, 0, 100, "m/s", "The mean wind."),
    FGC_NUMBER("gust", 2, 0, 100, "m/s", "Standard deviation of the gusts along each axis."),
    FGC_NUMBER("gust_seconds", 1.5, 0.01, 1000, "s", "How long a gust lasts."),
    FGC_NUMBER("coupling", 0.5, 0, 100, "1/s", "Rate at which bodies take on the wind's velocity."),
    FGC_FIELDS_END,
};

// A gust follows g' = memory g + kick (u - 1/2), with u uniform. That settles at a variance of
// kick² / 12 / (1 - memory²), which fixes the kick.
static bool compile(fgc_extension_setup *setup) {
  const fgc_settings *settings = setup->settings;
  double seconds = setup->frame_seconds;
  double memory = fgc_exp(-seconds / fgc_setting_number(settings, "gust_seconds"));
  *(wind *)setup->parameters = (wind){
      .mean = fgc_setting_point(settings, "velocity"),
      .memory = (float)memory,
      .kick = fgc_setting_number(settings, "gust") * fgc_sqrt((float)(12 * (1 - memory * memory))),
      .pull = (float)(1 - fgc_exp(-seconds * fgc_setting_number(settings, "coupling"))),
  };
  setup->state_count = AXES;
  setup->observation_count = AXES;
  return true;
}

static lane_vector air_velocity(const wind *self, const fgc_world_view *world) {
  return (lane_vector){self->mean.x + world->state[GUST_X], self->mean.y + world->state[GUST_Y]};
}

static void step(const void *parameters, fgc_world_view *world) {
  const wind *self = parameters;
  for (int axis = 0; axis < AXES; axis++) {
    lanes noise = fgc_draw_uniform(world) - 0.5F;
    world->state[axis] = world->state[axis] * self->memory + noise * self->kick;
  }
  lane_vector air = air_velocity(self, world);
  for (int i = 0; i < world->body_count; i++) {
    lane_vector *velocity = &world->bodies[i].velocity;
    *velocity = vector_advance(*velocity, vector_subtract(air, *velocity), lanes_of(self->pull));
  }
}

static void observe(const void *parameters, const fgc_world_view *world, lanes *values) {
  lane_vector air = air_velocity(parameters, world);
  values[0] = air.x / SPEED_SCALE;
  values[1] = air.y / SPEED_SCALE;
}

const fgc_extension fgc_gusting_wind_extension = {
    .kind = "gusting_wind",
    .help = "A seeded, gusting wind that drags every body along. It adds its velocity over 20 m/s "
            "to the observation.",
    .fields = fields,
    .parameter_bytes = sizeof(wind),
    .compile = compile,
    .step = step,
    .observe = observe,
};
