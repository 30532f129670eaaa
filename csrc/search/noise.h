// Gaussian noise: independent draws, and sequences whose neighbours are alike.
#ifndef FGC_SEARCH_NOISE_H
#define FGC_SEARCH_NOISE_H

#include "base/maths.h"
#include "base/memory.h"
#include "base/random.h"

// Two independent numbers of mean 0 and variance 1.
fgc_point fgc_noise_normal_pair(fgc_random *random);

// Any number of them.
void fgc_noise_normals(fgc_random *random, float *values, int count);

// Makes sequences whose power falls as frequency^-beta, two at a time.
typedef struct {
  int length;          // of a sequence
  int size;            // the power of two that it is padded to
  float beta;          // that `amplitudes` is for
  float *amplitudes;   // [size]; their squares sum to 1, which is each value's variance
  fgc_point *twiddles; // [size / 2]
  fgc_point *values;   // [size]: one sequence in x, the other in y
} fgc_noise;

void fgc_noise_carve(fgc_noise *noise, fgc_arena *arena, int length);
void fgc_noise_prepare(fgc_noise *noise);

// Fills the first `length` of `values`.
void fgc_noise_draw(fgc_noise *noise, fgc_random *random, float beta);

// Writes how alike two values are that lie 0 to `length` - 1 places apart.
void fgc_noise_correlations(fgc_noise *noise, float beta, double *correlations);

#endif
