// Solves a symmetric, positive definite system whose rows begin with runs of zeros. Factoring keeps
// those zeros, so a stack or a chain costs in proportion to its length.
#ifndef FGC_SOLVER_ENVELOPE_H
#define FGC_SOLVER_ENVELOPE_H

#include <stddef.h>

typedef struct {
  int size;
  double *entries;         // the lower triangle, by rows
  const int *first_column; // [size]: entries to the left of it are zero, and are never read
} fgc_envelope;

static inline double *fgc_envelope_row(const fgc_envelope *matrix, int row) {
  return matrix->entries + (ptrdiff_t)row * (row + 1) / 2;
}

void fgc_envelope_set_identity(const fgc_envelope *matrix);

// Replaces the matrix by L, where L Lᵀ is the matrix. L's diagonal is stored inverted.
void fgc_envelope_factor(const fgc_envelope *matrix);

// Replaces b by the x of L Lᵀ x = b.
void fgc_envelope_solve(const fgc_envelope *factor, double *vector);

#endif
