// The rules of joints: whom they name, and that they make trees.
#include "scene/limits.h"
#include "scene/mechanism/plane.h"
#include "scene/mechanism/stages.h"
#include "scene/reading/suggest.h"

// The share of a joint's motion that its body's earlier joints must be unable to make.
static const double LEAST_INDEPENDENCE = 1e-5;

static bool is_off_origin(const fgc_value *object, const char *name) {
  return fgc_member(object, name)->x != 0 || fgc_member(object, name)->y != 0;
}

static bool body_needs_mechanism(const fgc_value *body) {
  return fgc_setting_count(body, "shapes") > 0 || fgc_setting_count(body, "wheels") > 0 ||
         fgc_setting_flag(body, "fixed") || fgc_number_of(body, "floor_friction") > 0 ||
         is_off_origin(body, "center_of_mass");
}

static bool tether_needs_mechanism(const fgc_value *tether) {
  return is_off_origin(tether, "anchor_a") || is_off_origin(tether, "anchor_b") ||
         fgc_setting_flag(tether, "to_world") || fgc_setting_flag(tether, "rope") ||
         fgc_setting_flag(tether, "rigid");
}

static bool any_item(const fgc_value *list, bool (*holds)(const fgc_value *)) {
  for (int i = 0; i < list->count; i++) {
    if (holds(list->members[i])) {
      return true;
    }
  }
  return false;
}

bool fgc_is_mechanism(const fgc_value *root) {
  return fgc_setting_count(root, "joints") > 0 || fgc_setting_count(root, "no_contact") > 0 ||
         any_item(fgc_member(root, "bodies"), body_needs_mechanism) ||
         any_item(fgc_member(root, "tethers"), tether_needs_mechanism);
}

// Sets the member `index` to the body that the member `name` names, or to -1.
static void find_body(fgc_value *object, const char *name, const char *index) {
  const fgc_value *bodies = fgc_member(object->compiler->root, "bodies");
  const fgc_value *wanted = fgc_member(object, name);
  fgc_suggestion suggestion = {.written = wanted->text};
  int found = -1;
  for (int i = 0; fgc_present(wanted) && i < bodies->count; i++) {
    const fgc_value *own = fgc_member(bodies->members[i], "name");
    if (own->origin != FGC_AUTHORED) {
      continue;
    }
    fgc_offer(&suggestion, NULL, own->text);
    if (strcmp(own->text, wanted->text) == 0 && found >= 0) {
      fgc_refuse(wanted, "duplicate_name", "bodies[%d] and bodies[%d] both have that name", found,
                 i);
    }
    found = strcmp(own->text, wanted->text) == 0 ? i : found;
  }
  if (fgc_present(wanted) && found < 0) {
    fgc_refuse(wanted, "unknown_body", "it must be the name of a body%s",
               fgc_hint(&suggestion, object->compiler));
  }
  fgc_set_number(object, index, found);
}

static void check_name(const fgc_value *joint) {
  fgc_value *name = fgc_member(joint, "name");
  if (!fgc_present(name)) {
    fgc_text text = {0};
    fgc_write_format(&text, "joint_%d", joint->index);
    name->text = fgc_keep(joint->compiler, &text);
    name->origin = FGC_DEFAULTED;
  }
  size_t bytes = strlen(name->text);
  if (bytes == 0 || (fgc_present(fgc_member(joint, "motor")) && bytes >= FGC_CHANNEL_NAME_BYTES)) {
    fgc_refuse(name, "bad_name", "it must not be empty, and with a motor must fit in %d bytes",
               FGC_CHANNEL_NAME_BYTES - 1);
  }
  for (int i = 0; i < joint->index; i++) {
    if (strcmp(fgc_setting_text(joint->parent->members[i], "name"), name->text) == 0) {
      fgc_complain(name, "duplicate_name", "is \"%s\", which is the name of joints[%d] too",
                   name->text, i);
      return;
    }
  }
}

static void check_values(fgc_value *joint) {
  const fgc_value *limits = fgc_member(joint, "limits");
  const fgc_value *motor = fgc_member(joint, "motor");
  const fgc_value *range = fgc_member(motor, "range");
  if (limits->x > limits->y) {
    fgc_refuse(limits, "out_of_range", "the least value must come first");
  }
  if (fgc_present(motor) && !((float)range->x < (float)range->y)) {
    fgc_refuse(range, "out_of_range", "the first value must be below the second");
  }
  if (fgc_present(motor) && fgc_kind_is(joint, "weld")) {
    fgc_complain(motor, "misplaced_key", "cannot drive a weld; make the joint a hinge or a slider");
  }
  fgc_place axis = place_named(joint, "axis");
  if (fgc_kind_is(joint, "slider") && place_dot(axis, axis) < 1e-24) {
    fgc_refuse(fgc_member(joint, "axis"), "out_of_range", "a slider needs a direction");
  }
  fgc_derive_number(joint, "q", fgc_number_of(joint, "reference"));
  fgc_derive_number(joint, "rest", fgc_number_of(joint, "reference"));
}

static int parent_of(const fgc_value *joints, int body) {
  for (int i = 0; i < joints->count; i++) {
    if (fgc_setting_integer(joints->members[i], "body_index") == body) {
      return fgc_setting_integer(joints->members[i], "parent_index");
    }
  }
  return -1;
}

static bool closes_loop(const fgc_value *joint) {
  int body = fgc_setting_integer(joint, "body_index");
  int ancestor = fgc_setting_integer(joint, "parent_index");
  for (int i = 0; ancestor >= 0 && ancestor != body && i < joint->parent->count; i++) {
    ancestor = parent_of(joint->parent, ancestor);
  }
  return ancestor == body;
}

// A motion of a body in its own frame.
typedef struct {
  double spin;
  fgc_place velocity;
} twist;

static double twist_dot(twist a, twist b) {
  return a.spin * b.spin + place_dot(a.velocity, b.velocity);
}

static twist twist_advance(twist start, twist direction, double amount) {
  return (twist){start.spin + direction.spin * amount,
                 place_advance(start.velocity, direction.velocity, amount)};
}

// The motions that a body's joints make, at right angles to each other.
typedef struct {
  twist motions[3];
  int count;
  const fgc_value *first_joint;
} body_freedom;

// Returns false if the joint adds none. Two joints for one motion could share it in any way.
static bool add_freedom(body_freedom *freedom, const fgc_value *joint) {
  fgc_place anchor = place_named(joint, "anchor");
  twist own = fgc_kind_is(joint, "hinge") ? (twist){1, {anchor.y, -anchor.x}}
                                          : (twist){0, place_named(joint, "axis")};
  twist rest = own;
  for (const twist *made = freedom->motions; made < freedom->motions + freedom->count; made++) {
    rest = twist_advance(rest, *made, -twist_dot(rest, *made) / twist_dot(*made, *made));
  }
  double least = LEAST_INDEPENDENCE * LEAST_INDEPENDENCE * twist_dot(own, own);
  if (freedom->count == 3 || twist_dot(rest, rest) < least) {
    return false;
  }
  freedom->motions[freedom->count++] = rest;
  return true;
}

static bool check_tree(const fgc_value *joint, body_freedom *freedom) {
  const fgc_value *first = freedom->first_joint ? freedom->first_joint : joint;
  freedom->first_joint = first;
  if (fgc_number_of(first, "parent_index") != fgc_number_of(joint, "parent_index")) {
    return fgc_complain(joint, "two_parents",
                        "gives its body a second parent, after joints[%d]; close a loop with a "
                        "rigid tether instead",
                        first->index);
  }
  if (closes_loop(joint)) {
    return fgc_refuse(fgc_member(joint, "parent"), "joint_loop",
                      "that leads back to its own body; close a loop with a rigid tether instead");
  }
  if (first != joint && (fgc_kind_is(first, "weld") || fgc_kind_is(joint, "weld"))) {
    return fgc_complain(joint, "redundant_joint",
                        "shares its body with joints[%d], and a weld must be a body's only joint",
                        first->index);
  }
  return fgc_kind_is(joint, "weld") || add_freedom(freedom, joint) ||
         fgc_number_of(joint, "armature") > 0 ||
         fgc_complain(joint, "redundant_joint",
                      "moves its body in a way that the body's earlier joints already do");
}

// Drag and bounces suit a lone vehicle, and would surprise in a pendulum.
static void join_body(fgc_value *body, const fgc_value *name) {
  fgc_derive_number(body, "drag", 0);
  fgc_derive_number(body, "angular_drag", 0);
  fgc_derive_number(body, "restitution", 0);
  if (fgc_setting_flag(body, "cargo")) {
    fgc_refuse(name, "jointed_cargo", "that body is cargo, which must be free to leave the world");
  }
}

static void carry_body(fgc_value *body, const fgc_value *name) {
  join_body(body, name);
  fgc_set_number(body, "jointed", true);
  if (fgc_setting_flag(body, "fixed") || fgc_present(fgc_member(body, "path"))) {
    fgc_refuse(name, "immovable_body", "that body is fixed or has a path, so no joint can move it");
  }
}

static bool grow_trees(const fgc_value *joints, const fgc_value *bodies) {
  body_freedom *freedoms = fgc_scratch(joints->compiler, bodies->count, sizeof *freedoms);
  for (int i = 0; freedoms && i < joints->count; i++) {
    const fgc_value *joint = joints->members[i];
    int body = fgc_setting_integer(joint, "body_index");
    int parent = fgc_setting_integer(joint, "parent_index");
    if (!check_tree(joint, &freedoms[body])) {
      return false;
    }
    carry_body(bodies->members[body], fgc_member(joint, "body"));
    if (parent >= 0) {
      join_body(bodies->members[parent], fgc_member(joint, "parent"));
    }
  }
  return fgc_compiler_ok(joints->compiler);
}

static void check_fixed(const fgc_value *body) {
  if (fgc_setting_flag(body, "fixed") &&
      (fgc_setting_flag(body, "cargo") || fgc_present(fgc_member(body, "path")))) {
    fgc_refuse(fgc_member(body, "fixed"), "immovable_body",
               "a fixed body cannot be cargo or have a path");
  }
}

static bool check_count(const fgc_value *list, int most) {
  return list->count <= most ||
         fgc_complain(list, "too_many", "has %d items; a scene with mechanisms may have %d",
                      list->count, most);
}

bool fgc_resolve_joints(fgc_value *root) {
  const fgc_value *bodies = fgc_member(root, "bodies");
  const fgc_value *joints = fgc_member(root, "joints");
  const fgc_value *pairs = fgc_member(root, "no_contact");
  if (!fgc_is_mechanism(root)) {
    return true;
  }
  if (!check_count(bodies, FGC_MOST_MECHANISM_BODIES) ||
      !check_count(fgc_member(root, "tethers"), FGC_MOST_MECHANISM_TETHERS)) {
    return false;
  }
  for (int i = 0; i < bodies->count; i++) {
    check_fixed(bodies->members[i]);
  }
  for (int i = 0; i < joints->count; i++) {
    check_name(joints->members[i]);
    check_values(joints->members[i]);
    find_body(joints->members[i], "body", "body_index");
    find_body(joints->members[i], "parent", "parent_index");
  }
  for (int i = 0; i < pairs->count && !fgc_compiler_done(root->compiler); i++) {
    find_body(pairs->members[i], "a", "a_index");
    find_body(pairs->members[i], "b", "b_index");
  }
  return fgc_compiler_ok(root->compiler) && grow_trees(joints, bodies);
}
