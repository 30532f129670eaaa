// Reading a search's own arrays, named "state/NAME", from a checkpoint.
#ifndef FGC_SEARCH_SAVED_H
#define FGC_SEARCH_SAVED_H

#include <string.h>

#include "api/format.h"
#include "base/error.h"

static inline bool fgc_refuse_saved(const char *name) {
  return fgc_fail("bad_checkpoint",
                  "The checkpoint's \"%s\" does not fit this scene and these settings.",
                  name + strlen("state/"));
}

// The record's array of this name, type and length, or NULL.
static inline const void *fgc_saved_values(const fgc_record *record, const char *name, int type,
                                           int length) {
  int index = fgc_record_find(record, name);
  bool fits = index >= 0 && fgc_array_type(record, index) == type &&
              (int64_t)fgc_array_rows(record, index) * fgc_array_columns(record, index) == length;
  return fits ? fgc_array_values(record, index) : NULL;
}

#endif
