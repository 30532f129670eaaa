// Arrays of a record that the library's reader has already found to be there, and of the right
// type.
#ifndef FGC_NATIVE_RECORDS_H
#define FGC_NATIVE_RECORDS_H

#include "input.h"

static inline const void *array_values(const fgc_record *record, const char *name) {
  return fgc_array_values(record, fgc_record_find(record, name));
}

static inline int array_rows(const fgc_record *record, const char *name) {
  return fgc_array_rows(record, fgc_record_find(record, name));
}

// -1 when there is no such array.
static inline int array_columns(const fgc_record *record, const char *name) {
  return fgc_array_columns(record, fgc_record_find(record, name));
}

// The scene that a run or a checkpoint holds.
loaded_scene embedded_scene(const fgc_record *record);

// Takes one weight for each reward term.
void set_weights(fgc_engine *engine, const double *weights);

// Ends the program on a value that no float can hold.
float to_float(double value);

#endif
