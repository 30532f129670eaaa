// Who clones whom. Nothing is copied here: the choices become one simultaneous gather.
#include <string.h>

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

// Puts a flock's best living walkers in its first slots, and returns how many they are.
static int seat_elites(fgc_wave *wave, fgc_flock flock) {
  int32_t *seats = wave->cloning.seats;
  const float *scores = wave->scores;
  int living = 0;
  for (int slot = 0; slot < flock.count; slot++) {
    seats[slot] = flock.first + slot;
    living += wave->alive[flock.first + slot];
  }
  int elites =
      fgc_min_int(wave->settings.elites, fgc_min_int(living, flock.count - (flock.leader >= 0)));
  int unfilled = elites;
  for (int walker = flock.first; walker < flock.first + flock.count && elites > 0; walker++) {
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

static int list_living_slots(fgc_wave *wave, int slots) {
  const fgc_cloning *cloning = &wave->cloning;
  int count = 0;
  for (int slot = 0; slot < slots; slot++) {
    cloning->living[count] = slot;
    count += wave->alive[cloning->seats[slot]];
  }
  return count;
}

// A living companion for each slot: a permutation when all are living.
static void draw_companions(fgc_wave *wave, int slots, int living, fgc_random *random) {
  int32_t *companions = wave->cloning.companions;
  if (living < slots) {
    for (int slot = 0; slot < slots; slot++) {
      companions[slot] = wave->cloning.living[fgc_random_below(random, living)];
    }
    return;
  }
  for (int slot = 0; slot < slots; slot++) {
    int other = fgc_random_below(random, slot + 1);
    companions[slot] = companions[other];
    companions[other] = slot;
  }
}

static void measure_fitness(fgc_wave *wave, int slots) {
  const fgc_cloning *cloning = &wave->cloning;
  const fgc_wave_settings *settings = &wave->settings;
  int size = wave->engine->scene->observation_size;
  for (int slot = 0; slot < slots; slot++) {
    int walker = cloning->seats[slot];
    int companion = cloning->seats[cloning->companions[slot]];
    cloning->distances[slot] = fgc_observation_distance(
        cloning->observations + walker * size, cloning->observations + companion * size, size);
    cloning->returns[slot] = wave->scores[walker];
  }
  fgc_fitness(cloning->fitness, cloning->distances, cloning->returns, slots,
              settings->distance_coef, settings->reward_coef);
}

// Slots count from the flock's first. A flock with nobody alive stays as it is.
static void clone_within(fgc_wave *wave, fgc_flock flock, fgc_random *random) {
  const fgc_cloning *cloning = &wave->cloning;
  int32_t *sources = wave->sources + flock.first;
  int elites = seat_elites(wave, flock);
  int living = list_living_slots(wave, flock.count);
  if (living == 0) {
    memcpy(sources, cloning->seats, (size_t)flock.count * sizeof *sources);
    return;
  }
  draw_companions(wave, flock.count, living, random);
  measure_fitness(wave, flock.count);
  draw_companions(wave, flock.count, living, random);
  for (int slot = 0; slot < flock.count; slot++) {
    int companion = cloning->companions[slot];
    float own = cloning->fitness[slot];
    // (theirs - own) / own > draw, without the division. The choice is a coin's toss to the
    // processor, so it is made without a branch.
    bool outdone = cloning->fitness[companion] - own > fgc_random_uniform(random) * own;
    bool leads = flock.first + slot == flock.leader;
    bool is_dead = !wave->alive[cloning->seats[slot]];
    int cloned = ((outdone & !leads) | is_dead) & (slot >= elites);
    sources[slot] = cloning->seats[slot + cloned * (companion - slot)];
    wave->clones += cloned;
  }
}

void fgc_wave_choose_sources(fgc_wave *wave, fgc_random *random) {
  fgc_observe_state(wave->engine, wave->cloning.observations);
  wave->clones = 0;
  for (int flock = 0; flock < wave->flocks; flock++) {
    clone_within(wave, fgc_flock_of(wave, flock), random);
  }
}
