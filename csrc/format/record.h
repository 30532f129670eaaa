// A record: a tag, two numbers and a set of named arrays.
#ifndef FGC_FORMAT_RECORD_H
#define FGC_FORMAT_RECORD_H

#include "api/format.h"

#include <stddef.h>

enum {
  FGC_TAG_BYTES = 4,
  FGC_MAX_ARRAY_NAME_BYTES = 255,
  FGC_MAX_RECORD_ARRAYS = 1024,
  FGC_MAX_RECORD_BYTES = 512 << 20, // before compression
  FGC_ARRAY_HEADER_BYTES = 10,      // the name's length, the type, the rows and the columns
};

typedef struct {
  char name[FGC_MAX_ARRAY_NAME_BYTES + 1];
  int32_t type;
  int32_t rows;
  int32_t columns;
  size_t size; // of the values, in bytes
  void *values;
} fgc_array;

struct fgc_record {
  char tag[FGC_TAG_BYTES + 1];
  int32_t key;
  int32_t count;
  int32_t array_count;
  fgc_array *arrays;
  size_t raw_size;  // of the payload before compression
  uint8_t *encoded; // what the last encoding made
};

// The bytes that an array's values take, or -1 when its type or shape is impossible.
int64_t fgc_array_size(int32_t type, int32_t rows, int32_t columns);

// Adds an array of zeros.
fgc_array *fgc_record_append(fgc_record *record, const char *name, int32_t type, int32_t rows,
                             int32_t columns);

// The array with this name, type and shape, where -1 matches any length. Fails when there is none.
const fgc_array *fgc_record_require(const fgc_record *record, const char *name, int32_t type,
                                    int32_t rows, int32_t columns);

bool fgc_record_is(const fgc_record *record, const char *tag);

// Zeroed memory, or NULL and a failure.
void *fgc_format_allocate(size_t size);

#endif
