// The size of a shooting controller's search.
#include "planner/sizing.h"

#include "planner/shooting.h"

// The share of real time that planning may take, by the cost model.
static const double REAL_TIME_SHARE = 0.4;

// How long an action is held. A scene too costly for that takes twice or three times as long.
static const double SLOT_SECONDS = 0.1;

enum {
  SAMPLES = 32 // in a round: more rounds do better than larger ones
};

static int rounded_within(double value, int low, int high) {
  return value < high ? fgc_max_int((int)(value + 0.5), low) : high;
}

// A formation is paid for every frame, so hovering wins unless a metre is worth about as much.
static int guidance(const fgc_traits *traits) {
  const float *weights = traits->scene->weights;
  if (!traits->guided) {
    return 0;
  }
  double formation = 0.8 * weights[FGC_TERM_FORMATION] / weights[FGC_TERM_PROGRESS];
  return traits->in_formation ? rounded_within(formation, 1, 1000) : 3;
}

// The finest search that fits the budget. Each executed frame costs samples × rounds × horizon
// world-frames, whatever the slot's length, so longer slots buy the same look ahead for less.
static void fit_budget(fgc_options *options, const fgc_traits *traits, int turns, int most_rounds) {
  double dt = traits->scene->frame_seconds;
  double budget = REAL_TIME_SHARE * dt * 1e9 / (fgc_frame_cost(traits->scene) * turns);
  const int enough[] = {2 * SAMPLES, SAMPLES, 0};
  int rollouts = -1;
  for (int i = 0; i == 0 || rollouts < enough[i - 1]; i++) {
    int frames = rounded_within((i + 1) * SLOT_SECONDS / dt, 1, 4096);
    int horizon = rounded_within(traits->look_ahead / (frames * dt), 1, 4096);
    rollouts = (int)(budget / horizon);
    fgc_option_set(options, "frames", frames);
    fgc_option_set(options, "horizon", horizon);
  }
  int walkers = rollouts >= 2 * SAMPLES ? SAMPLES : rounded_within(rollouts & ~3, 4, 16);
  int rounds = fgc_min_int(fgc_max_int(rollouts / walkers, 1), most_rounds);
  fgc_option_set(options, "walkers", walkers);
  fgc_option_set(options, "search_iterations", rounds);
  fgc_option_set(options, "opening_iterations", 2 * rounds);
}

void fgc_size_rounds(fgc_options *options, const fgc_traits *traits, int team_search) {
  const fgc_scene *scene = traits->scene;
  int turns = team_search == FGC_TEAM_TURNS ? scene->vehicle_count : 1;
  fit_budget(options, traits, turns, team_search == FGC_TEAM_JOINT && traits->cooperating ? 6 : 4);
  double slot_seconds = fgc_option_number(options, "frames") * scene->frame_seconds;
  // A swinging load makes the far end of a rollout a poor forecast, so it should count for less.
  double percent_per_second = traits->hauling ? 100 : 50;
  int percent = rounded_within(100 - percent_per_second * slot_seconds, 1, 100);
  fgc_option_set(options, "discount", percent / 100.0);
  fgc_option_set(options, "restarts", 0.25);
  fgc_option_set(options, "guidance", guidance(traits));
  fgc_option_set(options, "team_search", team_search);
  fgc_option_set(options, "centre", 1);
}

void fgc_size_shooting(fgc_options *options, const fgc_traits *traits) {
  int vehicles = traits->scene->vehicle_count;
  bool as_one = vehicles < 2 || (vehicles == 2 && traits->cooperating) || vehicles > FGC_SMALL_TEAM;
  fgc_size_rounds(options, traits, as_one ? FGC_TEAM_JOINT : FGC_TEAM_TURNS);
}

int fgc_size_knots(const fgc_options *options, const fgc_traits *traits) {
  (void)options;
  return traits->sluggish ? 6 : 4;
}
