// Describes what a scene pays for, and what a controller can do about it.
#include "scene/describe/describe.h"
#include "scene/mechanism/stages.h"
#include "scene/problem/describe.h"
#include "scene/terms.h"

static const char *const role_names[] = {
    [FGC_ROLE_OTHER] = "other",       [FGC_ROLE_THROTTLE] = "throttle",
    [FGC_ROLE_FORWARD] = "forward",   [FGC_ROLE_SIDEWAYS] = "sideways",
    [FGC_ROLE_TURN] = "turn",         [FGC_ROLE_BRAKE] = "brake",
    [FGC_ROLE_THRUSTER] = "thruster",
};

// Where a scene keeps a built-in term's weight, and the most that it may be.
static void write_weight_place(fgc_text *out, const fgc_build *build, int term) {
  const fgc_term_facts *facts = &fgc_terms[term];
  bool is_harvest_delivery = term == FGC_TERM_DELIVERY && build->scene->task == FGC_TASK_HARVEST;
  const char *key = is_harvest_delivery ? "harvest_delivery" : facts->name;
  double high = FGC_MAX_WEIGHT;
  if (facts->group) {
    const fgc_value *weight = fgc_member(fgc_member(build->compiler.root, facts->group), key);
    high = fgc_present(weight) ? weight->field->high : high;
    fgc_write_format(out, ",\"path\":[\"%s\",\"%s\"]", facts->group, key);
  } else {
    fgc_write(out, ",\"path\":null");
  }
  fgc_write_format(out, ",\"high\":%g", high);
}

static void write_built_in_term(fgc_text *out, const fgc_build *build, int term) {
  const fgc_scene *scene = build->scene;
  fgc_term_facts facts = fgc_terms[term];
  if (term == FGC_TERM_PROGRESS && scene->task == FGC_TASK_TANDEM && scene->gate_count > 0) {
    facts.label = "Gate proximity";
    facts.help = "Per frame, for being near the shared gate.";
  }
  fgc_write_comma(out);
  fgc_write_format(out, "{\"name\":\"%s\",\"label\":\"%s\",\"help\":\"%s\"", facts.name,
                   facts.label, facts.help);
  fgc_write_format(out, ",\"sign\":%d,\"weight\":%g,\"pays\":%s", facts.penalty ? -1 : 1,
                   fgc_written_weight(build->compiler.root, term),
                   fgc_term_can_pay(scene, term) ? "true" : "false");
  write_weight_place(out, build, term);
  fgc_write(out, "}");
}

void fgc_describe_terms(fgc_text *out, const fgc_build *build) {
  fgc_write(out, ",\"terms\":[");
  for (int term = 0; term < FGC_TERM_COUNT; term++) {
    write_built_in_term(out, build, term);
  }
  fgc_describe_own_terms(out, build);
  fgc_write(out, "]");
}

// `joint` is -1 for a vehicle's channel.
static void write_channel(fgc_text *out, const fgc_build *build, int body, int joint, int index) {
  const fgc_channel *channel = &build->channels[index];
  fgc_write_comma(out);
  fgc_write_format(out, "{\"body\":%d,\"name\":", body);
  fgc_write_quoted(out, channel->name, 0);
  if (joint >= 0) {
    fgc_write_format(out, ",\"joint\":%d", joint);
  }
  fgc_write_format(out, ",\"low\":%g,\"high\":%g,\"role\":\"%s\",\"rest\":%g}", channel->low,
                   channel->high, role_names[build->scene->action_role[index]],
                   build->scene->action_rest[index]);
}

void fgc_describe_channels(fgc_text *out, const fgc_build *build) {
  fgc_write(out, ",\"channels\":[");
  for (int i = 0; i < build->scene->vehicle_count; i++) {
    const fgc_vehicle *vehicle = &build->scene->vehicles[i];
    for (int j = 0; j < vehicle->channel_count; j++) {
      write_channel(out, build, vehicle->body, -1, vehicle->first_channel + j);
    }
  }
  for (int i = 0; i < fgc_joint_count_of(build->scene); i++) {
    const fgc_joint *joint = &build->scene->mechanism->joints[i];
    if (joint->channel >= 0) {
      write_channel(out, build, joint->body, i, joint->channel);
    }
  }
  fgc_write(out, "]");
  fgc_describe_joints(out, build);
}
