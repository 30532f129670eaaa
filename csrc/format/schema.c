#include "format/schema.h"

#include "base/error.h"

static bool fail_malformed(const char *problem) {
  return fgc_fail("damaged_file", "The file is damaged: %s.", problem);
}

static bool has_text(const fgc_record *record, const char *name) {
  return fgc_record_require(record, name, FGC_ARRAY_TEXT, -1, 1);
}

static bool accept_plan(const fgc_record *record) {
  return has_text(record, "scene") && has_text(record, "info") &&
         fgc_record_require(record, "root", FGC_ARRAY_U8, -1, 1) &&
         fgc_record_require(record, "weights", FGC_ARRAY_F64, 1, -1);
}

// A HEAD or an EDIT.
static bool accept_edition(fgc_schema *schema, const fgc_record *record) {
  const fgc_array *shape = fgc_record_require(record, "shape", FGC_ARRAY_I32, 1, 3);
  if (!shape || !has_text(record, "scene") || !has_text(record, "info")) {
    return false;
  }
  const int32_t *sizes = shape->values;
  bool keeps_channels = fgc_record_is(record, "HEAD") || sizes[1] == schema->action_dim;
  if (sizes[0] < 1 || sizes[1] < 0 || sizes[2] < 0 || !keeps_channels) {
    return fail_malformed("its shape is impossible");
  }
  schema->row_words = sizes[0] > schema->row_words ? sizes[0] : schema->row_words;
  schema->action_dim = sizes[1];
  schema->terms = sizes[2] > schema->terms ? sizes[2] : schema->terms;
  return fgc_record_require(record, "weights", FGC_ARRAY_F64, 1, sizes[2]);
}

// Edits come in order, each just before the chunk that holds its frame.
static bool accept_edit(fgc_schema *schema, const fgc_record *record) {
  int32_t frame = record->key;
  if (frame <= schema->last_edit || frame - frame % FGC_CHUNK_FRAMES != schema->frames) {
    return fail_malformed("an edit of its scene is out of place");
  }
  schema->last_edit = frame;
  return accept_edition(schema, record);
}

static bool is_whole(double value, double low, double high) {
  return value >= low && value <= high && value == (double)(int32_t)value;
}

// Each row of `log` begins with the frame that its command comes before.
static bool accept_log(const fgc_record *record, const fgc_array *log, bool names_body) {
  const double *values = log->values;
  double earliest = record->key;
  for (int32_t i = 0; i < log->rows; i++, values += log->columns) {
    if (!is_whole(values[0], earliest, record->key + record->count - 1) ||
        (names_body && !is_whole(values[1], 0, INT32_MAX))) {
      return fail_malformed("a command lies outside its chunk");
    }
    earliest = values[0];
  }
  return true;
}

static bool accept_chunk(fgc_schema *schema, const fgc_record *record) {
  int32_t count = record->count;
  if (record->key != schema->frames || record->key % FGC_CHUNK_FRAMES != 0 || count < 1 ||
      count > FGC_CHUNK_FRAMES || record->key > INT32_MAX - FGC_CHUNK_FRAMES) {
    return fail_malformed("a chunk of frames is missing or out of place");
  }
  const fgc_array *cuts = fgc_record_require(record, "cuts", FGC_ARRAY_U8, count, 1);
  const fgc_array *shoves = fgc_record_require(record, "shoves", FGC_ARRAY_F64, -1, 4);
  const fgc_array *weights =
      fgc_record_require(record, "weights", FGC_ARRAY_F64, -1, 1 + schema->terms);
  if (!cuts || !shoves || !weights ||
      !fgc_record_require(record, "rows", FGC_ARRAY_U32, count, schema->row_words) ||
      !fgc_record_require(record, "actions", FGC_ARRAY_F32, count, schema->action_dim) ||
      !fgc_record_require(record, "terms", FGC_ARRAY_F32, count, schema->terms) ||
      !fgc_record_require(record, "decisions", FGC_ARRAY_I32, count, 1) ||
      !accept_log(record, shoves, true) || !accept_log(record, weights, false)) {
    return false;
  }
  if (fgc_record_find(record, "parameters") >= 0 &&
      !fgc_record_require(record, "parameters", FGC_ARRAY_F32, count, -1)) {
    return false;
  }
  if (schema->last_edit >= record->key + count) {
    return fail_malformed("an edit of its scene lies past its last frame");
  }
  if (record->key == 0 && !*(const uint8_t *)cuts->values) {
    return fail_malformed("its first frame is not a root");
  }
  schema->frames += count;
  return true;
}

bool fgc_schema_accept(fgc_schema *schema, int32_t kind, const fgc_record *record) {
  bool opens = fgc_record_is(record, kind == FGC_FILE_RUN ? "HEAD" : "PLAN");
  if (opens == schema->begun) {
    return fail_malformed("its first record is missing or repeated");
  }
  schema->begun = true;
  if (fgc_record_is(record, "PLAN")) {
    return accept_plan(record);
  }
  if (kind != FGC_FILE_RUN) {
    return true;
  }
  if (opens) {
    return accept_edition(schema, record);
  }
  if (fgc_record_is(record, "EDIT")) {
    return accept_edit(schema, record);
  }
  // Other records only annotate the run, and a later release may add kinds of its own.
  return !fgc_record_is(record, "CHNK") || accept_chunk(schema, record);
}

bool fgc_schema_complete(const fgc_schema *schema, int32_t kind) {
  return (kind == FGC_FILE_RUN ? schema->frames > 0 : schema->begun) ||
         fail_malformed("it holds nothing");
}
