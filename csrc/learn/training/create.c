// Setting up a training run: its settings, its first policy and its heats.
#include <cJSON.h>
#include <string.h>

#include "api/problem.h"
#include "base/error.h"
#include "base/memory.h"
#include "learn/training/training.h"
#include "scene/problem/formulas.h"
#include "search/noise.h"
#include "world/guidance.h"
#include "world/inputs.h"

// Deviations. It keeps an input that has seldom varied from swamping the rest when it does.
static const float input_clip = 5;

static int whole_setting(const fgc_training *training, const char *name) {
  return fgc_option_integer(&training->settings, name);
}

static bool read_settings(fgc_training *training, const char *text) {
  cJSON *json = cJSON_Parse(text ? text : "{}");
  bool read = json ? fgc_options_read(&training->settings, json)
                   : fgc_fail("bad_setting", "The settings are not JSON.");
  cJSON_Delete(json);
  return read;
}

// Its weights are all 0.
static fgc_policy *make_policy(const fgc_training *training, const fgc_scene *scene) {
  fgc_policy *policy = fgc_allocate(sizeof *policy);
  if (!policy) {
    return NULL;
  }
  int width = fgc_input_count_of(scene);
  *policy = (fgc_policy){
      .name = "",
      .channel_count = scene->action_size,
      .clip = input_clip,
      .network = {.input_count = width, .layer_count = whole_setting(training, "layers") + 1}};
  fgc_network *network = &policy->network;
  for (int i = 0; i < network->layer_count; i++) {
    bool last = i == network->layer_count - 1;
    int units = last ? scene->action_size : whole_setting(training, "hidden");
    network->layers[i] = (fgc_layer){units, last ? FGC_LINEAR : FGC_TANH};
    network->weight_count += units * (width + 1);
    width = units;
  }
  size_t inputs = (size_t)network->input_count;
  fgc_compiler *store = &policy->store;
  policy->inputs = (const char **)fgc_scratch(store, inputs + (size_t)width, sizeof(char *));
  policy->mean = fgc_scratch(store, 2 * inputs + (size_t)network->weight_count, sizeof(float));
  if (!fgc_compiler_ok(store)) {
    fgc_refuse_policy(store);
    fgc_policy_destroy(policy);
    return NULL;
  }
  policy->channels = policy->inputs + inputs;
  policy->deviation = policy->mean + inputs;
  network->weights = policy->deviation + inputs;
  for (int i = 0; i < network->input_count; i++) {
    policy->inputs[i] = fgc_input_name_of(scene, i);
    policy->deviation[i] = 1;
  }
  for (int i = 0; i < scene->action_size; i++) {
    policy->channels[i] = scene->formulas->channels[i].name;
  }
  return policy;
}

static bool check_size(const fgc_policy *policy) {
  const fgc_network *network = &policy->network;
  int widest = fgc_max_int(network->input_count, policy->channel_count);
  if (network->input_count == 0 || policy->channel_count == 0 || widest > FGC_MOST_UNITS) {
    return fgc_fail("policy_size",
                    "The scene has %d inputs and %d channels; a policy needs 1 to %d of each",
                    network->input_count, policy->channel_count, FGC_MOST_UNITS);
  }
  return network->weight_count <= FGC_MOST_NETWORK_WEIGHTS ||
         fgc_fail("policy_size", "The policy would have over %d weights", FGC_MOST_NETWORK_WEIGHTS);
}

// A change of one unit in all of a neuron's weights changes its sum by about 1, or an output by
// half its channel's range. A new policy has random hidden layers, and leaves each channel at rest.
static void scale_weights(fgc_training *training, const fgc_scene *scene, bool is_new) {
  const fgc_network *network = &training->policy->network;
  fgc_random random = fgc_random_seeded(training->seed, UINT32_MAX);
  int count = network->input_count + 1;
  int first = 0;
  for (int layer = 0; layer < network->layer_count; layer++) {
    bool last = layer == network->layer_count - 1;
    for (int unit = 0; unit < network->layers[layer].units; unit++, first += count) {
      float reach = last ? (scene->action_high[unit] - scene->action_low[unit]) / 2 : 1;
      for (int i = first; i < first + count; i++) {
        training->scales[i] = reach / fgc_sqrt((float)count);
        if (is_new && !last && i > first) {
          network->weights[i] = training->scales[i] * fgc_noise_normal_pair(&random).x;
        }
      }
      if (is_new && last) {
        network->weights[first] = scene->action_rest[unit];
      }
    }
    count = network->layers[layer].units + 1;
  }
}

static void take_memory(fgc_training *training, fgc_arena *arena, int threads) {
  int stride = training->weight_stride;
  int inputs = training->policy->network.input_count;
  training->gradients = FGC_TAKE(arena, float, stride);
  training->squares = FGC_TAKE(arena, float, stride);
  training->scales = FGC_TAKE(arena, float, stride);
  training->gradient = FGC_TAKE(arena, float, stride);
  training->lane_weights =
      (lanes *)FGC_TAKE(arena, float, threads *FGC_MOST_PACKS *FGC_MAX_LANES *stride);
  fgc_value_carve(training, arena);
  training->heats = FGC_TAKE(arena, fgc_heat, training->heat_count);
  for (int i = 0; i < training->heat_count; i++) {
    fgc_heat measured;
    fgc_heat *heat = training->heats ? &training->heats[i] : &measured;
    heat->weights = FGC_TAKE(arena, float, FGC_HEAT_WORLDS *stride);
    heat->inputs = FGC_TAKE(arena, float, FGC_HEAT_WORLDS *inputs);
    heat->input_sums = FGC_TAKE(arena, double, 2 * inputs);
  }
}

static bool open_heat(const fgc_training *training, fgc_heat *heat, const fgc_engine *model) {
  heat->guidance = fgc_usual_guidance(fgc_training_setting(training, "guidance"));
  heat->engine = fgc_engine_create(model->scene, FGC_HEAT_WORLDS, 1, training->seed);
  return heat->engine && fgc_copy_settings(heat->engine, model) &&
         fgc_set_physics(heat->engine, fgc_engine_physics(model)) &&
         fgc_policy_check(training->policy, heat->engine) &&
         fgc_prepare_guidance(heat->engine, &heat->guidance);
}

// Every scene gets as many heats.
static bool open_heats(fgc_training *training, fgc_engine *const *models, int count, int threads) {
  int round = FGC_HEAT_WORLDS * count;
  training->heat_count = (whole_setting(training, "population") + round - 1) / round * count;
  training->weight_stride = (training->policy->network.weight_count + 3) / 4 * 4;
  threads = fgc_min_int(threads, training->heat_count);
  fgc_arena arena = {0};
  take_memory(training, &arena, threads);
  uint64_t bytes = arena.used;
  for (int i = 0; i < training->heat_count; i++) {
    bytes += fgc_engine_memory(models[i % count]->scene, FGC_HEAT_WORLDS, 1);
  }
  if (!fgc_check_memory(bytes, "Training") || !fgc_arena_allocate(&arena, "Training")) {
    return false;
  }
  training->memory = arena.memory;
  take_memory(training, &arena, threads);
  for (int i = 0; i < training->heat_count; i++) {
    if (!open_heat(training, &training->heats[i], models[i % count])) {
      return count > 1 &&
             fgc_fail(fgc_last_error_code(), "Scene %d: %s", i % count + 1, fgc_last_error());
    }
  }
  training->pool = fgc_pool_create(threads);
  return true;
}

// A saved policy has its own shape, whatever the settings say.
static void note_shape(fgc_training *training) {
  const fgc_network *network = &training->policy->network;
  fgc_option_set(&training->settings, "layers", fgc_min_int(network->layer_count - 1, 3));
  if (network->layer_count > 1) {
    fgc_option_set(&training->settings, "hidden", fgc_min_int(network->layers[0].units, 128));
  }
}

// Later sources of settings win: the defaults for the first scene, the saved file, and the caller.
static bool set_up(fgc_training *training, fgc_engine *const *models, int count,
                   const char *settings, fgc_compiler *file, int threads) {
  const fgc_scene *scene = models[0]->scene;
  bool is_new = !training->policy;
  const fgc_value *saved = is_new ? &file->nothing : fgc_read_saved_training(file);
  fgc_default_training_settings(&training->settings, scene);
  if (!is_new) {
    fgc_option_set(&training->settings, "frames", training->policy->frames);
    training->policy->value.layer_count = 0; // it would no longer be this policy's value
    training->input_samples = FGC_SETTLED_SAMPLES;
  }
  if (!saved || !fgc_options_read(&training->settings, fgc_member(saved, "settings")->json) ||
      !read_settings(training, settings)) {
    return false;
  }
  training->policy = is_new ? make_policy(training, scene) : training->policy;
  if (!training->policy || !check_size(training->policy) ||
      !open_heats(training, models, count, threads)) {
    return false;
  }
  note_shape(training);
  int frames = whole_setting(training, "frames");
  training->policy->frames = frames;
  training->episode_slots = (whole_setting(training, "episode_frames") + frames - 1) / frames;
  scale_weights(training, scene, is_new);
  return !fgc_present(saved) || fgc_restore_training(training, saved);
}

fgc_training *fgc_training_create(fgc_engine *const *models, int count, const char *settings,
                                  const char *saved, uint32_t seed, int threads) {
  if (count < 1 || count > FGC_MOST_TRAINING_SCENES || threads < 1 || threads > FGC_MAX_THREADS) {
    fgc_fail("bad_training", "Training takes 1 to %d scenes and 1 to %d threads, not %d and %d",
             FGC_MOST_TRAINING_SCENES, FGC_MAX_THREADS, count, threads);
    return NULL;
  }
  fgc_training *training = fgc_allocate(sizeof *training);
  if (!training) {
    return NULL;
  }
  fgc_compiler file;
  fgc_compiler_begin(&file);
  training->seed = seed;
  training->policy = saved ? fgc_read_policy(&file, saved, strlen(saved)) : NULL;
  if ((saved && !training->policy) || !set_up(training, models, count, settings, &file, threads)) {
    fgc_training_destroy(training);
    training = NULL;
  }
  fgc_compiler_end(&file);
  return training;
}

void fgc_training_destroy(fgc_training *training) {
  if (training) {
    fgc_pool_destroy(training->pool);
    for (int i = 0; training->heats && i < training->heat_count; i++) {
      fgc_engine_destroy(training->heats[i].engine);
    }
    fgc_policy_destroy(training->policy);
    fgc_release(training->memory);
    fgc_release(training);
  }
}
