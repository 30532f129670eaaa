// The examples of docs/do/extending.md, word for word, and what they should do.
#include <string.h>

#include "check.h"
#include "fgc.h"
#include "plugins/registry.h"

typedef struct {
  float speed_gain; // m/s per substep at full thrust
  float burn;       // share of the tank per substep at full thrust
} booster;

static const fgc_field booster_fields[] = {
    FGC_NUMBER("burn_seconds", 2, 0.1, 1000, "s", "How long the tank lasts at full thrust."),
    FGC_FIELDS_END,
};

static bool compile_booster(fgc_actuator_setup *setup) {
  booster *self = setup->parameters;
  self->speed_gain = fgc_speed_gain(setup, setup->thrust);
  self->burn = setup->substep / fgc_setting_number(setup->settings, "burn_seconds");
  fgc_add_channel(setup, (fgc_channel){"thrust", 0, 1});
  setup->initial_state[0] = 1; // a full tank
  setup->state_count = 1;
  return true;
}

static void drive_booster(const void *parameters, const fgc_drive *drives, int count) {
  const booster *self = parameters;
  for (int i = 0; i < count; i++) {
    lanes *fuel = &drives[i].state[0];
    lanes power = lanes_where(*fuel > 0, drives[i].inputs[0]);
    *fuel -= power * self->burn;
    fgc_accelerate(&drives[i], (lane_vector){power * self->speed_gain, lanes_of(0)});
  }
}

const fgc_actuator fgc_booster_actuator = {
    .kind = "booster",
    .help = "Pushes forward until its tank is empty.",
    .fields = booster_fields,
    .parameter_bytes = sizeof(booster),
    .compile = compile_booster,
    .drive = drive_booster,
};

static const fgc_field record_fields[] = {
    FGC_INTEGER("body", 0, 0, 4095, "The body whose speed is measured."),
    FGC_FIELDS_END,
};

static bool compile_record(fgc_extension_setup *setup) {
  int *body = setup->parameters;
  *body = fgc_setting_integer(setup->settings, "body");
  setup->state_count = 1; // the best speed so far
  setup->observation_count = 1;
  return *body < setup->body_count ||
         fgc_setting_refuse(setup->settings, "body", "it must be the index of a body");
}

static void step_record(const void *parameters, fgc_world_view *world) {
  const int *body = parameters;
  lanes best = lanes_max(world->state[0], vector_length(world->bodies[*body].velocity));
  world->reward = best - world->state[0];
  world->state[0] = best;
}

static void observe_record(const void *parameters, const fgc_world_view *world, lanes *values) {
  (void)parameters;
  values[0] = world->state[0] / 20;
}

const fgc_extension fgc_speed_record_extension = {
    .kind = "speed_record",
    .help = "Pays for each m/s by which a body beats its best speed.",
    .fields = record_fields,
    .parameter_bytes = sizeof(int),
    .compile = compile_record,
    .step = step_record,
    .observe = observe_record,
};

static bool register_plugins(void) {
  return fgc_register_actuator(&fgc_booster_actuator) &&
         fgc_register_extension(&fgc_speed_record_extension);
}

static fgc_scene *compile(const char *text) {
  return fgc_scene_create(text, strlen(text));
}

static void the_booster_burns_out_and_sets_a_record(void) {
  fgc_scene *scene =
      compile("{\"rewards\": {\"distance_squared\": 0},"
              "\"extensions\": [{\"kind\": \"speed_record\"}],"
              "\"bodies\": [{\"position\": [5, 5], \"controlled\": true, \"drag\": 0,"
              "\"actuator\": {\"kind\": \"booster\", \"burn_seconds\": 0.5}}]}");
  REQUIRE(scene);
  fgc_engine *engine = fgc_engine_create(scene, 2, 1, 7);
  REQUIRE(engine && fgc_observation_size(engine) == 9);
  REQUIRE(fgc_step(engine, (float[]){1, 0.25F}, 60, NULL));

  // 12 m/s² for half a second, and 3 m/s² for the whole second.
  const float *rewards = fgc_outcomes(engine);
  CHECK_NEAR(rewards[0], 6, 0.06);
  CHECK_NEAR(rewards[1], 3, 0.001);
  float observations[2][9];
  fgc_observe(engine, observations[0]);
  CHECK_NEAR(observations[1][8], 3.0 / 20, 1e-4);

  // A copy of the first world inherits its empty tank.
  REQUIRE(fgc_gather(engine, (int32_t[]){1, 0}));
  REQUIRE(fgc_step(engine, (float[]){1, 1}, 6, NULL));
  CHECK_NEAR(rewards[0], 1.2, 0.001);
  CHECK(rewards[1] == 0);
  fgc_engine_destroy(engine);
  fgc_scene_release(scene);
}

static void their_fields_are_checked_and_published(void) {
  CHECK(!compile("{\"bodies\": [{\"position\": [5, 5]}],"
                 "\"extensions\": [{\"kind\": \"speed_record\", \"body\": 1}]}"));
  CHECK(strcmp(fgc_last_error(), "extensions[0].body is 1; it must be the index of a body") == 0);
  char *table = fgc_field_table();
  CHECK(strstr(table, "\"burn_seconds\"") && strstr(table, "\"speed_record\""));
  fgc_release(table);
}

int main(void) {
  REQUIRE(register_plugins());
  RUN(the_booster_burns_out_and_sets_a_record);
  RUN(their_fields_are_checked_and_published);
  return check_summary();
}
