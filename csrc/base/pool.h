// A pool of threads that share out numbered jobs. The calling thread takes part.
#ifndef FGC_BASE_POOL_H
#define FGC_BASE_POOL_H

#include "api/base.h"

typedef struct fgc_pool fgc_pool;

// `worker` is below the pool's thread count, and no two jobs have the same one at once.
typedef void fgc_job(void *context, int job, int worker);

// NULL is a valid pool, which runs every job on the caller. It is what one thread gets, and any
// count in a build without threads or on a system that will start none.
fgc_pool *fgc_pool_create(int threads);
void fgc_pool_destroy(fgc_pool *pool);

// Returns when jobs 0 to count - 1 have all run.
void fgc_pool_run(fgc_pool *pool, fgc_job *job, void *context, int count);

#endif
