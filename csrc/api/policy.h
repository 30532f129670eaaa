// Policies: small networks from a scene's inputs to its channels, with the same bits on every
// build. docs/look-up/policies.md describes their file.
#ifndef FGC_API_POLICY_H
#define FGC_API_POLICY_H

#include "api/engine.h"

typedef struct fgc_policy fgc_policy;

// Reads `length` bytes of JSON. A policy never changes, so engines and threads may share it.
FGC_API fgc_policy *fgc_policy_create(const char *text, size_t length);
FGC_API void fgc_policy_destroy(fgc_policy *policy);

// Its file without `training`, to be freed with fgc_release. Every number reads back exactly.
FGC_API char *fgc_policy_text(const fgc_policy *policy);

// How many frames each of its actions is held for.
FGC_API int fgc_policy_frames(const fgc_policy *policy);

// Refuses, with the code "policy_mismatch", unless the engine's scene has the policy's inputs and
// channels, in order. The functions below check that too.
FGC_API bool fgc_policy_check(const fgc_policy *policy, const fgc_engine *engine);

// Writes what the policy does in each world as it stands: [worlds][action size], within bounds.
FGC_API bool fgc_policy_act(const fgc_policy *policy, fgc_engine *engine, float *actions);

// Writes [worlds] estimates by the policy's `value` network, and fails if it has none.
FGC_API bool fgc_policy_values(const fgc_policy *policy, fgc_engine *engine, float *values);

// Lets the policy play `actions` actions in every world. The rows end as they would by
// fgc_policy_act and fgc_step in turns, and fgc_outcomes has the sums.
FGC_API bool fgc_policy_play(const fgc_policy *policy, fgc_engine *engine, int actions);

// As fgc_reset, and then varies a start that the scene's own formulas leave fixed: vehicles move to
// a random gate, or a little way off, and joints get small speeds.
FGC_API bool fgc_reset_varied(fgc_engine *engine, int world, uint32_t seed);

#endif
