#include "planner/doubt.h"

#include <cJSON.h>
#include <string.h>

#include "api/problem.h"
#include "base/error.h"
#include "scene/problem/formulas.h"

enum {
  MEASURE_MEAN,
  MEASURE_WORST,
  MEASURE_CVAR,
  // Streams of the decision's seed, beyond every round's.
  WORLD_STREAMS = 1 << 30,
  PARAMETER_STREAMS = WORLD_STREAMS + FGC_MOST_DRAWS
};

// clang-format off
const fgc_option fgc_doubt_options[] = {
  OPTION(INTEGER, "doubt_draws", "Doubt: draws", 1,
         "In how many versions of the world each sample is tried. At 1 the model is trusted.", COUNT(1, FGC_MOST_DRAWS)),
  OPTION(TEXT, "doubt_parameters", "Doubt: parameters", 0,
         "The scene's parameters that vary between draws, each with how far, as in wind:2,load:0.5."),
  OPTION(FLAG, "doubt_random", "Doubt: chance", true, "Each draw has its own random events, such as gusts."),
  OPTION(INTEGER, "doubt_measure", "Doubt: score", MEASURE_MEAN, "How a sample's scores in the draws become one.",
         CHOICES({"mean", "Their mean"}, {"worst", "The worst"}, {"cvar", "The worst share (CVaR)"})),
  OPTION(NUMBER, "doubt_tail", "Doubt: worst share", 0.25, "The share of the draws that CVaR averages.",
         SPAN(0.01, 1, 0.05)),
  {0},
};
// clang-format on

// ---- Settings ----

static int find_parameter(const fgc_scene *scene, const char *name, size_t length) {
  const fgc_formulas *formulas = scene->formulas;
  for (int i = 0; i < formulas->name_count; i++) {
    const fgc_named *named = &formulas->names[i];
    if (named->kind == FGC_NAME_PARAMETER && strlen(named->name) == length &&
        strncmp(named->name, name, length) == 0) {
      return named->index;
    }
  }
  return -1;
}

// Below zero unless the text is a number that is not. Unlike strtod, JSON has no locale.
static float read_spread(const char *text) {
  cJSON *json = cJSON_ParseWithOpts(text, NULL, true);
  bool fits = cJSON_IsNumber(json) && json->valuedouble >= 0 && json->valuedouble < 1e30;
  float spread = fits ? (float)json->valuedouble : -1;
  cJSON_Delete(json);
  return spread;
}

static bool add_parameter(fgc_doubt *doubt, const fgc_scene *scene, const char *entry) {
  const char *colon = strrchr(entry, ':');
  float spread = colon ? read_spread(colon + 1) : -1;
  if (spread < 0 || doubt->parameter_count == FGC_MOST_DOUBTED) {
    return fgc_fail("bad_setting",
                    "doubt_parameters must be up to %d of NAME:SPREAD, as in wind:2,load:0.5; it "
                    "has \"%s\".",
                    FGC_MOST_DOUBTED, entry);
  }
  int index = find_parameter(scene, entry, (size_t)(colon - entry));
  if (index < 0) {
    return fgc_fail("bad_setting",
                    "doubt_parameters must name the scene's problem.parameters, and there is no "
                    "\"%.*s\".",
                    (int)(colon - entry), entry);
  }
  doubt->parameters[doubt->parameter_count++] = (fgc_doubted){index, spread};
  return true;
}

static bool read_parameters(fgc_doubt *doubt, const fgc_scene *scene, const char *text) {
  for (text += strspn(text, ", "); *text; text += strspn(text, ", ")) {
    char entry[FGC_OPTION_TEXT_BYTES] = {0};
    size_t length = strcspn(text, ",");
    memcpy(entry, text, length);
    text += length;
    if (!add_parameter(doubt, scene, entry)) {
      return false;
    }
  }
  return true;
}

bool fgc_doubt_read(fgc_doubt *doubt, const fgc_options *options, const fgc_scene *scene) {
  int draws = fgc_option_integer(options, "doubt_draws");
  const double worst[] = {
      [MEASURE_MEAN] = draws,
      [MEASURE_WORST] = 1,
      [MEASURE_CVAR] = draws * fgc_option_number(options, "doubt_tail"),
  };
  *doubt = (fgc_doubt){
      .draws = draws,
      .worst = worst[fgc_option_integer(options, "doubt_measure")],
      .reseeds = fgc_option_integer(options, "doubt_random"),
  };
  return read_parameters(doubt, scene, options->text);
}

void fgc_doubt_carve(fgc_doubt *doubt, fgc_arena *arena, const fgc_sampler *sampler) {
  uint64_t values = (uint64_t)sampler->batch * (uint64_t)(1 + sampler->vehicles);
  doubt->scores = FGC_TAKE(arena, float, doubt->draws > 1 ? values * doubt->draws : 0);
}

// ---- Drawing ----

// From -1 to 1 in even steps, one for each draw: a Latin hypercube, in which every parameter has
// its own order. The last draw, which the page shows, is always in the middle.
static float draw_offset(int draws, int draw, fgc_random random) {
  int levels[FGC_MOST_DRAWS] = {0};
  int middle = draws / 2;
  for (int i = 0; i < draws - 1; i++) {
    int other = fgc_random_below(&random, i + 1);
    levels[i] = levels[other];
    levels[other] = i < middle ? i : i + 1;
  }
  levels[draws - 1] = middle;
  return 2 * (float)levels[draw] / (float)(draws - 1) - 1;
}

static void enter_draw(const fgc_doubt *doubt, int draw, fgc_sampler *sampler,
                       const float *values) {
  for (int i = 0; i < doubt->parameter_count; i++) {
    fgc_random random = fgc_random_seeded(sampler->seed, PARAMETER_STREAMS + (uint32_t)i);
    float change = doubt->parameters[i].spread * draw_offset(doubt->draws, draw, random);
    fgc_set_parameter(sampler->engine, FGC_ALL_WORLDS, doubt->parameters[i].index,
                      values[i] + change);
  }
  if (doubt->reseeds) {
    uint64_t state = fgc_random_seeded(sampler->seed, WORLD_STREAMS + (uint32_t)draw).state;
    sampler->root[FGC_HEADER_RANDOM_LOW] = (uint32_t)state;
    sampler->root[FGC_HEADER_RANDOM_HIGH] = (uint32_t)(state >> 32);
  }
}

bool fgc_doubt_roll_out(const fgc_doubt *doubt, int draw, fgc_sampler *sampler, int first,
                        int count, int first_slot, int slots) {
  if (doubt->draws == 1) {
    return fgc_sampler_roll_out(sampler, first, count, first_slot, slots);
  }
  uint32_t header[FGC_HEADER_WORDS];
  float values[FGC_MOST_DOUBTED] = {0};
  memcpy(header, sampler->root, sizeof header);
  for (int i = 0; i < doubt->parameter_count; i++) {
    values[i] = fgc_parameter(sampler->engine, 0, doubt->parameters[i].index);
  }
  enter_draw(doubt, draw, sampler, values);
  bool played = fgc_sampler_roll_out(sampler, first, count, first_slot, slots);
  for (int i = 0; i < doubt->parameter_count; i++) {
    fgc_set_parameter(sampler->engine, FGC_ALL_WORLDS, doubt->parameters[i].index, values[i]);
  }
  memcpy(sampler->root, header, sizeof header);
  return played;
}

// ---- Merging ----

// Keeps `scores` in rising order as the draws come in.
static void insert_score(float *scores, int draw, float score) {
  for (; draw > 0 && scores[draw - 1] > score; draw--) {
    scores[draw] = scores[draw - 1];
  }
  scores[draw] = score;
}

// A score that is not finite spoils the sample even where its share is 0.
static float mean_of_worst(const fgc_doubt *doubt, const float *scores) {
  double sum = 0;
  for (int i = 0; i < doubt->draws; i++) {
    sum += (double)fgc_clamp((float)(doubt->worst - i), 0, 1) * scores[i];
  }
  return (float)(sum / doubt->worst);
}

void fgc_doubt_collect(fgc_doubt *doubt, int draw, fgc_sampler *sampler, int first, int count) {
  float *scores = doubt->scores;
  for (int sample = first; doubt->draws > 1 && sample < first + count; sample++) {
    for (int vehicle = -1; vehicle < sampler->vehicles; vehicle++, scores += doubt->draws) {
      float *score = vehicle < 0 ? &sampler->scores[sample]
                                 : &sampler->credits[sample * sampler->vehicles + vehicle];
      insert_score(scores, draw, *score);
      if (draw == doubt->draws - 1) {
        *score = mean_of_worst(doubt, scores);
      }
    }
  }
}
