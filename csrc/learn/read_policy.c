// From a policy's file to its networks. The scene compiler's reader checks the types and ranges.
#include <cJSON.h>
#include <string.h>

#include "base/error.h"
#include "learn/policy.h"
#include "scene/limits.h"
#include "scene/reading/parse.h"
#include "scene/reading/read.h"

// clang-format off
#define LIST(key, field_flags, most, ...) \
  {.name = (key), .type = FGC_FIELD_LIST, .flags = (field_flags), .low = 1, .high = (most), .item = __VA_ARGS__}

static const fgc_field name_field = {.type = FGC_FIELD_TEXT, .high = 4 * FGC_MOST_NAME_CHARACTERS};
static const fgc_field row_field = FGC_FLOATS(NULL, 0, -FGC_LARGEST_WEIGHT);

static const fgc_field layer_field = {.type = FGC_FIELD_OBJECT, .fields = (const fgc_field[]){
  LIST("weights", FGC_REQUIRED, FGC_MOST_UNITS, &row_field),
  FGC_FLOATS("biases", FGC_REQUIRED, -FGC_LARGEST_WEIGHT),
  {.name = "activation", .type = FGC_FIELD_TEXT, .flags = FGC_REQUIRED, .choices = "linear|tanh|relu"},
  FGC_FIELDS_END,
}};

static const fgc_field file_field = {.type = FGC_FIELD_OBJECT, .fields = (const fgc_field[]){
  {.name = "format", .type = FGC_FIELD_TEXT},
  {.name = "version", .type = FGC_FIELD_INTEGER, .flags = FGC_REQUIRED, .low = 1, .high = 1},
  {.name = "name", .type = FGC_FIELD_TEXT, .text = "", .high = FGC_MOST_NAME_CHARACTERS},
  LIST("inputs", FGC_REQUIRED, FGC_MOST_UNITS, &name_field),
  LIST("channels", FGC_REQUIRED, FGC_MOST_UNITS, &name_field),
  {.name = "frames", .type = FGC_FIELD_INTEGER, .flags = FGC_REQUIRED, .low = 1, .high = 4096},
  FGC_FLOATS("mean", FGC_OPTIONAL, -FGC_LARGEST_WEIGHT),
  FGC_FLOATS("deviation", FGC_OPTIONAL, 1 / FGC_LARGEST_WEIGHT),
  {.name = "clip", .type = FGC_FIELD_NUMBER, .flags = FGC_OPTIONAL, .low = 0.001, .high = FGC_LARGEST_WEIGHT},
  LIST("layers", FGC_REQUIRED, FGC_MOST_LAYERS, &layer_field),
  {.name = "value", .type = FGC_FIELD_OBJECT, .flags = FGC_OPTIONAL, .fields = (const fgc_field[]){
    {.name = "discount", .type = FGC_FIELD_NUMBER, .fallback = {1}, .high = 1},
    LIST("layers", FGC_REQUIRED, FGC_MOST_LAYERS, &layer_field),
    FGC_FIELDS_END,
  }},
  {.name = "training", .type = FGC_FIELD_OBJECT, .flags = FGC_OPTIONAL | FGC_OPEN},
  FGC_FIELDS_END,
}};
// clang-format on

bool fgc_refuse_policy(const fgc_compiler *compiler) {
  if (compiler->errors.count + compiler->warnings.count == 0) {
    return fgc_fail("out_of_memory", "Out of memory while reading the policy");
  }
  const fgc_diagnostics *found = compiler->errors.count ? &compiler->errors : &compiler->warnings;
  return fgc_fail("bad_policy", "In the policy, %s", found->items[0].message);
}

static bool check_count(const fgc_value *list, int count) {
  return list->count == count ||
         fgc_complain(list, "wrong_count", "must have a length of %d, not %d", count, list->count);
}

bool fgc_read_floats(const fgc_value *list, float *values, int count) {
  for (int i = 0; i < count && i < list->count; i++) {
    values[i] = (float)list->members[i]->number + 0.0F;
  }
  return check_count(list, count);
}

static const char *keep_text(fgc_policy *policy, const fgc_value *value) {
  fgc_text text = {0};
  fgc_write(&text, value->text);
  return fgc_keep(&policy->store, &text);
}

static const char **read_names(fgc_policy *policy, const fgc_value *list) {
  const char **names =
      (const char **)fgc_scratch(&policy->store, (size_t)list->count, sizeof *names);
  for (int i = 0; names && i < list->count; i++) {
    names[i] = keep_text(policy, list->members[i]);
  }
  return names;
}

// One number for each input, which is `usual` if the list is left out.
static float *read_scaling(fgc_policy *policy, const fgc_value *list, float usual) {
  int count = policy->network.input_count;
  float *values = fgc_scratch(&policy->store, (size_t)count, sizeof *values);
  for (int i = 0; values && i < count; i++) {
    values[i] = usual;
  }
  return values && (!fgc_present(list) || fgc_read_floats(list, values, count)) ? values : NULL;
}

static bool measure_network(fgc_network *network, const fgc_value *layers, int output_count) {
  int width = network->input_count;
  network->layer_count = layers->count;
  for (int i = 0; i < layers->count; i++) {
    const fgc_value *rows = fgc_member(layers->members[i], "weights");
    char initial = *fgc_member(layers->members[i], "activation")->text;
    fgc_activation bent = initial == 't' ? FGC_TANH : FGC_RELU;
    network->layers[i] = (fgc_layer){rows->count, initial == 'l' ? FGC_LINEAR : bent};
    network->weight_count += rows->count * (width + 1);
    width = rows->count;
    if (!check_count(fgc_member(layers->members[i], "biases"), width) ||
        (i == layers->count - 1 && !check_count(rows, output_count))) {
      return false;
    }
  }
  return network->weight_count <= FGC_MOST_NETWORK_WEIGHTS ||
         fgc_complain(layers, "too_large", "have %d weights and biases; the limit is %d",
                      network->weight_count, FGC_MOST_NETWORK_WEIGHTS);
}

static bool read_network(fgc_policy *policy, fgc_network *network, const fgc_value *owner,
                         int output_count) {
  const fgc_value *layers = fgc_member(owner, "layers");
  int width = policy->network.input_count;
  network->input_count = width;
  if (!measure_network(network, layers, output_count)) {
    return false;
  }
  float *weights = fgc_scratch(&policy->store, (size_t)network->weight_count, sizeof *weights);
  network->weights = weights;
  for (int i = 0; weights && i < layers->count; i++) {
    const fgc_value *rows = fgc_member(layers->members[i], "weights");
    const fgc_value *biases = fgc_member(layers->members[i], "biases");
    for (int unit = 0; unit < rows->count; unit++, weights += width + 1) {
      *weights = (float)biases->members[unit]->number + 0.0F;
      if (!fgc_read_floats(rows->members[unit], weights + 1, width)) {
        return false;
      }
    }
    width = rows->count;
  }
  return true;
}

static bool fill_policy(fgc_policy *policy, const fgc_value *file) {
  policy->network.input_count = fgc_member(file, "inputs")->count;
  policy->channel_count = fgc_member(file, "channels")->count;
  policy->frames = (int)fgc_number_of(file, "frames");
  policy->clip = (float)fgc_number_of(file, "clip");
  policy->discount = (float)fgc_number_of(fgc_member(file, "value"), "discount");
  policy->name = keep_text(policy, fgc_member(file, "name"));
  policy->inputs = read_names(policy, fgc_member(file, "inputs"));
  policy->channels = read_names(policy, fgc_member(file, "channels"));
  policy->mean = read_scaling(policy, fgc_member(file, "mean"), 0);
  policy->deviation = read_scaling(policy, fgc_member(file, "deviation"), 1);
  return policy->mean && policy->deviation &&
         read_network(policy, &policy->network, file, policy->channel_count) &&
         read_network(policy, &policy->value, fgc_member(file, "value"), 1) &&
         fgc_compiler_ok(&policy->store);
}

// The kind of file is settled first, since any other complaint would mislead.
static bool parse_file(fgc_compiler *compiler, const char *text, size_t length) {
  if (length > (size_t)FGC_MOST_SCENE_MEBIBYTES << 20) {
    return fgc_fail("bad_policy", "The policy is over %d MiB", FGC_MOST_SCENE_MEBIBYTES);
  }
  if (!fgc_parse(compiler, text, length)) {
    return fgc_refuse_policy(compiler);
  }
  const char *format =
      cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(compiler->json, "format"));
  if (!format || strcmp(format, "fgc-policy") != 0) {
    return fgc_fail("bad_policy", "This is not a policy: its \"format\" is not \"fgc-policy\"");
  }
  // A misspelt "deviation" would change every action, so an unknown key is refused too.
  return (fgc_read_document(compiler, &file_field) && compiler->warnings.count == 0) ||
         fgc_refuse_policy(compiler);
}

fgc_policy *fgc_read_policy(fgc_compiler *compiler, const char *text, size_t length) {
  fgc_policy *policy = parse_file(compiler, text, length) ? fgc_allocate(sizeof *policy) : NULL;
  if (policy && !fill_policy(policy, compiler->root)) {
    fgc_refuse_policy(compiler);
    fgc_policy_destroy(policy);
    return NULL;
  }
  return policy;
}

fgc_policy *fgc_policy_create(const char *text, size_t length) {
  fgc_compiler compiler;
  fgc_compiler_begin(&compiler);
  fgc_policy *policy = fgc_read_policy(&compiler, text, length);
  fgc_compiler_end(&compiler);
  return policy;
}

void fgc_policy_destroy(fgc_policy *policy) {
  if (policy) {
    fgc_compiler_end(&policy->store);
    fgc_release(policy);
  }
}
