// Compiles each actuator and world extension, and holds it to its contract.
#include <string.h>

#include "plugins/registry.h"
#include "scene/limits.h"
#include "scene/mechanism/stages.h"
#include "scene/reading/suggest.h"

static bool breach(const fgc_value *settings, const char *rule) {
  return fgc_complain(settings, "bad_plugin", "is of kind \"%s\", which breaks its contract: %s",
                      fgc_setting_text(settings, "kind"), rule);
}

// A plugin that fails should have said why.
static bool check_compiled(const fgc_value *settings, bool compiled) {
  if (!compiled && fgc_compiler_ok(settings->compiler)) {
    breach(settings, "it failed without a reason");
  }
  return fgc_compiler_ok(settings->compiler);
}

static bool add_state(fgc_build *build, const fgc_value *settings, const float *state, int count) {
  if (build->auxiliary_count + count > FGC_MOST_PLUGIN_WORDS) {
    return fgc_complain(settings, "too_many",
                        "takes the plugins' state past its limit of %d values",
                        FGC_MOST_PLUGIN_WORDS);
  }
  for (int i = 0; i < count; i++) {
    if (!fgc_is_finite(state[i])) {
      return breach(settings, "its initial state must be finite");
    }
    build->auxiliary_state[build->auxiliary_count++] = state[i];
  }
  return true;
}

static bool check_actuator(const fgc_actuator_setup *setup) {
  if (setup->channel_count < (fgc_kind_is(setup->settings, "none") ? 0 : 1) ||
      setup->channel_count > FGC_MAX_ACTUATOR_CHANNELS) {
    return breach(setup->settings, "it must have 1 to 64 channels");
  }
  if (setup->state_count < 0 || setup->state_count > FGC_MAX_ACTUATOR_STATE) {
    return breach(setup->settings, "it may have at most 256 state values");
  }
  for (int i = 0; i < setup->channel_count; i++) {
    const fgc_channel *channel = &setup->channels[i];
    if (!channel->name[0] || !memchr(channel->name, '\0', sizeof channel->name)) {
      return breach(setup->settings, "each channel needs a name of 1 to 47 bytes");
    }
    // The width must stay finite under the largest multiplier, 10.
    if (!(channel->low < channel->high) || !fgc_is_finite(channel->high * 10 - channel->low * 10)) {
      return breach(setup->settings, "a channel's bounds must be finite, with low below high");
    }
    if (setup->uses[i].role > FGC_ROLE_THRUSTER || !fgc_is_finite(setup->uses[i].rest)) {
      return breach(setup->settings, "a channel's role must be known, and its rest finite");
    }
  }
  return true;
}

static void apply_multiplier(fgc_actuator_setup *setup, const fgc_value *multiplier) {
  for (int i = 0; i < setup->channel_count; i++) {
    fgc_channel *channel = &setup->channels[i];
    if (strcmp(channel->name, multiplier->key) == 0) {
      // Adding zero keeps the low bound of a disabled channel from being a negative zero.
      channel->low = channel->low * (float)multiplier->number + 0.0F;
      channel->high = channel->high * (float)multiplier->number + 0.0F;
      setup->uses[i].rest *= (float)multiplier->number;
      return;
    }
  }
  // Vehicles that share a type share this value, and one warning serves them all.
  fgc_compiler *compiler = multiplier->compiler;
  if (fgc_warned_of(multiplier) || fgc_warnings_full(compiler)) {
    return;
  }
  fgc_suggestion suggestion = {.written = multiplier->key};
  for (int i = 0; i < setup->channel_count; i++) {
    fgc_offer(&suggestion, NULL, setup->channels[i].name);
  }
  fgc_warn(multiplier, "unknown_key", "is not a channel of this actuator and has no effect%s",
           fgc_hint(&suggestion, compiler));
}

static bool install_actuator(fgc_build *build, fgc_vehicle *vehicle, const fgc_value *body) {
  fgc_scene *scene = build->scene;
  const fgc_value *settings = fgc_member(body, "actuator");
  const fgc_actuator *actuator = fgc_find_actuator(fgc_setting_text(settings, "kind"));
  fgc_actuator_setup setup = {
      .settings = settings,
      .mass = scene->bodies[vehicle->body].mass,
      .inertia = scene->bodies[vehicle->body].inertia,
      .thrust = fgc_setting_number(body, "thrust"),
      .torque = fgc_setting_number(body, "torque"),
      .substep = scene->substep_seconds,
      .parameters = fgc_scene_memory(build, 1, actuator->parameter_bytes),
  };
  if (!setup.parameters || !check_compiled(settings, actuator->compile(&setup)) ||
      !check_actuator(&setup)) {
    return false;
  }
  if (scene->action_size + setup.channel_count > FGC_MOST_CHANNELS) {
    return fgc_complain(body, "too_many", "takes the action past its limit of %d channels",
                        FGC_MOST_CHANNELS);
  }
  const fgc_value *multipliers = fgc_member(settings, "action_multipliers");
  for (int i = 0; i < multipliers->count; i++) {
    apply_multiplier(&setup, multipliers->members[i]);
  }
  vehicle->actuator = actuator;
  vehicle->parameters = setup.parameters;
  vehicle->first_channel = scene->action_size;
  vehicle->channel_count = setup.channel_count;
  vehicle->first_state = build->auxiliary_count;
  vehicle->state_count = setup.state_count;
  for (int i = 0; i < setup.channel_count; i++) {
    build->uses[scene->action_size] = setup.uses[i];
    build->channels[scene->action_size++] = setup.channels[i];
  }
  return add_state(build, settings, setup.initial_state, setup.state_count);
}

static bool install_extension(fgc_build *build, const fgc_value *settings) {
  fgc_scene *scene = build->scene;
  const fgc_extension *extension = fgc_find_extension(fgc_setting_text(settings, "kind"));
  fgc_extension_setup setup = {
      .settings = settings,
      .frame_seconds = scene->frame_seconds,
      .body_count = scene->body_count,
      .parameters = fgc_scene_memory(build, 1, extension->parameter_bytes),
      .initial_state = fgc_scratch(&build->compiler, FGC_MAX_EXTENSION_STATE, sizeof(float)),
  };
  if (!setup.parameters || !setup.initial_state ||
      !check_compiled(settings, extension->compile(&setup))) {
    return false;
  }
  if (setup.state_count < 0 || setup.state_count > FGC_MAX_EXTENSION_STATE ||
      setup.observation_count < 0 || setup.observation_count > FGC_MAX_EXTENSION_OBSERVATIONS) {
    return breach(settings, "it may have at most 4096 state values and 4096 observations");
  }
  if (setup.observation_count > 0 && !extension->observe) {
    return breach(settings, "it declares observations, and has no function to write them");
  }
  scene->observation_size += setup.observation_count;
  if (scene->observation_size > FGC_MOST_EXTENSION_OBSERVATIONS) {
    return fgc_complain(settings, "too_many",
                        "takes the extensions past their limit of %d observations",
                        FGC_MOST_EXTENSION_OBSERVATIONS);
  }
  scene->extensions[scene->extension_count++] =
      (fgc_installed_extension){extension, setup.parameters, build->auxiliary_count,
                                setup.state_count, setup.observation_count};
  return add_state(build, settings, setup.initial_state, setup.state_count);
}

static fgc_role customary_role(const char *name) {
  static const struct {
    const char *name;
    fgc_role role;
  } customs[] = {
      {"thrust", FGC_ROLE_THROTTLE}, {"throttle", FGC_ROLE_THROTTLE},
      {"force_x", FGC_ROLE_FORWARD}, {"force_y", FGC_ROLE_SIDEWAYS},
      {"torque", FGC_ROLE_TURN},     {"steering", FGC_ROLE_TURN},
      {"brake", FGC_ROLE_BRAKE},
  };
  for (size_t i = 0; i < sizeof customs / sizeof *customs; i++) {
    if (strcmp(name, customs[i].name) == 0) {
      return customs[i].role;
    }
  }
  return FGC_ROLE_OTHER;
}

static bool copy_channels(fgc_build *build) {
  fgc_scene *scene = build->scene;
  scene->action_low = fgc_scene_memory(build, scene->action_size, sizeof(float));
  scene->action_high = fgc_scene_memory(build, scene->action_size, sizeof(float));
  scene->action_rest = fgc_scene_memory(build, scene->action_size, sizeof(float));
  scene->action_role = fgc_scene_memory(build, scene->action_size, sizeof(fgc_role));
  if (!scene->action_low || !scene->action_high || !scene->action_rest || !scene->action_role) {
    return false;
  }
  for (int i = 0; i < scene->action_size; i++) {
    const fgc_channel *channel = &build->channels[i];
    fgc_channel_use use = build->uses[i];
    scene->action_low[i] = channel->low;
    scene->action_high[i] = channel->high;
    scene->action_rest[i] = fgc_clamp(use.rest, channel->low, channel->high) + 0.0F;
    scene->action_role[i] = use.role == FGC_ROLE_BY_NAME ? customary_role(channel->name) : use.role;
  }
  return fgc_compiler_ok(&build->compiler);
}

bool fgc_install_plugins(fgc_build *build) {
  fgc_scene *scene = build->scene;
  fgc_compiler *compiler = &build->compiler;
  const fgc_value *bodies = fgc_member(compiler->root, "bodies");
  const fgc_value *extensions = fgc_member(compiler->root, "extensions");
  int most_channels =
      fgc_min_int(scene->vehicle_count * FGC_MAX_ACTUATOR_CHANNELS + fgc_joint_count_of(scene),
                  FGC_MOST_CHANNELS);
  build->channels = fgc_scratch(compiler, most_channels, sizeof *build->channels);
  build->uses = fgc_scratch(compiler, most_channels, sizeof *build->uses);
  build->auxiliary_state = fgc_scratch(compiler, FGC_MOST_PLUGIN_WORDS, sizeof(float));
  scene->extensions = fgc_scene_memory(build, extensions->count, sizeof *scene->extensions);
  bool going = build->channels && build->uses && build->auxiliary_state && scene->extensions;
  for (int i = 0; going && i < scene->vehicle_count; i++) {
    going = install_actuator(build, &scene->vehicles[i], bodies->members[scene->vehicles[i].body]);
  }
  for (int i = 0; going && i < extensions->count; i++) {
    going = install_extension(build, extensions->members[i]);
  }
  return going && fgc_install_motors(build) && copy_channels(build);
}
