// A policy, and its file.
#ifndef FGC_LEARN_POLICY_H
#define FGC_LEARN_POLICY_H

#include "api/policy.h"
#include "learn/network.h"
#include "scene/diagnostics.h"

struct fgc_policy {
  const char *name;      // for people; may be empty
  const char **inputs;   // [network.input_count]
  const char **channels; // [channel_count]
  int channel_count;
  int frames;
  // Both networks read (input - mean) / deviation, held within ±clip.
  float *mean, *deviation; // [network.input_count]
  float clip;              // 0 for none
  fgc_network network, value;
  float discount;     // of the value, from one action to the next
  fgc_compiler store; // whose scratch memory holds the arrays
};

// As fgc_policy_create, leaving the file's JSON in a compiler that has been begun.
fgc_policy *fgc_read_policy(fgc_compiler *compiler, const char *text, size_t length);

// Makes a failure of the first thing that a compiler found wrong in a policy's file.
bool fgc_refuse_policy(const fgc_compiler *compiler);

// Copies a list of numbers, and refuses one that does not have `count` of them.
bool fgc_read_floats(const fgc_value *list, float *values, int count);

// A list of finite numbers, for a table of fields.
// clang-format off
#define FGC_FLOATS(key, field_flags, least) \
  {.name = (key), .type = FGC_FIELD_LIST, .flags = (field_flags), .high = FGC_MOST_NETWORK_WEIGHTS, \
   .item = &(const fgc_field){.type = FGC_FIELD_NUMBER, .low = (least), .high = FGC_LARGEST_WEIGHT}}
// clang-format on
#define FGC_LARGEST_WEIGHT 0x1p100F // a float, so that rounding takes no number past it

// Writes the file, and leaves its object open for more members.
void fgc_write_policy(fgc_text *out, const fgc_policy *policy);

// A JSON array of every `step`th value, each as the shortest decimal that reads back as it.
void fgc_write_floats(fgc_text *out, const float *values, int count, int step);

#endif
