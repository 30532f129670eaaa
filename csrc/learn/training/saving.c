// A training run as JSON: its progress, and the `training` of a policy's file.
#include <cJSON.h>

#include "learn/training/training.h"
#include "scene/reading/read.h"

enum {
  POINT_FLOATS = sizeof(fgc_curve_point) / sizeof(float)
};

// clang-format off
#define NEEDED(kind, key, most) {.name = (key), .type = FGC_FIELD_##kind, .flags = FGC_REQUIRED, .high = (most)}
#define OBJECT(key, ...) \
  {.name = (key), .type = FGC_FIELD_OBJECT, .flags = FGC_OPEN, .fields = (const fgc_field[]){__VA_ARGS__, FGC_FIELDS_END}}

static const fgc_field file_field = OBJECT(NULL, OBJECT("training",
  NEEDED(INTEGER, "seed", UINT32_MAX),
  {.name = "settings", .type = FGC_FIELD_OBJECT, .flags = FGC_OPEN},
  NEEDED(INTEGER, "generation", FGC_MOST_GENERATIONS),
  NEEDED(NUMBER, "frames", 1e15),
  OBJECT("state",
    NEEDED(NUMBER, "input_samples", 2 * FGC_SETTLED_SAMPLES),
    FGC_FLOATS("gradients", FGC_REQUIRED, -FGC_LARGEST_WEIGHT),
    FGC_FLOATS("squares", FGC_REQUIRED, 0),
    FGC_FLOATS("curve", FGC_REQUIRED, -FGC_LARGEST_WEIGHT))));
// clang-format on

// Other programs may put what they like in `training`, so it is read only if it has a state.
const fgc_value *fgc_read_saved_training(fgc_compiler *compiler) {
  const cJSON *json = cJSON_GetObjectItemCaseSensitive(compiler->json, "training");
  if (!cJSON_GetObjectItemCaseSensitive(json, "state")) {
    return &compiler->nothing;
  }
  if (!fgc_read_document(compiler, &file_field)) {
    fgc_refuse_policy(compiler);
    return NULL;
  }
  return fgc_member(compiler->root, "training");
}

bool fgc_restore_training(fgc_training *training, const fgc_value *saved) {
  const fgc_value *state = fgc_member(saved, "state");
  int count = training->policy->network.weight_count;
  training->seed = (uint32_t)fgc_number_of(saved, "seed");
  training->generation = (int)fgc_number_of(saved, "generation");
  training->frames = fgc_number_of(saved, "frames");
  training->input_samples = fgc_number_of(state, "input_samples");
  int curve_floats = POINT_FLOATS * fgc_curve_length(training->generation);
  return (fgc_read_floats(fgc_member(state, "gradients"), training->gradients, count) &&
          fgc_read_floats(fgc_member(state, "squares"), training->squares, count) &&
          fgc_read_floats(fgc_member(state, "curve"), (float *)training->curve, curve_floats)) ||
         fgc_refuse_policy(saved->compiler);
}

// Leaves the object open. A run that resumes fits its value again, so those frames are not saved.
static void write_summary(fgc_text *out, const fgc_training *training, bool resumable) {
  double frames = training->frames + (resumable ? 0 : training->fit.frames);
  int length = fgc_curve_length(training->generation);
  const fgc_curve_point *last = &training->curve[fgc_max_int(length - 1, 0)];
  fgc_write_format(out,
                   "{\"seed\":%g,\"generation\":%d,\"frames\":%g,\"score\":%f,\"reward\":%f,"
                   "\"settings\":",
                   (double)training->seed, training->generation, frames, last->score, last->reward);
  fgc_options_write(out, &training->settings, false);
}

static void write_list(fgc_text *out, const char *key, const float *values, int count) {
  fgc_write_format(out, ",\n\"%s\":", key);
  fgc_write_floats(out, values, count, 1);
}

static void write_curve(fgc_text *out, const fgc_training *training) {
  write_list(out, "curve", (const float *)training->curve,
             POINT_FLOATS * fgc_curve_length(training->generation));
  fgc_write(out, "}");
}

char *fgc_training_progress(const fgc_training *training) {
  fgc_text out = {0};
  write_summary(&out, training, false);
  fgc_write_format(&out, ",\"done\":%s", fgc_has_trained(training) ? "true" : "false");
  write_curve(&out, training);
  return fgc_text_finish(&out);
}

char *fgc_training_policy(const fgc_training *training, bool resumable) {
  fgc_text out = {0};
  fgc_write_policy(&out, training->policy);
  fgc_write(&out, ",\n\"training\":");
  write_summary(&out, training, resumable);
  if (resumable) {
    int count = training->policy->network.weight_count;
    fgc_write_format(&out, ",\n\"state\":{\"input_samples\":%g", training->input_samples);
    write_list(&out, "gradients", training->gradients, count);
    write_list(&out, "squares", training->squares, count);
    write_curve(&out, training);
  }
  fgc_write(&out, "}}\n");
  return fgc_text_finish(&out);
}
