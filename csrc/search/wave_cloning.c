// Who clones whom. Nothing is copied here: the choices become one simultaneous gather.
#include "base/maths.h"
#include "search/fitness.h"
#include "search/wave.h"

// The lower score is worse, and between equals the later walker.
static bool is_worse(const float *scores, int a, int b) {
  return scores[a] < scores[b] || (scores[a] == scores[b] && a > b);
}

// Sinks `walker` from `place` in a binary heap whose top is its worst member.
static void sink(int32_t *heap, int size, int place, int walker, const float *scores) {
  for (int child = 2 * place + 1; child < size; child = 2 * place + 1) {
    child += child + 1 < size && is_worse(scores, heap[child + 1], heap[child]);
    if (!is_worse(scores, heap[child], walker)) {
      break;
    }
    heap[place] = heap[child];
    place = child;
  }
  heap[place] = walker;
}

// Puts the best living walkers in the first slots, and returns how many they are.
static int seat_elites(fgc_wave *wave) {
  int32_t *seats = wave->cloning.seats;
  const float *scores = wave->scores;
  int walkers = wave->settings.walkers;
  for (int slot = 0; slot < walkers; slot++) {
    seats[slot] = slot;
  }
  int elites = fgc_min_int(wave->settings.elites, wave->living);
  int unfilled = elites;
  for (int walker = 0; walker < walkers && elites > 0; walker++) {
    if (!wave->alive[walker]) {
      continue;
    }
    // Filling the heap from its last place to its first orders it on the way.
    if (unfilled > 0) {
      sink(seats, elites, --unfilled, walker, scores);
    } else if (is_worse(scores, seats[0], walker)) {
      sink(seats, elites, 0, walker, scores);
    }
  }
  return elites;
}

static int list_living_slots(fgc_wave *wave) {
  const fgc_cloning *cloning = &wave->cloning;
  int count = 0;
  for (int slot = 0; slot < wave->settings.walkers; slot++) {
    cloning->living[count] = slot;
    count += wave->alive[cloning->seats[slot]];
  }
  return count;
}

// A living companion for each slot: a permutation when all are living.
static void draw_companions(fgc_wave *wave, int living, fgc_random *random) {
  int32_t *companions = wave->cloning.companions;
  int walkers = wave->settings.walkers;
  if (living < walkers) {
    for (int slot = 0; slot < walkers; slot++) {
      companions[slot] = wave->cloning.living[fgc_random_below(random, living)];
    }
    return;
  }
  for (int slot = 0; slot < walkers; slot++) {
    int other = fgc_random_below(random, slot + 1);
    companions[slot] = companions[other];
    companions[other] = slot;
  }
}

static void measure_fitness(fgc_wave *wave) {
  const fgc_cloning *cloning = &wave->cloning;
  const fgc_wave_settings *settings = &wave->settings;
  int size = wave->engine->scene->observation_size;
  fgc_observe_state(wave->engine, cloning->observations);
  for (int slot = 0; slot < settings->walkers; slot++) {
    int walker = cloning->seats[slot];
    int companion = cloning->seats[cloning->companions[slot]];
    cloning->distances[slot] = fgc_observation_distance(
        cloning->observations + walker * size, cloning->observations + companion * size, size);
    cloning->returns[slot] = wave->scores[walker];
  }
  fgc_fitness(cloning->fitness, cloning->distances, cloning->returns, settings->walkers,
              settings->distance_coef, settings->reward_coef);
}

void fgc_wave_choose_sources(fgc_wave *wave, fgc_random *random) {
  const fgc_cloning *cloning = &wave->cloning;
  int elites = seat_elites(wave);
  int living = list_living_slots(wave);
  draw_companions(wave, living, random);
  measure_fitness(wave);
  draw_companions(wave, living, random);

  int clones = 0;
  for (int slot = 0; slot < wave->settings.walkers; slot++) {
    int companion = cloning->companions[slot];
    float own = cloning->fitness[slot];
    // (theirs - own) / own > draw, without the division. The choice is a coin's toss to the
    // processor, so it is made without a branch.
    bool outdone = cloning->fitness[companion] - own > fgc_random_uniform(random) * own;
    bool is_dead = !wave->alive[cloning->seats[slot]];
    int cloned = (outdone | is_dead) & (slot >= elites);
    wave->sources[slot] = cloning->seats[slot + cloned * (companion - slot)];
    clones += cloned;
  }
  wave->clones = clones;
}
