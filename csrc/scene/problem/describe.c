#include "scene/problem/describe.h"

#include <string.h>

#include "formula/functions.h"
#include "scene/problem/build.h"
#include "scene/problem/scope.h"
#include "scene/terms.h"

static const char *const part_names[FGC_PART_COUNT] = {
    [FGC_PART_LET] = "let",         [FGC_PART_VARIABLES] = "variables",
    [FGC_PART_TERMS] = "terms",     [FGC_PART_HINTS] = "hints",
    [FGC_PART_FAIL] = "fail",       [FGC_PART_GOAL] = "goal",
    [FGC_PART_OBSERVE] = "observe", [FGC_PART_START] = "start",
    [FGC_PART_PATH] = "path",       [FGC_PART_ACTUATOR] = "actuator",
};

static void open_list(fgc_text *out, const char *key) {
  fgc_write_key(out, key);
  fgc_write(out, "[");
}

static void open_item(fgc_text *out, const char *name) {
  fgc_write_comma(out);
  fgc_write(out, "{");
  fgc_write_member(out, "name", name);
}

// The slider always reaches the value.
static void write_parameter(fgc_text *out, const fgc_value *parameter) {
  const fgc_value *range = fgc_member(parameter, "range");
  double value = fgc_number_of(parameter, "value");
  double low = value > 0 ? 0 : (value < 0 ? 2 * value : -1);
  double high = value < 0 ? 0 : (value > 0 ? 2 * value : 1);
  if (fgc_present(range)) {
    low = value < range->members[0]->number ? value : range->members[0]->number;
    high = value > range->members[1]->number ? value : range->members[1]->number;
  }
  open_item(out, parameter->key);
  fgc_write_format(out, ",\"value\":%g,\"low\":%g,\"high\":%g}", value, low, high);
}

static void write_sign_and_weight(fgc_text *out, const fgc_value *payment) {
  fgc_write_format(out, ",\"sign\":%d,\"weight\":%g",
                   fgc_present(fgc_member(payment, "cost")) ? -1 : 1,
                   fgc_number_of(payment, "weight"));
}

static void write_hint(fgc_text *out, const fgc_value *hint) {
  open_item(out, hint->key);
  write_sign_and_weight(out, hint);
  fgc_write_format(out, ",\"final\":%s}", fgc_setting_flag(hint, "final") ? "true" : "false");
}

static void write_key_alone(fgc_text *out, const fgc_value *entry) {
  fgc_write_comma(out);
  fgc_write_quoted(out, entry->key, 0);
}

static void write_entries(fgc_text *out, const char *key, const fgc_value *entries,
                          void (*write)(fgc_text *out, const fgc_value *entry)) {
  open_list(out, key);
  for (int i = 0; i < entries->count; i++) {
    write(out, entries->members[i]);
  }
  fgc_write(out, "]");
}

static void write_problem(fgc_text *out, const fgc_value *problem, int goal_frames) {
  const fgc_value *look_ahead = fgc_member(problem, "look_ahead");
  fgc_write(out, "{\"lookAhead\":");
  if (fgc_present(look_ahead)) {
    fgc_write_number(out, look_ahead->number);
  } else {
    fgc_write(out, "null");
  }
  write_entries(out, "parameters", fgc_member(problem, "parameters"), write_parameter);
  write_entries(out, "variables", fgc_member(problem, "variables"), write_key_alone);
  write_entries(out, "hints", fgc_member(problem, "hints"), write_hint);
  write_entries(out, "fails", fgc_member(problem, "fail"), write_key_alone);
  write_entries(out, "observations", fgc_member(problem, "observe"), write_key_alone);
  if (goal_frames > 0) {
    fgc_write_format(out, ",\"goal\":{\"frames\":%d}}", goal_frames);
  } else {
    fgc_write(out, ",\"goal\":null}");
  }
}

static void write_formulas(fgc_text *out, const fgc_formulas *formulas) {
  open_list(out, "formulas");
  for (int part = 0; part < FGC_PART_COUNT; part++) {
    FOR_EACH_FORMULA(formula, formulas, part) {
      open_item(out, formula->name);
      fgc_write_member(out, "part", part_names[part]);
      fgc_write_member(out, "path", formula->path);
      fgc_write(out, "}");
    }
  }
  fgc_write(out, "]");
}

static void write_names(fgc_text *out, const fgc_formulas *formulas) {
  open_list(out, "names");
  for (int i = 0; i < formulas->name_count; i++) {
    const fgc_named *named = &formulas->names[i];
    open_item(out, named->name);
    fgc_write_member(out, "kind", fgc_kind_names[named->kind]);
    fgc_write_format(out, ",\"index\":%d}", named->index);
  }
  fgc_write(out, "]");
}

void fgc_describe_problem(fgc_text *out, const fgc_build *build) {
  const fgc_formulas *formulas = build->scene->formulas;
  fgc_write_key(out, "problem");
  if (build->scene->has_problem) {
    write_problem(out, fgc_member(build->compiler.root, "problem"), formulas->goal_frames);
  } else {
    fgc_write(out, "null");
  }
  write_formulas(out, formulas);
  write_names(out, formulas);
}

static bool is_built_in(const char *name) {
  for (int term = 0; term < FGC_TERM_COUNT; term++) {
    if (strcmp(name, fgc_terms[term].name) == 0) {
      return true;
    }
  }
  return false;
}

// Weights are set by name, so one that a built-in term has gets a prefix.
static void write_own_term(fgc_text *out, const fgc_value *term) {
  const fgc_value *cost = fgc_member(term, "cost");
  fgc_write_format(out, ",{\"name\":\"%s", is_built_in(term->key) ? "problem." : "");
  fgc_write_escaped(out, term->key, 0);
  fgc_write(out, "\"");
  fgc_write_member(out, "label", term->key);
  fgc_write_member(out, "help", fgc_present(cost) ? cost->text : fgc_setting_text(term, "reward"));
  write_sign_and_weight(out, term);
  fgc_write(out, ",\"pays\":true,\"path\":[\"problem\",\"terms\",");
  fgc_write_quoted(out, term->key, 0);
  fgc_write_format(out, ",\"weight\"],\"high\":%g}", fgc_member(term, "weight")->field->high);
}

void fgc_describe_own_terms(fgc_text *out, const fgc_build *build) {
  const fgc_value *terms = fgc_problem_part(build->compiler.root, "terms");
  for (int i = 0; i < terms->count; i++) {
    write_own_term(out, terms->members[i]);
  }
}

static void write_properties(fgc_text *out, const char *key, const fgc_property *list) {
  open_list(out, key);
  for (; list->name; list++) {
    open_item(out, list->name);
    fgc_write_member(out, "help", list->help);
    fgc_write(out, "}");
  }
  fgc_write(out, "]");
}

void fgc_describe_language(fgc_text *out) {
  fgc_write(out, ",\"formulas\":{");
  write_properties(out, "constants", fgc_constants);
  open_list(out, "functions");
  for (const fgc_function *function = fgc_functions; function->name; function++) {
    open_item(out, function->name);
    fgc_write_member(out, "inputs", function->inputs);
    fgc_write_member(out, "help", function->help);
    fgc_write(out, "}");
  }
  fgc_write(out, "],\"properties\":{");
  for (int kind = FGC_NAME_BODY; kind < FGC_NAME_SENSOR; kind++) {
    write_properties(out, fgc_kind_names[kind], fgc_properties[kind]);
  }
  fgc_write(out, "}}");
}
