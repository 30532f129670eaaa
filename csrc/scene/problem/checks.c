// Rules for a problem and for scripted bodies that need no formula to be read.
#include "scene/problem/build.h"
#include "scene/problem/scope.h"
#include "scene/terms.h"

static void check_payments(const fgc_value *payments) {
  for (int i = 0; i < payments->count; i++) {
    const fgc_value *payment = payments->members[i];
    bool rewards = fgc_present(fgc_member(payment, "reward"));
    if (rewards == fgc_present(fgc_member(payment, "cost"))) {
      fgc_complain(payment, rewards ? "conflict" : "missing", "has %s; give one of them",
                   rewards ? "both a reward and a cost" : "neither a reward nor a cost");
    }
  }
}

static void check_ranges(const fgc_value *parameters) {
  for (int i = 0; i < parameters->count; i++) {
    const fgc_value *range = fgc_member(parameters->members[i], "range");
    if (fgc_present(range) && !(range->members[0]->number < range->members[1]->number)) {
      fgc_refuse(range, "out_of_range", "its first number must be below its second");
    }
  }
}

// Parameters, definitions and variables are all written as a bare name.
static void check_value_names(const fgc_value *root) {
  const fgc_value *parts[3] = {fgc_problem_part(root, "parameters"), fgc_problem_part(root, "let"),
                               fgc_problem_part(root, "variables")};
  for (int part = 0; part < 3; part++) {
    for (int i = 0; i < parts[part]->count; i++) {
      const fgc_value *entry = parts[part]->members[i];
      if (fgc_find_constant(entry->key)) {
        fgc_complain(entry, "name_taken", "has a name that every formula knows; choose another");
      }
      for (int earlier = 0; earlier < part; earlier++) {
        const fgc_value *other = fgc_member(parts[earlier], entry->key);
        if (fgc_present(other)) {
          fgc_complain(entry, "name_taken", "has the name of %s; choose another", fgc_path(other));
        }
      }
    }
  }
}

static void warn_of_built_in_names(const fgc_value *terms) {
  for (int term = 0; term < FGC_TERM_COUNT; term++) {
    const fgc_value *own = fgc_member(terms, fgc_terms[term].name);
    if (fgc_present(own)) {
      fgc_warn(own, "name_taken", "has a built-in term's name, so it is listed as \"problem.%s\"",
               own->key);
    }
  }
}

static void check_scripted_bodies(const fgc_value *bodies) {
  for (int i = 0; i < bodies->count; i++) {
    const fgc_value *body = bodies->members[i];
    bool controlled = fgc_setting_flag(body, "controlled");
    if (fgc_present(fgc_member(body, "path")) && (controlled || fgc_setting_flag(body, "cargo"))) {
      fgc_complain(body, "conflict", "follows a path, so it cannot be %s",
                   controlled ? "controlled" : "cargo");
    }
  }
}

bool fgc_check_problem(fgc_value *root) {
  check_payments(fgc_problem_part(root, "terms"));
  check_payments(fgc_problem_part(root, "hints"));
  check_ranges(fgc_problem_part(root, "parameters"));
  check_value_names(root);
  warn_of_built_in_names(fgc_problem_part(root, "terms"));
  check_scripted_bodies(fgc_member(root, "bodies"));
  return fgc_compiler_ok(root->compiler);
}
