// Rules that tie one field to another.
#include <string.h>

#include "scene/stages.h"

static bool check_body_index(const fgc_value *index, const fgc_value *bodies) {
  return index->number < bodies->count ||
         fgc_refuse(index, "bad_index", "it must be the index of a body, from 0 to %d",
                    bodies->count - 1);
}

// Whether `a` and `b` of a tether or formation pair are sound.
static bool check_ends(const fgc_value *link, const fgc_value *bodies) {
  const fgc_value *a = fgc_member(link, "a");
  const fgc_value *b = fgc_member(link, "b");
  return check_body_index(a, bodies) && check_body_index(b, bodies) &&
         (a->number != b->number || fgc_refuse(b, "bad_index", "it must differ from a"));
}

static void check_tether(const fgc_value *tether, const fgc_value *bodies) {
  if (check_ends(tether, bodies) && fgc_setting_flag(tether, "to_world") &&
      (fgc_number_of(tether, "b") >= 0 || fgc_setting_flag(tether, "automatic"))) {
    fgc_complain(tether, "misplaced_key",
                 "is tied to the world, so it cannot have a b or be automatic");
  }
}

static bool check_vehicle(const fgc_value *index, const fgc_value *bodies) {
  return fgc_setting_flag(bodies->members[(int)index->number], "controlled") ||
         fgc_refuse(index, "bad_index", "it must be the index of a controlled body");
}

static void check_formation(const fgc_value *pairs, const fgc_value *bodies) {
  // One bit for each pair of bodies: 2 MiB at most, and only while compiling.
  size_t bits = pairs->count > 0 ? (size_t)bodies->count * bodies->count : 0;
  unsigned char *taken = fgc_scratch(pairs->compiler, bits / 8 + 1, 1);
  for (int i = 0; taken && i < pairs->count; i++) {
    const fgc_value *pair = pairs->members[i];
    if (!check_ends(pair, bodies) || !check_vehicle(fgc_member(pair, "a"), bodies) ||
        !check_vehicle(fgc_member(pair, "b"), bodies)) {
      continue;
    }
    int a = fgc_setting_integer(pair, "a");
    int b = fgc_setting_integer(pair, "b");
    int bit = fgc_min_int(a, b) * bodies->count + fgc_max_int(a, b);
    if (taken[bit / 8] >> bit % 8 & 1) {
      fgc_complain(pair, "duplicate_pair", "repeats the pair of bodies %d and %d", a, b);
    }
    taken[bit / 8] |= 1 << bit % 8;
  }
}

bool fgc_check_references(fgc_value *root) {
  const fgc_value *bodies = fgc_member(root, "bodies");
  const fgc_value *tethers = fgc_member(root, "tethers");
  for (int i = 0; i < tethers->count; i++) {
    check_tether(tethers->members[i], bodies);
  }
  check_formation(fgc_member(root, "formation_pairs"), bodies);
  const fgc_value *storage = fgc_member(root, "cargo");
  if (fgc_present(storage) && fgc_setting_count(root, "refineries") == 0) {
    fgc_complain(storage, "needs_refinery",
                 "gives vehicles storage, which needs a zone in refineries to unload it");
  }
  return fgc_compiler_ok(root->compiler);
}

static void require(const fgc_value *object, const char *name, const char *reason) {
  const fgc_value *value = fgc_member(object, name);
  if (value->origin != FGC_AUTHORED) {
    fgc_complain(value, "missing", "is missing; %s", reason);
  }
}

static bool text_is(const fgc_value *object, const char *name, const char *text) {
  return strcmp(fgc_setting_text(object, name), text) == 0;
}

static void check_parts(const fgc_value *parts) {
  for (int i = 0; i < parts->count; i++) {
    const fgc_value *part = parts->members[i];
    const fgc_value *size = fgc_member(part, "size");
    int needed = 2 + text_is(part, "shape", "box") - text_is(part, "shape", "sphere");
    if (fgc_present(size) && size->count < needed) {
      fgc_refuse(size, "wrong_count", "a %s needs %d numbers", fgc_setting_text(part, "shape"),
                 needed);
    }
  }
}

// Inherited parts are checked once, with the type that gives them.
static void check_visuals(const fgc_value *owners, bool must_be_whole) {
  for (int i = 0; i < owners->count; i++) {
    const fgc_value *visual = fgc_member(owners->members[i], "visual");
    const fgc_value *parts = fgc_member(visual, "parts");
    if (!must_be_whole || parts->parent == visual) {
      check_parts(parts);
    }
    if (must_be_whole && text_is(visual, "model", "kit")) {
      require(visual, "parts", "the model \"kit\" is built from them");
    }
  }
}

bool fgc_check_display(fgc_value *root) {
  check_visuals(fgc_member(root, "agent_types"), false);
  check_visuals(fgc_member(root, "bodies"), true);
  const fgc_value *environment = fgc_member(root, "environment");
  if (text_is(environment, "kind", "circuit")) {
    require(root, "boundary", "a circuit needs one");
    require(environment, "centerline", "a circuit needs one, of 3 to 4096 points");
    require(environment, "width", "a circuit needs one, from 1 to 100");
  }
  const fgc_value *evaluation = fgc_member(root, "evaluation");
  if (fgc_present(evaluation) && !fgc_present(fgc_member(evaluation, "max_frames"))) {
    require(evaluation, "metric", "a goal needs a metric and a target");
  } else if (fgc_present(fgc_member(evaluation, "target"))) {
    require(evaluation, "metric", "a target needs a metric");
  }
  if (fgc_present(fgc_member(evaluation, "metric"))) {
    require(evaluation, "target", "a metric needs a target above 0");
  }
  return fgc_compiler_ok(root->compiler);
}
