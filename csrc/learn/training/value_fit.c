#include "learn/training/value_fit.h"

#include "api/inputs.h"
#include "learn/training/training.h"
#include "scene/traits/traits.h"
#include "search/noise.h"

// A planner ends its rollouts in worlds that the policy would never reach by itself. So a stretch
// opens with some slots of noise, and the critic learns from how the policy goes on from there.
enum {
  SHAKEN_SLOTS = 4,
  SLOTS = 12,
  HEATS = 4, // that play a stretch, in turn; one slot of theirs is one step of Adam
  WORLDS = HEATS * FGC_HEAT_WORLDS,
  LEAST_FRAMES = 200000
};

// How far the value looks, in looks ahead of the scene. The further it does, the more it
// pulls a planner back to the policy's own habits, and the larger the errors that a search finds.
static const double REACH = 1;
static const float LAMBDA = 0.9F;
static const float FIRST_RATE = 0.002F;     // it falls evenly to 0
static const double MEASURING_SHARE = 0.05; // of the frames, which only find the value's unit
static const float FAILURE_VALUE = -2;      // in that unit, so below what a living world can expect

double fgc_value_frames(const fgc_training *training) {
  double frames = fgc_option_number(&training->settings, "total_frames") *
                  fgc_option_number(&training->settings, "value_share");
  return frames >= LEAST_FRAMES ? frames : 0;
}

void fgc_value_carve(fgc_training *training, fgc_arena *arena) {
  fgc_value_fit *fit = &training->fit;
  int input_count = training->policy->network.input_count;
  fgc_critic_carve(&fit->critic, arena, input_count);
  fit->inputs = FGC_TAKE(arena, float, (SLOTS + 1) * WORLDS * input_count);
  fit->scores = FGC_TAKE(arena, float, SLOTS *WORLDS);
  fit->ended = FGC_TAKE(arena, uint8_t, (SLOTS + 1) * WORLDS);
  fit->shakes =
      FGC_TAKE(arena, float, FGC_HEAT_WORLDS *SHAKEN_SLOTS * training->policy->channel_count);
}

// ---- Playing ----

// A world lives for two of training's episodes on average, so that all ages are mixed.
static bool restart_some(fgc_training *training, fgc_engine *engine, bool all) {
  fgc_random *random = &training->fit.random;
  bool varied = fgc_training_setting(training, "varied_starts") != 0;
  for (int world = 0; world < FGC_HEAT_WORLDS; world++) {
    bool due = fgc_random_below(random, 2 * training->episode_slots) < SHAKEN_SLOTS + SLOTS;
    uint32_t seed = (uint32_t)fgc_random_bits(random);
    if ((all || due || engine->dead[world]) &&
        !(varied ? fgc_reset_varied : fgc_reset)(engine, world, seed)) {
      return false;
    }
  }
  return true;
}

// Each world has its own strength of noise, of up to half a channel's range.
static void draw_shakes(fgc_value_fit *fit, const fgc_scene *scene) {
  float *shake = fit->shakes;
  for (int world = 0; world < FGC_HEAT_WORLDS; world++) {
    float strength = fgc_random_uniform(&fit->random) / 2;
    for (int i = 0; i < SHAKEN_SLOTS * scene->action_size; i++) {
      int channel = i % scene->action_size;
      float range = scene->action_high[channel] - scene->action_low[channel];
      *shake++ = strength * range * fgc_noise_normal_pair(&fit->random).x;
    }
  }
}

// Notes the inputs of a heat's worlds, as the policy sees them, from place `first` on.
static void note_worlds(fgc_training *training, fgc_engine *engine, int first) {
  const fgc_policy *policy = training->policy;
  int count = policy->network.input_count;
  float clip = policy->clip > 0 ? policy->clip : __FLT_MAX__;
  float *inputs = training->fit.inputs + (ptrdiff_t)first * count;
  fgc_read_inputs(engine, inputs);
  for (int world = 0; world < FGC_HEAT_WORLDS; world++, inputs += count) {
    training->fit.ended[first + world] = engine->dead[world] ? 1 + engine->scene->has_problem : 0;
    for (int i = 0; i < count; i++) {
      inputs[i] = fgc_clamp((inputs[i] - policy->mean[i]) / policy->deviation[i], -clip, clip);
    }
  }
}

static void play_stretch(fgc_training *training, const fgc_heat *heat, int first) {
  fgc_value_fit *fit = &training->fit;
  fgc_engine *engine = heat->engine;
  fgc_policy_pilot pilot = fgc_pilot_for(training->policy);
  fgc_advance advance = {.count = FGC_HEAT_WORLDS,
                         .slots = SHAKEN_SLOTS,
                         .frames = training->policy->frames,
                         .actions = fit->shakes,
                         .pilot = &pilot.pilot,
                         .skips_own_hints = fgc_training_setting(training, "hints") == 0};
  fit->frames -= engine->simulated_frames;
  draw_shakes(fit, engine->scene);
  fgc_engine_advance(engine, &advance);
  note_worlds(training, engine, first);
  advance.slots = 1;
  advance.actions = NULL;
  advance.guidance = heat->guidance;
  for (int place = first; place < SLOTS * WORLDS; place += WORLDS) {
    float *scores = fit->scores + place;
    advance.slot_hints = scores;
    fgc_engine_advance(engine, &advance);
    for (int world = 0; world < FGC_HEAT_WORLDS; world++) {
      float score = scores[world] + engine->rewards[world];
      scores[world] = fgc_is_finite(score) ? score : 0;
    }
    note_worlds(training, engine, place + WORLDS);
  }
  fit->frames += engine->simulated_frames;
}

// ---- Learning ----

static void measure_scores(fgc_value_fit *fit) {
  for (int i = 0; i < SLOTS * WORLDS; i++) {
    fit->squares += (double)fit->scores[i] * fit->scores[i];
    fit->measured += !fit->ended[i];
  }
}

// What a world is worth if every action scores the root of the mean square.
static float value_unit(const fgc_value_fit *fit, float discount) {
  float usual = fit->squares > 0 ? (float)__builtin_sqrt(fit->squares / fit->measured) : 1;
  return fgc_clamp(usual, 1e-9F, 1e9F) / (1 - discount);
}

// Goes backward through the stretch. A world's target is its score and the discounted `ahead`,
// which blends the next estimate with the next target.
static void learn_stretch(fgc_value_fit *fit, float discount, float rate) {
  float unit = value_unit(fit, discount);
  float ahead[WORLDS];
  for (int slot = SLOTS; slot >= 0; slot--) {
    for (int world = 0; world < WORLDS; world++) {
      int place = slot * WORLDS + world;
      if (fit->ended[place]) {
        ahead[world] = fit->ended[place] > 1 ? FAILURE_VALUE : 0;
        continue;
      }
      const float *inputs = fit->inputs + (ptrdiff_t)place * fit->critic.input_count;
      float estimate = fgc_critic_estimate(&fit->critic, inputs);
      float target = slot < SLOTS ? fit->scores[place] / unit + discount * ahead[world] : estimate;
      if (slot < SLOTS) {
        fgc_critic_blame(&fit->critic, inputs, fgc_clamp(estimate - target, -1, 1));
      }
      ahead[world] = estimate + LAMBDA * (target - estimate);
    }
    if (slot < SLOTS) {
      fgc_critic_step(&fit->critic, rate);
    }
  }
}

static float value_discount(const fgc_training *training) {
  const fgc_scene *scene = training->heats[0].engine->scene;
  double slots =
      REACH * fgc_read_traits(scene).look_ahead / (training->policy->frames * scene->frame_seconds);
  return 1 - 1 / fgc_clamp((float)slots, 2, 1000);
}

bool fgc_fit_value(fgc_training *training) {
  fgc_value_fit *fit = &training->fit;
  if (fit->stretches == 0) {
    fit->random = fgc_random_seeded(training->seed, UINT32_MAX - 1);
    fgc_critic_start(&fit->critic, &fit->random);
  }
  double done = fit->frames / fgc_value_frames(training);
  double frames_before = fit->frames;
  for (int i = 0; i < HEATS; i++) {
    int turn = fit->stretches * HEATS + i;
    const fgc_heat *heat = &training->heats[turn % training->heat_count];
    if (!restart_some(training, heat->engine, turn < training->heat_count)) {
      return false;
    }
    play_stretch(training, heat, i * FGC_HEAT_WORLDS);
  }
  fit->stretches++;
  float discount = value_discount(training);
  if (done < MEASURING_SHARE) {
    measure_scores(fit);
  } else {
    learn_stretch(fit, discount, FIRST_RATE * (float)(1 - done));
  }
  // Worlds that are dead from their start would never use up the frames.
  if (fit->frames >= fgc_value_frames(training) || fit->frames == frames_before) {
    training->policy->value = fgc_critic_network(&fit->critic, value_unit(fit, discount));
    training->policy->discount = discount;
  }
  return true;
}
