#include "solver/envelope.h"

#include "base/maths.h"

static double dot_between(const double *a, const double *b, int first, int end) {
  double sum = 0;
  for (int i = first; i < end; i++) {
    sum += a[i] * b[i];
  }
  return sum;
}

void fgc_envelope_set_identity(const fgc_envelope *matrix) {
  for (int i = 0; i < matrix->size; i++) {
    double *row = fgc_envelope_row(matrix, i);
    for (int j = matrix->first_column[i]; j <= i; j++) {
      row[j] = j == i;
    }
  }
}

void fgc_envelope_factor(const fgc_envelope *matrix) {
  for (int i = 0; i < matrix->size; i++) {
    double *row = fgc_envelope_row(matrix, i);
    int first = matrix->first_column[i];
    for (int j = first; j < i; j++) {
      const double *above = fgc_envelope_row(matrix, j);
      int shared = fgc_max_int(first, matrix->first_column[j]);
      row[j] = (row[j] - dot_between(row, above, shared, j)) * above[j];
    }
    row[i] = 1 / __builtin_sqrt(row[i] - dot_between(row, row, first, i));
  }
}

void fgc_envelope_solve(const fgc_envelope *factor, double *vector) {
  for (int i = 0; i < factor->size; i++) {
    const double *row = fgc_envelope_row(factor, i);
    vector[i] = (vector[i] - dot_between(row, vector, factor->first_column[i], i)) * row[i];
  }
  for (int i = factor->size - 1; i >= 0; i--) {
    const double *row = fgc_envelope_row(factor, i);
    vector[i] *= row[i];
    for (int j = factor->first_column[i]; j < i; j++) {
      vector[j] -= row[j] * vector[i];
    }
  }
}
