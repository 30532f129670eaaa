// Training a policy by an evolution strategy.
//
//   fgc_training *training = fgc_training_create(&engine, 1, "{\"hidden\": 16}", NULL, 7, threads);
//   while (fgc_training_advance(training) == FGC_TRAINING_PAUSED) {
//   }
//   char *file = fgc_training_policy(training, false);
//
// The result depends only on the scenes, the settings and the seed.
#ifndef FGC_API_TRAINING_H
#define FGC_API_TRAINING_H

#include "api/policy.h"

enum {
  FGC_MOST_TRAINING_SCENES = 64
};

typedef struct fgc_training fgc_training;

// JSON, to be freed with fgc_release: each setting's label, help, default and range. With an
// engine, which may be NULL, the defaults are those for its scene.
FGC_API char *fgc_training_table(const fgc_engine *model);

// Copies the scene, weights, parameters and physics of each of `count` engines, which must have the
// same inputs and channels. `settings` is a JSON object or NULL. `saved` is a policy's file or
// NULL: training goes on from that network, and from its seed, settings and state if it has them.
FGC_API fgc_training *fgc_training_create(fgc_engine *const *models, int count,
                                          const char *settings, const char *saved, uint32_t seed,
                                          int threads);
FGC_API void fgc_training_destroy(fgc_training *training);

typedef enum {
  FGC_TRAINING_FAILED = -1,
  FGC_TRAINING_PAUSED, // there is more to do
  FGC_TRAINING_DONE
} fgc_training_status;

// Plays a few actions of every candidate, and returns an fgc_training_status.
FGC_API int fgc_training_advance(fgc_training *training);

// JSON, to be freed with fgc_release: { seed, settings, generation, frames, score, reward, curve }
// as of the last whole generation. The curve has frames, score and reward for each point in turn.
FGC_API char *fgc_training_progress(const fgc_training *training);

// The policy's file, to be freed with fgc_release. If `resumable`, it also has the state from which
// fgc_training_create goes on as if it had never stopped.
FGC_API char *fgc_training_policy(const fgc_training *training, bool resumable);

#endif
