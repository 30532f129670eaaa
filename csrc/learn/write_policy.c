// From a policy to its file.
#include "learn/policy.h"

// The decimal with the fewest places that rounds to the value, or else the value itself.
static double shortest(float value) {
  double scale = 1;
  for (int places = 0; places <= 15; places++) {
    double decimal = __builtin_floor(value * scale + 0.5) / scale;
    if ((float)decimal == value) {
      return decimal;
    }
    scale *= 10;
  }
  return value;
}

void fgc_write_floats(fgc_text *out, const float *values, int count, int step) {
  fgc_write(out, "[");
  for (int i = 0; i < count; i++, values += step) {
    fgc_write_comma(out);
    fgc_write_number(out, shortest(*values));
  }
  fgc_write(out, "]");
}

static void write_names(fgc_text *out, const char *key, const char *const *names, int count) {
  fgc_write_format(out, ",\n\"%s\":[", key);
  for (int i = 0; i < count; i++) {
    fgc_write_comma(out);
    fgc_write_quoted(out, names[i], 0);
  }
  fgc_write(out, "]");
}

static void write_layers(fgc_text *out, const fgc_network *network) {
  static const char *const activations[] = {"linear", "tanh", "relu"};
  const float *weights = network->weights;
  int width = network->input_count;
  fgc_write(out, "\"layers\":[");
  for (int i = 0; i < network->layer_count; i++) {
    const fgc_layer *layer = &network->layers[i];
    fgc_write_comma(out);
    fgc_write_format(out, "\n{\"activation\":\"%s\",\"biases\":", activations[layer->activation]);
    fgc_write_floats(out, weights, layer->units, width + 1);
    fgc_write(out, ",\"weights\":[");
    for (int unit = 0; unit < layer->units; unit++, weights += width + 1) {
      fgc_write(out, unit > 0 ? ",\n" : "\n");
      fgc_write_floats(out, weights + 1, width, 1);
    }
    fgc_write(out, "]}");
    width = layer->units;
  }
  fgc_write(out, "]");
}

void fgc_write_policy(fgc_text *out, const fgc_policy *policy) {
  int input_count = policy->network.input_count;
  fgc_write_format(out, "{\"format\":\"fgc-policy\",\"version\":1,\"frames\":%d", policy->frames);
  if (*policy->name) {
    fgc_write_key(out, "name");
    fgc_write_quoted(out, policy->name, 0);
  }
  write_names(out, "inputs", policy->inputs, input_count);
  write_names(out, "channels", policy->channels, policy->channel_count);
  fgc_write(out, ",\n\"mean\":");
  fgc_write_floats(out, policy->mean, input_count, 1);
  fgc_write(out, ",\n\"deviation\":");
  fgc_write_floats(out, policy->deviation, input_count, 1);
  fgc_write_format(out, policy->clip > 0 ? ",\n\"clip\":%g,\n" : ",\n", shortest(policy->clip));
  write_layers(out, &policy->network);
  if (policy->value.layer_count > 0) {
    fgc_write_format(out, ",\n\"value\":{\"discount\":%g,", shortest(policy->discount));
    write_layers(out, &policy->value);
    fgc_write(out, "}");
  }
}

char *fgc_policy_text(const fgc_policy *policy) {
  fgc_text out = {0};
  fgc_write_policy(&out, policy);
  fgc_write(&out, "}\n");
  return fgc_text_finish(&out);
}
