#include "format/record.h"

#include "base/error.h"

#include <stdlib.h>
#include <string.h>

void *fgc_format_allocate(size_t size) {
  // The spare byte ends text, and keeps an empty array from looking like a failure.
  void *memory = calloc(size + 1, 1);
  if (!memory) {
    fgc_fail("out_of_memory", "There is not enough memory for this file.");
  }
  return memory;
}

fgc_record *fgc_record_create(const char *tag, int32_t key, int32_t count) {
  if (strlen(tag) != FGC_TAG_BYTES || strspn(tag, "ABCDEFGHIJKLMNOPQRSTUVWXYZ") != FGC_TAG_BYTES ||
      key < 0 || count < 0) {
    fgc_fail("bad_record", "A record needs a tag of four capitals, and numbers from 0 up.");
    return NULL;
  }
  fgc_record *record = fgc_format_allocate(sizeof *record);
  if (record) {
    memcpy(record->tag, tag, FGC_TAG_BYTES);
    record->key = key;
    record->count = count;
  }
  return record;
}

void fgc_record_destroy(fgc_record *record) {
  if (!record) {
    return;
  }
  for (int32_t i = 0; i < record->array_count; i++) {
    free(record->arrays[i].values);
  }
  free(record->arrays);
  free(record->encoded);
  free(record);
}

int64_t fgc_array_size(int32_t type, int32_t rows, int32_t columns) {
  static const uint8_t VALUE_BYTES[] = {1, 1, 1, 2, 2, 4, 4, 4, 8};
  int64_t values = (int64_t)rows * columns;
  bool known = type >= FGC_ARRAY_TEXT && type <= FGC_ARRAY_F64;
  if (!known || rows < 0 || columns < 0 || values > INT32_MAX) {
    return -1;
  }
  return values * VALUE_BYTES[type];
}

fgc_array *fgc_record_append(fgc_record *record, const char *name, int32_t type, int32_t rows,
                             int32_t columns) {
  size_t name_size = strlen(name);
  int64_t size = fgc_array_size(type, rows, columns);
  if (size < 0 || name_size == 0 || name_size > FGC_MAX_ARRAY_NAME_BYTES ||
      fgc_record_find(record, name) >= 0) {
    fgc_fail("bad_record", "The array \"%.64s\" has a bad name, type or shape.", name);
    return NULL;
  }
  int64_t raw_size = (int64_t)(record->raw_size + FGC_ARRAY_HEADER_BYTES + name_size) + size;
  if (raw_size > FGC_MAX_RECORD_BYTES || record->array_count == FGC_MAX_RECORD_ARRAYS) {
    fgc_fail("file_too_large", "A record holds at most %d MiB in %d arrays.",
             FGC_MAX_RECORD_BYTES >> 20, FGC_MAX_RECORD_ARRAYS);
    return NULL;
  }
  fgc_array *arrays = fgc_format_allocate((size_t)(record->array_count + 1) * sizeof *arrays);
  void *values = arrays ? fgc_format_allocate((size_t)size) : NULL;
  if (!values) {
    free(arrays);
    return NULL;
  }
  for (int32_t i = 0; i < record->array_count; i++) {
    arrays[i] = record->arrays[i];
  }
  free(record->arrays);
  record->arrays = arrays;
  record->raw_size = (size_t)raw_size;

  fgc_array *array = &arrays[record->array_count++];
  *array = (fgc_array){
      .type = type, .rows = rows, .columns = columns, .size = (size_t)size, .values = values};
  memcpy(array->name, name, name_size + 1);
  return array;
}

bool fgc_record_add(fgc_record *record, const char *name, int32_t type, int32_t rows,
                    int32_t columns, const void *values) {
  fgc_array *array = fgc_record_append(record, name, type, rows, columns);
  if (array && array->size > 0) {
    memcpy(array->values, values, array->size);
  }
  return array != NULL;
}

int32_t fgc_record_find(const fgc_record *record, const char *name) {
  for (int32_t i = 0; i < record->array_count; i++) {
    if (strcmp(record->arrays[i].name, name) == 0) {
      return i;
    }
  }
  return -1;
}

static const fgc_array *array_at(const fgc_record *record, int32_t index) {
  static const fgc_array NONE = {.type = -1, .rows = -1, .columns = -1};
  return index >= 0 && index < record->array_count ? &record->arrays[index] : &NONE;
}

const fgc_array *fgc_record_require(const fgc_record *record, const char *name, int32_t type,
                                    int32_t rows, int32_t columns) {
  const fgc_array *array = array_at(record, fgc_record_find(record, name));
  if (array->type != type || (rows >= 0 && array->rows != rows) ||
      (columns >= 0 && array->columns != columns)) {
    fgc_fail("damaged_file", "The file's %s record has no \"%s\" of the right type and shape.",
             record->tag, name);
    return NULL;
  }
  return array;
}

bool fgc_record_is(const fgc_record *record, const char *tag) {
  return strcmp(record->tag, tag) == 0;
}

const char *fgc_record_tag(const fgc_record *record) {
  return record->tag;
}

int32_t fgc_record_key(const fgc_record *record) {
  return record->key;
}

int32_t fgc_record_count(const fgc_record *record) {
  return record->count;
}

int32_t fgc_record_arrays(const fgc_record *record) {
  return record->array_count;
}

const uint8_t *fgc_record_bytes(const fgc_record *record) {
  return record->encoded;
}

const char *fgc_array_name(const fgc_record *record, int32_t index) {
  const fgc_array *array = array_at(record, index);
  return array->values ? array->name : NULL;
}

int32_t fgc_array_type(const fgc_record *record, int32_t index) {
  return array_at(record, index)->type;
}

int32_t fgc_array_rows(const fgc_record *record, int32_t index) {
  return array_at(record, index)->rows;
}

int32_t fgc_array_columns(const fgc_record *record, int32_t index) {
  return array_at(record, index)->columns;
}

const void *fgc_array_values(const fgc_record *record, int32_t index) {
  return array_at(record, index)->values;
}
