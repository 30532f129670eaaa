// Reads every formula of a scene into its graph, part by part.
#include <string.h>

#include "scene/problem/build.h"
#include "scene/problem/scope.h"
#include "scene/sensors/build.h"

// A hold that is a whole number of frames but for rounding must not gain one.
static const double FRAME_SLACK = 1e-4;

static const char *const path_keys[FGC_PATH_FORMULAS] = {"x", "y", "angle"};
static const char *const push_keys[FGC_PUSH_FORMULAS] = {"forward", "sideways", "force_x",
                                                         "force_y", "torque"};

typedef struct {
  fgc_build *build;
  const fgc_value *root;
  fgc_formulas *formulas;
  int count;      // of formulas listed so far
  int characters; // read so far
  fgc_scope scope;
  bool defined[FGC_MOST_DEFINITIONS];
  int waiting[FGC_MOST_DEFINITIONS]; // definitions that each need the next
  int waiting_count;
} reading;

static fgc_node try_text(reading *work, const char *text) {
  work->scope.awaited = -1;
  return fgc_parse_formula(&work->scope.parser, text);
}

// A formula that awaits a faulty definition says nothing: the definition has.
static void report_fault(const reading *work, const fgc_value *value) {
  const fgc_reader *reader = &work->scope.parser.reader;
  if (reader->code && work->scope.awaited < 0) {
    fgc_refuse_formula(value->compiler, fgc_path(value), reader->column, reader->code,
                       reader->message);
  }
}

// Bodies each read the formulas that they inherit, so a small file could ask for a lot of reading.
static bool may_read(reading *work, const fgc_value *value) {
  if (work->characters > FGC_MOST_FORMULA_BYTES || work->formulas->graph.full) {
    return false;
  }
  work->characters += (int)strlen(value->text);
  return work->characters <= FGC_MOST_FORMULA_BYTES ||
         fgc_complain(value, "too_many", "takes the formulas past their limit of %d bytes in all",
                      FGC_MOST_FORMULA_BYTES);
}

static fgc_node read_formula(reading *work, const fgc_value *value) {
  if (!may_read(work, value)) {
    return FGC_ZERO_NODE;
  }
  fgc_node node = try_text(work, value->text);
  report_fault(work, value);
  return node;
}

static fgc_node read_with_chance(reading *work, const fgc_value *value) {
  work->scope.parser.random_word = FGC_HEADER_RANDOM_LOW;
  fgc_node node = read_formula(work, value);
  work->scope.parser.random_word = -1;
  return node;
}

static fgc_formula *add(reading *work, const char *name, const fgc_value *value, fgc_node node) {
  fgc_formula *formula = &work->formulas->list[work->count++];
  formula->path = fgc_scene_text(work->build, fgc_path(value));
  formula->name = name ? fgc_scene_text(work->build, name) : formula->path;
  formula->node = node;
  return formula;
}

// Returns whether the awaited definition is one of those waiting.
static bool refuse_cycle(const reading *work, const fgc_value *definitions) {
  int first = 0;
  while (first < work->waiting_count && work->waiting[first] != work->scope.awaited) {
    first++;
  }
  if (first == work->waiting_count) {
    return false;
  }
  fgc_text cycle = {0};
  fgc_write(&cycle, "these are defined in a cycle: ");
  for (int i = first; i < work->waiting_count; i++) {
    fgc_write_format(&cycle, "%s → ", definitions->members[work->waiting[i]]->key);
  }
  fgc_write(&cycle, definitions->members[work->scope.awaited]->key);
  const fgc_value *last = definitions->members[work->waiting[work->waiting_count - 1]];
  fgc_refuse_formula(last->compiler, fgc_path(last), work->scope.parser.reader.column,
                     "cyclic_definition", fgc_keep(last->compiler, &cycle));
  return true;
}

// A reading stops at a definition that has no node yet, and starts again once it has. So a long
// chain of definitions never deepens the parser's recursion. A faulty one is defined as 0.
static void define(reading *work, const fgc_value *definitions, int index) {
  const fgc_value *definition = definitions->members[index];
  work->waiting[work->waiting_count++] = index;
  for (bool going = may_read(work, definition); going;) {
    work->formulas->list[index].node = try_text(work, definition->text);
    report_fault(work, definition);
    going = work->scope.awaited >= 0 && !refuse_cycle(work, definitions);
    if (going) {
      define(work, definitions, work->scope.awaited);
    }
  }
  work->defined[index] = true;
  work->waiting_count--;
}

static void read_definitions(reading *work) {
  const fgc_value *definitions = fgc_problem_part(work->root, "let");
  for (int i = 0; i < definitions->count; i++) {
    add(work, definitions->members[i]->key, definitions->members[i], FGC_ZERO_NODE);
  }
  for (int i = 0; i < definitions->count; i++) {
    if (!work->defined[i]) {
      define(work, definitions, i);
    }
  }
}

static void read_variables(reading *work) {
  const fgc_value *variables = fgc_problem_part(work->root, "variables");
  for (int i = 0; i < variables->count; i++) {
    const fgc_value *next = fgc_member(variables->members[i], "next");
    int word = work->build->scene->layout.variables + i;
    fgc_node node = fgc_present(next) ? read_with_chance(work, next)
                                      : fgc_word_node(&work->formulas->graph, word);
    add(work, variables->members[i]->key, next, node)->word = word;
  }
}

static void read_payments(reading *work, const char *part, float *weights) {
  const fgc_value *payments = fgc_problem_part(work->root, part);
  for (int i = 0; i < payments->count; i++) {
    const fgc_value *payment = payments->members[i];
    bool is_cost = fgc_present(fgc_member(payment, "cost"));
    const fgc_value *amount = fgc_member(payment, is_cost ? "cost" : "reward");
    fgc_formula *formula = add(work, payment->key, amount, read_formula(work, amount));
    formula->sign = is_cost ? -1 : 1;
    formula->final = fgc_setting_flag(payment, "final");
    weights[i] = fgc_setting_number(payment, "weight");
  }
}

static void read_terms(reading *work) {
  fgc_scene *scene = work->build->scene;
  read_payments(work, "terms", scene->weights + FGC_TERM_COUNT);
  scene->term_count += fgc_problem_part(work->root, "terms")->count;
}

static void read_hints(reading *work) {
  fgc_scene *scene = work->build->scene;
  read_payments(work, "hints", scene->weights + scene->term_count);
  scene->hint_count = fgc_problem_part(work->root, "hints")->count;
}

static void read_each(reading *work, const fgc_value *map) {
  for (int i = 0; i < map->count; i++) {
    add(work, map->members[i]->key, map->members[i], read_formula(work, map->members[i]));
  }
}

static void read_failures(reading *work) {
  read_each(work, fgc_problem_part(work->root, "fail"));
}

static void read_goal(reading *work) {
  const fgc_value *goal = fgc_problem_part(work->root, "goal");
  if (fgc_present(goal)) {
    const fgc_value *when = fgc_member(goal, "when");
    add(work, "goal", when, read_formula(work, when));
    double frames =
        fgc_number_of(goal, "hold") / fgc_number_of(fgc_member(work->root, "physics"), "dt");
    work->formulas->goal_frames = fgc_max_int(1, (int)__builtin_ceil(frames - FRAME_SLACK));
  }
}

static void read_observations(reading *work) {
  read_each(work, fgc_problem_part(work->root, "observe"));
}

static bool is_settable(const reading *work, int word) {
  const fgc_scene *scene = work->build->scene;
  int index = fgc_body_of_word(scene, word);
  if (index < 0) {
    return word >= scene->layout.joints && word < scene->layout.variables;
  }
  const fgc_value *body = fgc_setting_item(work->root, "bodies", index);
  return !scene->bodies[index].scripted && !fgc_setting_flag(body, "jointed") &&
         !fgc_setting_flag(body, "fixed");
}

// A start's key is a formula too: one that comes to a single word of the row.
static int read_target(reading *work, const fgc_value *start) {
  fgc_node node = try_text(work, start->key);
  const fgc_graph_node *target = &work->formulas->graph.nodes[node];
  const fgc_reader *reader = &work->scope.parser.reader;
  if (reader->code) {
    fgc_complain(start, reader->code, "cannot be set: %s", reader->message);
  } else if (target->operation != FGC_OP_WORD || !is_settable(work, target->detail)) {
    fgc_complain(start, "not_settable",
                 "cannot be set; a start sets a joint's q or v, or the x, y, vx, vy, angle or "
                 "omega of a body that is not jointed, fixed or on a path");
  }
  return target->detail;
}

static void read_starts(reading *work) {
  const fgc_value *starts = fgc_problem_part(work->root, "start");
  for (int i = 0; i < starts->count; i++) {
    const fgc_value *start = starts->members[i];
    int word = read_target(work, start);
    add(work, start->key, start, read_with_chance(work, start))->word = word;
  }
  const fgc_value *variables = fgc_problem_part(work->root, "variables");
  for (int i = 0; i < variables->count; i++) {
    const fgc_value *start = fgc_member(variables->members[i], "start");
    add(work, variables->members[i]->key, start, read_with_chance(work, start))->word =
        work->build->scene->layout.variables + i;
  }
}

static void read_path(reading *work, int index) {
  const fgc_value *body = fgc_setting_item(work->root, "bodies", index);
  fgc_point position = fgc_setting_point(body, "position");
  const float authored[] = {position.x, position.y, fgc_setting_number(body, "angle")};
  for (int i = 0; i < FGC_PATH_FORMULAS; i++) {
    const fgc_value *value = fgc_member(fgc_member(body, "path"), path_keys[i]);
    fgc_node node = fgc_present(value) ? read_formula(work, value)
                                       : fgc_constant_node(&work->formulas->graph, authored[i]);
    add(work, NULL, value, node)->body = index;
  }
}

static void read_paths(reading *work) {
  for (int i = 0; i < work->build->scene->body_count; i++) {
    if (work->build->scene->bodies[i].scripted) {
      read_path(work, i);
    }
  }
}

static void read_actuator(reading *work, int body) {
  const fgc_value *actuator = fgc_member(fgc_setting_item(work->root, "bodies", body), "actuator");
  work->scope.self = body;
  for (int i = 0; i < FGC_PUSH_FORMULAS; i++) {
    const fgc_value *value = fgc_member(actuator, push_keys[i]);
    add(work, NULL, value, read_formula(work, value))->body = body;
  }
  work->scope.self = -1;
}

static void read_actuators(reading *work) {
  const fgc_scene *scene = work->build->scene;
  for (int i = 0; i < scene->vehicle_count; i++) {
    if (scene->vehicles[i].actuator == &fgc_formula_actuator) {
      read_actuator(work, scene->vehicles[i].body);
    }
  }
}

static void (*const read_part[FGC_PART_COUNT])(reading *work) = {
    [FGC_PART_LET] = read_definitions,      [FGC_PART_VARIABLES] = read_variables,
    [FGC_PART_TERMS] = read_terms,          [FGC_PART_HINTS] = read_hints,
    [FGC_PART_FAIL] = read_failures,        [FGC_PART_GOAL] = read_goal,
    [FGC_PART_OBSERVE] = read_observations, [FGC_PART_START] = read_starts,
    [FGC_PART_PATH] = read_paths,           [FGC_PART_ACTUATOR] = read_actuators,
};

// No entry of a problem has more than two formulas, and no body more than an actuator's.
static int most_formulas(const fgc_build *build) {
  const fgc_value *problem = fgc_member(build->compiler.root, "problem");
  int count = build->scene->has_formulas ? build->scene->body_count * FGC_PUSH_FORMULAS : 0;
  for (int i = 0; i < problem->count; i++) {
    count += 2 * problem->members[i]->count;
  }
  return count;
}

static bool read_all(fgc_build *build) {
  fgc_formulas *formulas = build->scene->formulas;
  const fgc_value *parameters = fgc_problem_part(build->compiler.root, "parameters");
  reading work = {.build = build, .root = build->compiler.root, .formulas = formulas};
  fgc_scope_begin(&work.scope, build->scene, &formulas->graph);
  work.scope.defined = work.defined;
  for (int i = 0; i < parameters->count; i++) {
    formulas->parameters[formulas->parameter_count++] =
        fgc_setting_number(parameters->members[i], "value") + 0.0F;
    fgc_source_node(&formulas->graph, FGC_OP_PARAMETER, i);
  }
  if (!fgc_begin_sensors(build)) {
    return false;
  }
  for (int part = 0; part < FGC_PART_COUNT; part++) {
    read_part[part](&work);
    formulas->first[part + 1] = work.count;
  }
  fgc_list_inputs(build);
  build->compiler.out_of_memory |= formulas->graph.out_of_memory;
  if (formulas->graph.full && fgc_compiler_ok(&build->compiler)) {
    fgc_complain(work.root, "too_many", "has formulas of more than %d operations", FGC_MOST_NODES);
  }
  return fgc_compiler_ok(&build->compiler);
}

bool fgc_build_formulas(fgc_build *build) {
  fgc_scene *scene = build->scene;
  const fgc_value *problem = fgc_member(build->compiler.root, "problem");
  scene->has_problem = fgc_present(problem);
  scene->look_ahead = fgc_setting_number(problem, "look_ahead");
  fgc_formulas *formulas = fgc_scene_memory(build, 1, sizeof *formulas);
  if (!formulas) {
    return false;
  }
  scene->formulas = formulas;
  formulas->list = fgc_scene_memory(build, most_formulas(build), sizeof *formulas->list);
  formulas->channels = fgc_scene_memory(build, scene->action_size, sizeof *formulas->channels);
  formulas->parameters = fgc_scene_memory(build, FGC_MOST_PARAMETERS, sizeof(float));
  build->compiler.out_of_memory |= !fgc_graph_begin(&formulas->graph, NULL);
  if (!fgc_compiler_ok(&build->compiler)) {
    return false;
  }
  memcpy(formulas->channels, build->channels, (size_t)scene->action_size * sizeof(fgc_channel));
  return fgc_collect_names(build) && read_all(build) && fgc_write_programs(build);
}
