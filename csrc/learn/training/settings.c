// The settings of training, and their defaults for a scene.
#include "learn/training/training.h"
#include "planner/sizing.h"

// clang-format off
static const fgc_option table[] = {
  OPTION(NUMBER, "total_frames", "Frames in all", 200e6, "Training ends after this many frames.", SPAN(1, 1e11, 1)),
  OPTION(INTEGER, "hidden", "Hidden units", 32, "Units in each hidden layer.", COUNT(1, 128)),
  OPTION(INTEGER, "layers", "Hidden layers", 1, "With none, the policy is linear.", COUNT(0, 3)),
  OPTION(INTEGER, "frames", "Frames per action", 2, "How many physics frames each action is held for.", COUNT(1, 4096)),
  OPTION(INTEGER, "episode_frames", "Episode frames", 400, "The longest that a candidate plays.", COUNT(1, 1000000)),
  OPTION(INTEGER, "population", "Population", 256, "Candidates in a generation, in heats of 32.", COUNT(32, 8192)),
  OPTION(NUMBER, "learning_rate", "Learning rate", 0.04, "How far a generation moves the weights.", SPAN(0, 10, 0.005)),
  OPTION(NUMBER, "noise", "Noise", 0.25, "How far the candidates differ from the policy.", SIGMA),
  OPTION(NUMBER, "cooling", "Cooling", 0.7, "The share of the noise and the learning rate that is gone by the end.", FRACTION),
  OPTION(FLAG, "hints", "Hints", 1, "Adds the problem's hints to the score."),
  OPTION(NUMBER, "guidance", "Route guidance", 0,
         "The score of a metre gained along the way round obstacles, in progress weights.", SPAN(0, 1000, 0.5)),
  OPTION(FLAG, "varied_starts", "Varied starts", 1, "Varies a start that the scene leaves fixed."),
  OPTION(NUMBER, "value_share", "Value share", 0.02,
         "The share of the frames that goes, last, to learning a value for planners.", FRACTION),
  {0},
};
// clang-format on

static double frames_in(const fgc_scene *scene, double seconds, double most) {
  double frames = __builtin_floor(seconds / scene->frame_seconds + 0.5);
  return fgc_clamp((float)frames, 1, (float)most);
}

// A policy acts as often as a planner would, and is guided as one is. An episode is ten of its
// looks ahead.
void fgc_default_training_settings(fgc_options *settings, const fgc_scene *scene) {
  *settings = (fgc_options){0};
  fgc_options_declare(settings, table);
  if (scene) {
    fgc_traits traits = fgc_read_traits(scene);
    fgc_size_shooting(settings, &traits);
    fgc_option_set(settings, "episode_frames", frames_in(scene, 10 * traits.look_ahead, 4096));
    // On a route, a large and finely tuned policy cuts the corners that it knows, and hits others.
    if (traits.guided) {
      fgc_option_set(settings, "hidden", 16);
      fgc_option_set(settings, "cooling", 0);
    }
  }
}

char *fgc_training_table(const fgc_engine *model) {
  fgc_options settings;
  fgc_default_training_settings(&settings, model ? model->scene : NULL);
  fgc_option sized[sizeof table / sizeof *table];
  for (int i = 0; i < settings.count; i++) {
    sized[i] = table[i];
    sized[i].fallback = settings.values[i];
    settings.declared[i] = &sized[i];
  }
  fgc_text out = {0};
  fgc_options_describe(&out, &settings);
  return fgc_text_finish(&out);
}
