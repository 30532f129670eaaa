// The defaults that depend on other fields.
#include <string.h>

#include "scene/mechanism/plane.h"
#include "scene/mechanism/stages.h"
#include "scene/terms.h"

static const double DETACHED_LENGTH = 2; // m

fgc_task fgc_task_of(const fgc_value *root) {
  const char *task = fgc_setting_text(root, "task");
  if (strcmp(task, "tandem") == 0) {
    return FGC_TASK_TANDEM;
  }
  return strcmp(task, "harvest") == 0 ? FGC_TASK_HARVEST : FGC_TASK_PLAIN;
}

static void weigh_plain_body(fgc_value *body) {
  const fgc_value *hull = fgc_member(body, "vertices");
  double radius = fgc_present(hull) ? fgc_hull_radius(hull) : fgc_number_of(body, "radius");
  double unit_inertia = fgc_present(hull) ? fgc_hull_inertia(hull) : radius * radius / 2;
  fgc_set_number(body, "bounding_radius", radius);
  fgc_derive_number(body, "inertia", fgc_number_of(body, "mass") * unit_inertia);
}

void fgc_derive_body(fgc_value *body) {
  if (fgc_setting_count(body, "shapes") > 0) {
    fgc_weigh_shapes(body);
    return;
  }
  weigh_plain_body(body);
  const fgc_value *visual = fgc_member(body, "visual");
  fgc_value *model = fgc_member(visual, "model");
  if (!fgc_present(model)) {
    bool forages = strcmp(fgc_setting_text(body->compiler->root, "task"), "forage") == 0;
    model->text = forages && visual->origin != FGC_AUTHORED ? "kart" : "rocket";
    model->origin = FGC_DEFAULTED;
  }
}

static void derive_tether(fgc_value *tether, const fgc_value *bodies) {
  int target = fgc_setting_integer(tether, "b");
  double length = DETACHED_LENGTH;
  if (target >= 0 || fgc_setting_flag(tether, "to_world")) {
    fgc_frame a = frame_of(bodies->members[fgc_setting_integer(tether, "a")]);
    fgc_frame b = target >= 0 ? frame_of(bodies->members[target]) : (fgc_frame){0};
    length = place_distance(place_out_of(a, place_named(tether, "anchor_a")),
                            place_out_of(b, place_named(tether, "anchor_b")));
  }
  if (fgc_setting_flag(tether, "rigid")) {
    fgc_derive_number(tether, "break_force", fgc_member(tether, "break_force")->field->high);
  }
  fgc_derive_number(tether, "rest_length", length);
}

static void ignore_term(fgc_value *owner, const char *name, const char *reason) {
  const fgc_value *weight = fgc_member(owner, name);
  if (weight->origin == FGC_AUTHORED && weight->number > 0) {
    fgc_warn(weight, "ignored_reward", "has no effect: %s", reason);
  }
  fgc_set_number(owner, name, 0);
}

double fgc_written_weight(const fgc_value *root, int term) {
  const fgc_term_facts *facts = &fgc_terms[term];
  return facts->group ? fgc_number_of(fgc_member(root, facts->group), facts->name) : 1;
}

static const char *why_uncounted(fgc_task task, int term) {
  if (task == FGC_TASK_HARVEST) {
    return "the harvest task does not count it";
  }
  return fgc_task_counts(FGC_TASK_HARVEST, term) ? "only the harvest task counts it"
                                                 : "only the tandem task counts it";
}

static void derive_rewards(fgc_value *root) {
  fgc_task task = fgc_task_of(root);
  fgc_value *rewards = fgc_member(root, "rewards");
  fgc_value *storage = fgc_member(root, "cargo");
  for (int term = 0; term < FGC_TERM_COUNT; term++) {
    const fgc_term_facts *facts = &fgc_terms[term];
    if (!fgc_task_counts(task, term)) {
      ignore_term(fgc_member(root, facts->group), facts->name, why_uncounted(task, term));
    }
  }
  if (task == FGC_TASK_HARVEST) {
    ignore_term(rewards, "delivery", "the harvest task pays harvest_delivery in its place");
    fgc_set_number(rewards, "delivery", fgc_number_of(rewards, "harvest_delivery"));
    return;
  }
  ignore_term(rewards, "harvest_delivery", "only the harvest task counts it");
  if (task == FGC_TASK_TANDEM) {
    fgc_derive_number(rewards, "hooked_rock_distance", 0);
    fgc_derive_number(rewards, "pickup", 0);
    fgc_derive_number(rewards, "delivery", 0);
    fgc_derive_number(storage, "full_reward", 0);
  } else {
    fgc_derive_number(storage, "full_reward", fgc_number_of(rewards, "pickup"));
  }
}

// A problem says for itself what it wants, unless the scene also has the built-in tasks' targets.
static void silence_unwritten_rewards(fgc_value *root) {
  int targets = fgc_setting_count(root, "gates") + fgc_setting_count(root, "pickups") +
                fgc_setting_count(root, "bases");
  if (!fgc_present(fgc_member(root, "problem")) || targets > 0) {
    return;
  }
  for (int term = 0; term < FGC_TERM_COUNT; term++) {
    if (fgc_terms[term].group) {
      fgc_derive_number(fgc_member(root, fgc_terms[term].group), fgc_terms[term].name, 0);
    }
  }
}

bool fgc_derive_defaults(fgc_value *root) {
  const fgc_value *bodies = fgc_member(root, "bodies");
  bool flies = false;
  for (int i = 0; i < bodies->count; i++) {
    fgc_value *body = bodies->members[i];
    fgc_derive_body(body);
    flies |= fgc_setting_flag(body, "controlled") && fgc_setting_flag(body, "flight_capable");
  }
  fgc_derive_number(fgc_member(root, "environment"), "flight", flies);
  const fgc_value *tethers = fgc_member(root, "tethers");
  for (int i = 0; i < tethers->count; i++) {
    derive_tether(tethers->members[i], bodies);
  }
  derive_rewards(root);
  silence_unwritten_rewards(root);
  fgc_value *description = fgc_member(root, "description");
  if (!*description->text) {
    description->text = description->field->text;
  }
  return fgc_compiler_ok(root->compiler);
}
