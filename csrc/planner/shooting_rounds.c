// The loop of a shooting controller. Each function here does the shared work that follows one of
// the method's steps, and returns the step that comes next.
#include <math.h>

#include "planner/shooting.h"

// A round that the frame limit cuts below this share would unlearn more than it learns.
static const double LEAST_ROUND_SHARE = 0.25;

int fgc_rounds_per_turn(const fgc_shooting *shooting, double decisions) {
  int opening = decisions == 1 ? fgc_shooting_integer(shooting, "opening_iterations") : 0;
  return fgc_shooting_integer(shooting, "search_iterations") + opening;
}

static bool is_delegated(const fgc_shooting *shooting, fgc_planner_status step) {
  return shooting->delegated >> step & 1;
}

static fgc_planner_status pause_or_end(const fgc_shooting *shooting) {
  return shooting->progress.done != 0 ? FGC_PLANNER_DONE : FGC_PLANNER_PAUSED;
}

// Points the sampler at the current round. The first turn rotates, in case the last is cut.
static void enter_round(fgc_shooting *shooting) {
  const fgc_progress *progress = &shooting->progress;
  int per_turn = fgc_rounds_per_turn(shooting, progress->decisions);
  int rounds = (int)progress->rounds;
  shooting->turn = (int)((rounds / per_turn + (int64_t)progress->decisions - 1) % shooting->turns);
  fgc_sampler_set_round(shooting->sampler, rounds, shooting->turns > 1 ? shooting->turn : -1);
  shooting->round.round = rounds % per_turn;
  shooting->round.last = shooting->round.round == per_turn - 1;
  shooting->round.warm = shooting->warm_turns[shooting->turn];
}

// A seed may cost a rollout to make, beside the one that scores it, and the method keeps a sample.
static int count_seeds(const fgc_shooting *shooting, int wanted, double affordable) {
  int count = affordable < wanted ? (int)affordable : wanted;
  int most = affordable < 2.0 * wanted ? ((int)affordable - 1) / 2 : wanted - 1;
  return fgc_min_int(fgc_assistant_seeds(&shooting->assistant, count), fgc_max_int(most, 0));
}

// Cuts the population to what the frame limit allows, and sets its last samples aside for the
// policy and for restarts.
static fgc_planner_status open_round(fgc_shooting *shooting) {
  fgc_progress *progress = &shooting->progress;
  const fgc_sampler *sampler = shooting->sampler;
  int wanted = shooting->round.count;
  bool first = shooting->round.round == 0;
  double rollout = (double)sampler->horizon * sampler->frames;
  double cost = rollout * shooting->doubt.draws;
  double left = fgc_frames_left(sampler->engine);
  int seeds = first ? count_seeds(shooting, wanted, left / cost) : 0;
  double affordable = (left - (sampler->pilot ? 0 : seeds * rollout)) / cost;
  int count = affordable < wanted ? (int)affordable : wanted;
  if (!fgc_sampler_check_span(sampler, 0, count)) {
    return FGC_PLANNER_FAILED;
  }
  if (count < 1 || (progress->rounds > 0 && count < wanted * LEAST_ROUND_SHARE)) {
    progress->done = 1;
    return FGC_PLANNER_DONE;
  }
  double restarts = first ? fgc_option_number(shooting->options, "restarts") * count : 0;
  shooting->restarts = fgc_min_int((int)restarts, count - seeds - 1);
  shooting->seeds = seeds;
  shooting->round.count = count - seeds - shooting->restarts;
  progress->count = count;
  progress->evaluated = 0;
  progress->elites = 0;
  progress->weighed = 0;
  progress->best_score = first ? -INFINITY : progress->best_score;
  return FGC_PLANNER_PROPOSE;
}

// Plays some slots of the batch in flight.
static fgc_planner_status roll_out(fgc_shooting *shooting) {
  fgc_sampler *sampler = shooting->sampler;
  fgc_round *round = &shooting->round;
  int most_slots = is_delegated(shooting, FGC_PLANNER_SCORE_STATES) ? 1 : shooting->batch_slots;
  int slots = fgc_min_int(most_slots, sampler->horizon - shooting->next_slot);
  round->first = (int)shooting->progress.evaluated;
  round->count = fgc_min_int(shooting->batch_samples, (int)shooting->progress.count - round->first);
  round->slot = shooting->next_slot + slots - 1;
  bool played = fgc_doubt_roll_out(&shooting->doubt, shooting->draw, sampler, round->first,
                                   round->count, shooting->next_slot, slots);
  return played ? FGC_PLANNER_SCORE_STATES : FGC_PLANNER_FAILED;
}

static fgc_planner_status complete_proposals(fgc_shooting *shooting) {
  int first = (int)shooting->progress.count - shooting->restarts;
  fgc_sampler_draw_restarts(shooting->sampler, first, shooting->restarts);
  bool seeded = fgc_assistant_propose(&shooting->assistant, shooting->sampler,
                                      first - shooting->seeds, shooting->seeds);
  return seeded ? roll_out(shooting) : FGC_PLANNER_FAILED;
}

// When the rollouts are over, the engine's worlds are the states in which they end.
static fgc_planner_status pass_slots(fgc_shooting *shooting) {
  const fgc_round *round = &shooting->round;
  shooting->next_slot = (round->slot + 1) % shooting->sampler->horizon;
  if (shooting->next_slot > 0) {
    return FGC_PLANNER_PAUSED;
  }
  bool valued =
      fgc_assistant_score(&shooting->assistant, shooting->sampler, round->first, round->count);
  return valued ? FGC_PLANNER_SCORE : FGC_PLANNER_FAILED;
}

static fgc_planner_status finish_batch(fgc_shooting *shooting) {
  fgc_progress *progress = &shooting->progress;
  fgc_round *round = &shooting->round;
  fgc_doubt_collect(&shooting->doubt, shooting->draw, shooting->sampler, round->first,
                    round->count);
  shooting->draw = (shooting->draw + 1) % shooting->doubt.draws;
  progress->evaluated += shooting->draw == 0 ? round->count : 0;
  if (progress->evaluated < progress->count) {
    return FGC_PLANNER_PAUSED;
  }
  enter_round(shooting);
  round->count = fgc_sampler_rank(shooting->sampler, (int)progress->count);
  round->elites = 0;
  round->planned = false;
  round->weighed = false;
  progress->rounds++;
  progress->done =
      progress->rounds == shooting->turns * fgc_rounds_per_turn(shooting, progress->decisions);
  return round->count > 0 ? FGC_PLANNER_LEARN : pause_or_end(shooting);
}

static fgc_planner_status close_round(fgc_shooting *shooting) {
  fgc_progress *progress = &shooting->progress;
  fgc_sampler *sampler = shooting->sampler;
  const fgc_round *round = &shooting->round;
  int best = sampler->order[0];
  if (!fgc_sampler_check_span(sampler, best, 1)) {
    return FGC_PLANNER_FAILED;
  }
  if (sampler->scores[best] > progress->best_score) {
    progress->best_score = sampler->scores[best];
    progress->best_return = sampler->returns[best];
    if (!round->planned) {
      fgc_sampler_copy(sampler, FGC_SEQUENCE_PLAN, best);
    }
  }
  progress->informed++;
  progress->elites = round->elites;
  progress->weighed = round->weighed;
  progress->effective_samples = round->weighed ? round->effective_samples : progress->elites;
  shooting->warm_turns[shooting->turn] = true;
  return pause_or_end(shooting);
}

static fgc_planner_status resume(fgc_shooting *shooting) {
  if (shooting->progress.done != 0) {
    return FGC_PLANNER_DONE;
  }
  if (shooting->progress.evaluated < shooting->progress.count) {
    return roll_out(shooting);
  }
  enter_round(shooting);
  shooting->round.count = shooting->sampler->capacity;
  return FGC_PLANNER_POPULATION;
}

static fgc_planner_status next_step(fgc_shooting *shooting) {
  switch (shooting->step) {
  case FGC_PLANNER_POPULATION:
    return open_round(shooting);
  case FGC_PLANNER_PROPOSE:
    return complete_proposals(shooting);
  case FGC_PLANNER_SCORE_STATES:
    return pass_slots(shooting);
  case FGC_PLANNER_SCORE:
    return finish_batch(shooting);
  case FGC_PLANNER_LEARN:
    return close_round(shooting);
  default:
    return resume(shooting);
  }
}

static void do_step(fgc_shooting *shooting) {
  const fgc_recipe *recipe = shooting->recipe;
  void (*const steps[])(fgc_shooting *, fgc_round *) = {
      [FGC_PLANNER_START] = recipe->start,
      [FGC_PLANNER_POPULATION] = recipe->population,
      [FGC_PLANNER_PROPOSE] = recipe->propose,
      [FGC_PLANNER_LEARN] = recipe->learn,
  };
  if (steps[shooting->step]) {
    steps[shooting->step](shooting, &shooting->round);
  }
}

void fgc_shooting_show_progress(fgc_shooting *shooting) {
  const fgc_progress *progress = &shooting->progress;
  fgc_round *round = &shooting->round;
  round->index = (int)progress->rounds - (progress->evaluated == progress->count);
  round->evaluated = (int)progress->evaluated;
  round->elites = (int)progress->elites;
  round->weighed = progress->weighed != 0;
}

int fgc_shooting_advance(void *search) {
  fgc_shooting *shooting = search;
  for (;;) {
    shooting->step = next_step(shooting);
    if (shooting->step <= FGC_PLANNER_DONE) {
      fgc_shooting_show_progress(shooting);
      return shooting->step;
    }
    if (is_delegated(shooting, shooting->step)) {
      return shooting->step;
    }
    do_step(shooting);
  }
}

bool fgc_shooting_take_root(fgc_shooting *shooting, const uint8_t *root, size_t size,
                            uint32_t seed) {
  fgc_sampler *sampler = shooting->sampler;
  if (!fgc_broadcast(sampler->engine, root, size) ||
      !fgc_sampler_begin(sampler, seed, fgc_shooting_float(shooting, "discount"),
                         fgc_shooting_float(shooting, "guidance")) ||
      !fgc_assistant_begin(&shooting->assistant, sampler)) {
    return false;
  }
  shooting->step = FGC_PLANNER_START;
  shooting->draw = 0;
  shooting->next_slot = 0;
  return fgc_snapshot(sampler->engine, 0, 1, shooting->root);
}

bool fgc_shooting_begin(void *search, const uint8_t *root, size_t size, uint32_t seed) {
  fgc_shooting *shooting = search;
  if (!fgc_shooting_take_root(shooting, root, size, seed)) {
    return false;
  }
  double earlier = shooting->progress.decisions;
  shooting->progress =
      (fgc_progress){.seed = seed, .decisions = earlier + 1, .best_score = -INFINITY};
  shooting->round = (fgc_round){.warm = earlier > 0};
  if (!is_delegated(shooting, FGC_PLANNER_START)) {
    do_step(shooting);
  }
  return true;
}
