// The size of a shooting controller's search.
#include "planner/sizing.h"

#include "planner/shooting.h"

enum {
  SAMPLES = 32, // in a round: more rounds do better than larger ones
  MOST_SLOTS = 60
};

// The search that a scene should have if it can afford it.
typedef struct {
  double real_time_share; // that planning may take, by the cost model
  double slot_seconds;    // a scene too costly for that takes twice or three times as long
  int rounds;
  int samples;      // reached only once it has all its rounds
  int spare_rounds; // added once it has all its samples
} wish;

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

// A mechanism with one or two motors balances the rest of its joints on them.
static bool balances(const fgc_traits *traits) {
  return traits->posed && traits->scene->mechanism && traits->scene->action_size <= 2;
}

// Without a vehicle to carry it, such a mechanism gets to its balance by pumping up a swing.
static bool pumps(const fgc_traits *traits) {
  return balances(traits) && traits->scene->vehicle_count == 0;
}

// A vehicle on a route is steered well enough ten times a second. A limb or a balance needs 25, and
// a short look ahead still needs enough slots to shape a move. A balance takes the fine changes of
// many more rounds.
static wish wish_for(const fgc_traits *traits, int team_search) {
  double least_slot = traits->look_ahead / MOST_SLOTS;
  if (traits->posed) {
    double slot = fgc_min(0.04F, (float)traits->look_ahead / 16);
    return (wish){0.55, slot > least_slot ? slot : least_slot, 12, 48, balances(traits) ? 12 : 0};
  }
  int rounds = team_search == FGC_TEAM_JOINT && traits->cooperating ? 6 : 4;
  return (wish){0.4, least_slot > 0.1 ? least_slot : 0.1, rounds, SAMPLES, 0};
}

// The finest search that fits the budget. Each executed frame costs samples × rounds × horizon
// world-frames, whatever the slot's length, so longer slots buy the same look ahead for less.
static void fit_budget(fgc_options *options, const fgc_traits *traits, int turns, wish wanted) {
  double dt = traits->scene->frame_seconds;
  double budget = wanted.real_time_share * dt * 1e9 / (fgc_frame_cost(traits->scene) * turns);
  const int enough[] = {2 * SAMPLES, SAMPLES, 0};
  int rollouts = -1;
  for (int i = 0; i == 0 || rollouts < enough[i - 1]; i++) {
    int frames = rounded_within((i + 1) * wanted.slot_seconds / dt, 1, 4096);
    int horizon = rounded_within(traits->look_ahead / (frames * dt), 1, 4096);
    rollouts = (int)(budget / horizon);
    fgc_option_set(options, "frames", frames);
    fgc_option_set(options, "horizon", horizon);
  }
  int walkers = rollouts >= 2 * SAMPLES
                    ? rounded_within(rollouts / wanted.rounds & ~7, SAMPLES, wanted.samples)
                    : rounded_within(rollouts & ~3, 4, 16);
  int most_rounds = wanted.rounds + (walkers == wanted.samples ? wanted.spare_rounds : 0);
  int rounds = fgc_min_int(fgc_max_int(rollouts / walkers, 1), most_rounds);
  fgc_option_set(options, "walkers", walkers);
  fgc_option_set(options, "search_iterations", rounds);
  fgc_option_set(options, "opening_iterations", 2 * rounds);
}

// A problem's author has said how far ahead matters, so all of it counts. A swinging load makes the
// far end of a rollout a poor forecast, so it counts for less.
static double discount(const fgc_traits *traits, double slot_seconds) {
  double percent_per_second = traits->swinging ? 100 : 50;
  int percent = rounded_within(100 - percent_per_second * slot_seconds, 50, 100);
  return traits->posed ? 1 : percent / 100.0;
}

// Pumping up a swing can take longer than the look ahead, and scores worse on the way than resting
// halfway up does. Its peaks show the progress.
static double peak_bonus(const fgc_traits *traits) {
  bool wanted = pumps(traits) && traits->scene->hint_count > 0;
  return wanted ? rounded_within(10 * traits->look_ahead, 0, 1000) / 10.0 : 0;
}

void fgc_size_rounds(fgc_options *options, const fgc_traits *traits, int team_search) {
  const fgc_scene *scene = traits->scene;
  int turns = team_search == FGC_TEAM_TURNS ? scene->vehicle_count : 1;
  fit_budget(options, traits, turns, wish_for(traits, team_search));
  double slot_seconds = fgc_option_number(options, "frames") * scene->frame_seconds;
  fgc_option_set(options, "discount", discount(traits, slot_seconds));
  fgc_option_set(options, "peak_bonus", peak_bonus(traits));
  fgc_option_set(options, "restarts", 0.25);
  fgc_option_set(options, "guidance", guidance(traits));
  fgc_option_set(options, "team_search", team_search);
  fgc_option_set(options, "centre", 1);
}

void fgc_size_shooting(fgc_options *options, const fgc_traits *traits) {
  int vehicles = traits->scene->vehicle_count;
  bool pair = vehicles == 2 && (traits->cooperating || traits->posed);
  bool as_one = !traits->divisible || pair || vehicles > FGC_SMALL_TEAM;
  fgc_size_rounds(options, traits, as_one ? FGC_TEAM_JOINT : FGC_TEAM_TURNS);
}

// More knots can shape finer moves, and make a larger space to search. Swings are smooth.
int fgc_size_knots(const fgc_options *options, const fgc_traits *traits) {
  int horizon = fgc_option_integer(options, "horizon");
  if (traits->posed) {
    float knots = (pumps(traits) ? 1.0F : 2.0F) * fgc_sqrt((float)horizon);
    return rounded_within(knots, 1, fgc_min_int(horizon, FGC_MAX_KNOTS));
  }
  return rounded_within(traits->look_ahead / 0.4, 4, FGC_MAX_KNOTS);
}

// Where routes lead the way, keeping the best of many small changes is enough. A posed problem has
// only its score to go by, and is solved better by learning the shape of the changes that help.
const char *fgc_default_controller(const fgc_scene *scene) {
  return fgc_read_traits(scene).posed ? "cma" : "predictive";
}
