// The thread pool, and engines on top of it. Its name gets it run under TSan as well.
#include <stdatomic.h>
#include <string.h>

#include "base/pool.h"
#include "base/random.h"
#include "busy_scene.h"
#include "check.h"

enum {
  MOST_JOBS = 100,
  WORLDS = 150,
  HASH_BYTES = 17
};

// `runs` and `shares` are plain, so TSan sees any missing order between the threads.
typedef struct {
  int threads;
  int runs[MOST_JOBS];
  int shares[FGC_MAX_THREADS];
  atomic_bool busy[FGC_MAX_THREADS];
  atomic_int faults;
} ledger;

static void note_job(void *context, int job, int worker) {
  ledger *book = context;
  if (worker < 0 || worker >= book->threads || atomic_exchange(&book->busy[worker], true)) {
    book->faults++;
    return;
  }
  book->runs[job]++;
  book->shares[worker]++;
  book->busy[worker] = false;
}

static bool runs_each_job_once(fgc_pool *pool, int threads, int count) {
  ledger book = {.threads = threads};
  fgc_pool_run(pool, note_job, &book, count);
  int total = 0;
  for (int worker = 0; worker < threads; worker++) {
    total += book.shares[worker];
  }
  bool sound = book.faults == 0 && total == count;
  for (int job = 0; job < MOST_JOBS; job++) {
    sound = sound && book.runs[job] == (job < count);
  }
  return sound;
}

static void every_job_runs_once_whatever_the_counts(void) {
  static const int sizes[] = {1, 2, 3, 8, FGC_MAX_THREADS};
  for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
    fgc_pool *pool = fgc_pool_create(sizes[i]);
    for (int count = 0; count <= MOST_JOBS; count += 1 + count / 8) {
      CHECK(runs_each_job_once(pool, sizes[i], count));
    }
    fgc_pool_destroy(pool);
  }
}

static void a_pool_may_end_before_its_threads_have_started(void) {
  for (int i = 0; i < 20; i++) {
    fgc_pool *pool = fgc_pool_create(4);
    CHECK(pool != NULL);
    fgc_pool_destroy(pool);
  }
}

static void play(int threads, char hashes[WORLDS][HASH_BYTES]) {
  fgc_scene *scene = busy_scene();
  fgc_engine *engine = fgc_engine_create(scene, WORLDS, threads, 7);
  fgc_scene_release(scene);
  REQUIRE(engine && fgc_action_size(engine) == BUSY_ACTION_SIZE);
  float *observations = fgc_allocate(sizeof(float) * WORLDS * fgc_observation_size(engine));
  fgc_set_trace(engine, FGC_TRACE_WORK);
  fgc_random random = fgc_random_seeded(1, 0);
  for (int round = 0; round < 4; round++) {
    float actions[WORLDS * BUSY_ACTION_SIZE];
    int32_t frames[WORLDS];
    int32_t sources[WORLDS];
    for (int i = 0; i < WORLDS * BUSY_ACTION_SIZE; i++) {
      actions[i] = 2 * fgc_random_uniform(&random) - 1;
    }
    for (int i = 0; i < WORLDS; i++) {
      frames[i] = fgc_random_below(&random, 20);
      sources[i] = fgc_random_below(&random, WORLDS);
    }
    CHECK(fgc_gather(engine, sources));
    CHECK(fgc_step(engine, actions, 0, frames));
    fgc_observe(engine, observations);
  }
  for (int i = 0; i < WORLDS; i++) {
    fgc_hash(engine, i, hashes[i]);
  }
  fgc_release(observations);
  fgc_engine_destroy(engine);
}

static void the_thread_count_changes_no_bit(void) {
  char alone[WORLDS][HASH_BYTES];
  char shared[WORLDS][HASH_BYTES];
  play(1, alone);
  play(5, shared);
  CHECK(memcmp(alone, shared, sizeof alone) == 0);
  CHECK(strcmp(alone[0], alone[1]) != 0);
}

int main(void) {
  RUN(every_job_runs_once_whatever_the_counts);
  RUN(a_pool_may_end_before_its_threads_have_started);
  RUN(the_thread_count_changes_no_bit);
  return check_summary();
}
