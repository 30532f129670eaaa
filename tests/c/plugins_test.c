// The compiler and the engine hold plugins to their contracts.
#include <string.h>

#include "base/text.h"
#include "check.h"
#include "fgc.h"
#include "plugins/registry.h"
#include "scene/layout.h"

// Both plugins declare whatever the scene tells them to.
static const fgc_field fields[] = {
    FGC_INTEGER("channels", 1, 0, 100, "Channels to declare."),
    FGC_NUMBER("high", 1, -1, 3e38, NULL, "Their upper bound."),
    FGC_INTEGER("states", 1, 0, 5000, "State words to declare."),
    FGC_INTEGER("observations", 0, 0, 5000, "Observations to declare."),
    FGC_FIELDS_END,
};

static bool compile_actuator(fgc_actuator_setup *setup) {
  for (int i = 0; i < fgc_setting_integer(setup->settings, "channels"); i++) {
    fgc_add_channel(setup, (fgc_channel){"input", 0, fgc_setting_number(setup->settings, "high")});
  }
  setup->state_count = fgc_setting_integer(setup->settings, "states");
  return true;
}

static void drive(const void *parameters, const fgc_drive *drives, int count) {
  (void)parameters;
  for (int i = 0; i < count; i++) {
    drives[i].state[0] = drives[i].inputs[0];
  }
}

static bool compile_extension(fgc_extension_setup *setup) {
  setup->state_count = fgc_setting_integer(setup->settings, "states");
  setup->observation_count = fgc_setting_integer(setup->settings, "observations");
  return true;
}

// An action of zero makes the state infinite.
static void step(const void *parameters, fgc_world_view *world) {
  (void)parameters;
  world->state[0] = 1 / world->action[0];
}

static void observe(const void *parameters, const fgc_world_view *world, lanes *values) {
  (void)parameters;
  values[0] = world->state[0];
}

static const fgc_actuator probe = {
    .kind = "probe", .fields = fields, .compile = compile_actuator, .drive = drive};
static const fgc_extension divider = {.kind = "divider",
                                      .fields = fields,
                                      .compile = compile_extension,
                                      .step = step,
                                      .observe = observe};

static fgc_scene *compile(int vehicles, const char *actuator, int extensions,
                          const char *extension) {
  fgc_text text = {0};
  fgc_text_format(&text, "{\"bodies\": [");
  for (int i = 0; i < vehicles; i++) {
    fgc_text_format(&text, "%s{\"position\": [9, 9], \"controlled\": true,", i ? "," : "");
    fgc_text_format(&text, "\"actuator\": {%s \"kind\": \"probe\"}}", actuator);
  }
  fgc_text_format(&text, "], \"extensions\": [");
  for (int i = 0; i < extensions; i++) {
    fgc_text_format(&text, "%s{%s \"kind\": \"divider\"}", i ? "," : "", extension);
  }
  fgc_text_format(&text, "]}");
  char *json = fgc_text_finish(&text);
  fgc_scene *scene = fgc_scene_create(json, strlen(json));
  fgc_release(json);
  return scene;
}

static bool accepted(fgc_scene *scene) {
  fgc_scene_release(scene);
  return scene != NULL;
}

static bool refused(fgc_scene *scene, const char *code) {
  return !accepted(scene) && strcmp(fgc_last_error_code(), code) == 0;
}

static void registration_refuses_incomplete_and_repeated_plugins(void) {
  CHECK(!fgc_register_actuator(&(fgc_actuator){.kind = "idle", .compile = compile_actuator}));
  CHECK(!fgc_register_extension(&(fgc_extension){.compile = compile_extension}));
  CHECK(!fgc_register_actuator(&fgc_kart_actuator));
  CHECK(!fgc_register_extension(&divider));
  CHECK(!fgc_find_actuator("idle"));
}

static void each_plugin_has_its_limits(void) {
  CHECK(accepted(compile(1, "\"channels\": 64, \"states\": 256,", 0, "")));
  CHECK(refused(compile(1, "\"channels\": 0,", 0, ""), "bad_plugin"));
  CHECK(refused(compile(1, "\"channels\": 65,", 0, ""), "bad_plugin"));
  CHECK(refused(compile(1, "\"states\": 257,", 0, ""), "bad_plugin"));
  CHECK(refused(compile(1, "\"high\": 0,", 0, ""), "bad_plugin"));
  CHECK(refused(compile(1, "\"high\": 3e38,", 0, ""), "bad_plugin"));
  CHECK(refused(compile(1, "", 1, "\"states\": 4097,"), "bad_plugin"));
  CHECK(refused(compile(1, "", 1, "\"observations\": 4097,"), "bad_plugin"));
}

static void all_plugins_together_have_limits(void) {
  CHECK(accepted(compile(128, "\"channels\": 64,", 0, "")));
  CHECK(refused(compile(129, "\"channels\": 64,", 0, ""), "too_many"));
  CHECK(accepted(compile(1, "\"states\": 0,", 16, "\"states\": 4096, \"observations\": 4096,")));
  CHECK(refused(compile(1, "\"states\": 1,", 16, "\"states\": 4096,"), "too_many"));
  CHECK(refused(compile(1, "", 17, "\"observations\": 4096,"), "too_many"));
}

static void inputs_are_clamped_and_a_non_finite_state_kills_only_its_world(void) {
  enum {
    WORDS = FGC_HEADER_WORDS + FGC_BODY_WORDS + 1 + 2,
    ACTUATOR_STATE = WORDS - 2
  };
  fgc_scene *scene = compile(1, "\"high\": 4,", 1, "");
  fgc_engine *engine = fgc_engine_create(scene, 3, 1, 7);
  REQUIRE(engine && fgc_row_words(engine) == WORDS);
  REQUIRE(fgc_step(engine, (float[]){9, 0, 2}, 5, NULL));
  union {
    uint32_t words[3][WORDS];
    float floats[3][WORDS];
  } rows;
  REQUIRE(fgc_get_rows(engine, 0, 3, rows.words[0]));
  CHECK(rows.floats[0][ACTUATOR_STATE] == 4 && rows.floats[0][ACTUATOR_STATE + 1] == 0.25F);
  CHECK(rows.words[0][FGC_HEADER_TICK] == 5 && rows.words[2][FGC_HEADER_TICK] == 5);
  CHECK(rows.words[1][FGC_HEADER_DEATH] == FGC_DEATH_PLUGIN);
  CHECK(fgc_set_rows(engine, 0, 3, rows.words[0]));
  fgc_engine_destroy(engine);
  fgc_scene_release(scene);
}

int main(void) {
  REQUIRE(fgc_register_actuator(&probe) && fgc_register_extension(&divider));
  RUN(registration_refuses_incomplete_and_repeated_plugins);
  RUN(each_plugin_has_its_limits);
  RUN(all_plugins_together_have_limits);
  RUN(inputs_are_clamped_and_a_non_finite_state_kills_only_its_world);
  return check_summary();
}
