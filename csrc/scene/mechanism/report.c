// What `describe` says of a mechanism: its joints, and what will surprise its author.
#include "scene/mechanism/stages.h"

void fgc_describe_joints(fgc_text *out, const fgc_build *build) {
  const fgc_mechanism *mechanism = build->scene->mechanism;
  fgc_write(out, ",\"joints\":[");
  for (int i = 0; i < fgc_joint_count_of(build->scene); i++) {
    const fgc_joint *joint = &mechanism->joints[i];
    bool turns = mechanism->links[joint->link].kind == FGC_LINK_HINGE;
    fgc_write_comma(out);
    fgc_write(out, "{\"name\":");
    fgc_write_quoted(out, joint->name, 0);
    fgc_write_format(out, ",\"kind\":\"%s\",\"body\":%d,\"parent\":%d,\"index\":%d,\"channel\":%d}",
                     turns ? "hinge" : "slider", joint->body, mechanism->parents[joint->body],
                     joint->index, joint->channel);
  }
  fgc_write(out, "]");
}

static void warn_if_given(const fgc_value *object, const char *name, const char *reason) {
  const fgc_value *value = fgc_member(object, name);
  if (value->origin == FGC_AUTHORED && !fgc_warned_of(value)) {
    fgc_warn(value, "ignored_field", "has no effect: %s", reason);
  }
}

static void advise_on_body(const fgc_value *body) {
  if (fgc_setting_flag(body, "jointed") || fgc_setting_flag(body, "fixed")) {
    static const char reason[] = "a fixed body is still, and a jointed one moves by its joints' v";
    warn_if_given(body, "velocity", reason);
    warn_if_given(body, "omega", reason);
  }
  if (fgc_setting_count(body, "shapes") > 0) {
    warn_if_given(body, "vertices", "the body has shapes");
  }
}

static void advise_on_joint(const fgc_value *joint) {
  const fgc_value *motor = fgc_member(joint, "motor");
  if (!fgc_kind_is(joint, "slider")) {
    warn_if_given(joint, "axis", "only a slider has an axis");
  }
  if (!fgc_kind_is(joint, "hinge")) {
    warn_if_given(joint, "clockwise", "only a hinge turns");
  }
  if (!fgc_kind_is(motor, "position")) {
    warn_if_given(motor, "stiffness", "only a position servo has a stiffness");
  }
  if (fgc_kind_is(motor, "force")) {
    warn_if_given(motor, "damping", "only a servo has a damping; the joint has its own");
  }
}

void fgc_advise_on_mechanism(const fgc_build *build) {
  const fgc_value *bodies = fgc_member(build->compiler.root, "bodies");
  const fgc_value *joints = fgc_member(build->compiler.root, "joints");
  for (int i = 0; i < bodies->count; i++) {
    advise_on_body(bodies->members[i]);
  }
  for (int i = 0; i < joints->count; i++) {
    advise_on_joint(joints->members[i]);
  }
}
