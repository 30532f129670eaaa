#include "base/pool.h"

static void run_on_caller(fgc_job *job, void *context, int count) {
  for (int i = 0; i < count; i++) {
    job(context, i, 0);
  }
}

#ifdef FGC_THREADS

#include <pthread.h>

#include "api/engine.h"

typedef struct {
  fgc_pool *pool;
  pthread_t thread;
  int index;
} pool_worker;

// Jobs are claimed one at a time and nobody spins. The caller waits only for jobs that another
// thread has begun, so having more threads than cores costs little.
struct fgc_pool {
  pthread_mutex_t lock; // guards everything below
  pthread_cond_t work_arrived;
  pthread_cond_t work_finished;
  fgc_job *job;
  void *context;
  int count, claimed, finished;
  bool closing;
  int worker_count;
  pool_worker workers[FGC_MAX_THREADS];
};

// Called, and returns, with the lock held.
static void run_unclaimed_jobs(fgc_pool *pool, int worker) {
  while (pool->claimed < pool->count) {
    int job = pool->claimed++;
    if (pool->claimed < pool->count) {
      // Each thread wakes one more, so a short run is over before it has woken them all.
      pthread_cond_signal(&pool->work_arrived);
    }
    pthread_mutex_unlock(&pool->lock);
    pool->job(pool->context, job, worker);
    pthread_mutex_lock(&pool->lock);
    if (++pool->finished == pool->count) {
      pthread_cond_signal(&pool->work_finished);
    }
  }
}

static void *serve(void *argument) {
  pool_worker *worker = argument;
  fgc_pool *pool = worker->pool;
  pthread_mutex_lock(&pool->lock);
  while (!pool->closing) {
    if (pool->claimed < pool->count) {
      run_unclaimed_jobs(pool, worker->index);
    } else {
      pthread_cond_wait(&pool->work_arrived, &pool->lock);
    }
  }
  pthread_mutex_unlock(&pool->lock);
  return NULL;
}

fgc_pool *fgc_pool_create(int threads) {
  fgc_pool *pool = threads > 1 ? fgc_allocate(sizeof *pool) : NULL;
  if (!pool) {
    return NULL;
  }
  pthread_mutex_init(&pool->lock, NULL);
  pthread_cond_init(&pool->work_arrived, NULL);
  pthread_cond_init(&pool->work_finished, NULL);
  while (pool->worker_count < threads - 1 && pool->worker_count < FGC_MAX_THREADS) {
    pool_worker *worker = &pool->workers[pool->worker_count];
    worker->pool = pool;
    worker->index = pool->worker_count + 1;
    if (pthread_create(&worker->thread, NULL, serve, worker) != 0) {
      break; // results do not depend on the thread count, so fewer will do
    }
    pool->worker_count++;
  }
  return pool;
}

void fgc_pool_destroy(fgc_pool *pool) {
  if (!pool) {
    return;
  }
  pthread_mutex_lock(&pool->lock);
  pool->closing = true;
  pthread_cond_broadcast(&pool->work_arrived);
  pthread_mutex_unlock(&pool->lock);
  for (int i = 0; i < pool->worker_count; i++) {
    pthread_join(pool->workers[i].thread, NULL);
  }
  pthread_cond_destroy(&pool->work_finished);
  pthread_cond_destroy(&pool->work_arrived);
  pthread_mutex_destroy(&pool->lock);
  fgc_release(pool);
}

void fgc_pool_run(fgc_pool *pool, fgc_job *job, void *context, int count) {
  if (!pool || count < 2) {
    run_on_caller(job, context, count);
    return;
  }
  pthread_mutex_lock(&pool->lock);
  pool->job = job;
  pool->context = context;
  pool->count = count;
  pool->claimed = 0;
  pool->finished = 0;
  run_unclaimed_jobs(pool, 0);
  while (pool->finished < pool->count) {
    pthread_cond_wait(&pool->work_finished, &pool->lock);
  }
  pthread_mutex_unlock(&pool->lock);
}

#else

fgc_pool *fgc_pool_create(int threads) {
  (void)threads;
  return NULL;
}

void fgc_pool_destroy(fgc_pool *pool) {
  (void)pool;
}

void fgc_pool_run(fgc_pool *pool, fgc_job *job, void *context, int count) {
  (void)pool;
  run_on_caller(job, context, count);
}

#endif
