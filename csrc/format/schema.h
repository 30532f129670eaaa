// Which records a file must have, in what order, and with what arrays.
#ifndef FGC_FORMAT_SCHEMA_H
#define FGC_FORMAT_SCHEMA_H

#include "format/record.h"

// What the records so far oblige the rest to be. Starts as zeros.
typedef struct {
  bool begun;        // the HEAD of a run, or the PLAN of a checkpoint, has been seen
  int32_t row_words; // the most of any edition so far
  int32_t action_dim;
  int32_t terms;     // likewise
  int32_t last_edit; // its frame, or 0
  int32_t frames;
} fgc_schema;

bool fgc_schema_accept(fgc_schema *schema, int32_t kind, const fgc_record *record);

// Whether a file may end here.
bool fgc_schema_complete(const fgc_schema *schema, int32_t kind);

#endif
