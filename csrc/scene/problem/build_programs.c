// Cuts from the graph a program for each occasion on which formulas run.
#include <string.h>

#include "base/random.h"
#include "scene/problem/build.h"

typedef struct {
  fgc_build *build;
  fgc_formulas *formulas;
  bool *needed; // [nodes], by the program being gathered
} cutting;

static void need_part(const cutting *work, fgc_part part) {
  FOR_EACH_FORMULA(formula, work->formulas, part) {
    work->needed[formula->node] = true;
  }
}

static void need_hints(const cutting *work, bool final) {
  FOR_EACH_FORMULA(hint, work->formulas, FGC_PART_HINTS) {
    work->needed[hint->node] |= hint->final == final;
  }
}

static void need_frame(const cutting *work) {
  need_part(work, FGC_PART_TERMS);
  need_part(work, FGC_PART_FAIL);
  need_part(work, FGC_PART_GOAL);
  need_part(work, FGC_PART_VARIABLES);
}

// The program of what is needed so far. The next starts with nothing.
static fgc_program cut(const cutting *work) {
  const fgc_graph *graph = &work->formulas->graph;
  int count = fgc_mark_needed(graph, work->needed);
  fgc_instruction *instructions = fgc_scene_memory(work->build, count, sizeof *instructions);
  if (instructions) {
    fgc_write_instructions(graph, work->needed, instructions);
  }
  memset(work->needed, 0, (size_t)graph->count * sizeof *work->needed);
  return (fgc_program){instructions, instructions ? count : 0};
}

static fgc_program cut_part(const cutting *work, fgc_part part) {
  need_part(work, part);
  return cut(work);
}

static void refuse(const cutting *work, const fgc_formula *formula, const char *reason) {
  fgc_refuse_formula(&work->build->compiler, formula->path, 0, "unreadable", reason);
}

// Variables start after the block of starts, and in order.
static void check_start(const cutting *work, const fgc_formula *start) {
  const fgc_layout *layout = &work->build->scene->layout;
  int first_unset = fgc_max_int(start->word, layout->variables);
  for (int i = 0; i < start->program.count; i++) {
    const fgc_instruction *step = &start->program.instructions[i];
    if (step->operation == FGC_OP_WORD && step->detail >= first_unset &&
        step->detail < layout->goal) {
      refuse(work, start,
             "this reads a variable that has not started yet; they start in order, after "
             "problem.start");
    }
  }
}

static bool may_steer_a_path(const fgc_layout *layout, const fgc_graph_node *node) {
  switch (node->operation) {
  case FGC_OP_WORD:
    return node->detail >= layout->variables && node->detail < layout->goal;
  case FGC_OP_COUNT:
    return node->detail == FGC_HEADER_TICK;
  default:
    return node->operation != FGC_OP_FLAGS && node->operation != FGC_OP_SENSE;
  }
}

// A path's velocity comes from reading it a frame ahead, when nothing but the time is known.
static void check_paths(const cutting *work) {
  const fgc_graph *graph = &work->formulas->graph;
  bool *reads_world = work->needed;
  for (int i = 1; i < graph->count; i++) {
    const fgc_node *inputs = graph->nodes[i].inputs;
    reads_world[i] = !may_steer_a_path(&work->build->scene->layout, &graph->nodes[i]) ||
                     reads_world[inputs[0]] || reads_world[inputs[1]] || reads_world[inputs[2]];
  }
  FOR_EACH_FORMULA(path, work->formulas, FGC_PART_PATH) {
    if (reads_world[path->node]) {
      refuse(work, path, "a path may depend only on t, parameters and variables");
    }
  }
}

// Follows the shape of the goal's formula, and not the numbers that its nodes happen to have.
static void hash_goal(const cutting *work) {
  fgc_formulas *formulas = work->formulas;
  const fgc_graph *graph = &formulas->graph;
  uint64_t *hashes = fgc_scratch(&work->build->compiler, graph->count, sizeof *hashes);
  for (int i = 1; hashes && i < graph->count; i++) {
    const fgc_graph_node *node = &graph->nodes[i];
    uint64_t hash = fgc_hash_add((uint64_t)node->operation, (uint32_t)node->detail);
    for (int input = 0; input < 3; input++) {
      hash = fgc_hash_add(hash, hashes[node->inputs[input]]);
    }
    hashes[i] = fgc_mix(hash);
  }
  FOR_EACH_FORMULA(goal, formulas, FGC_PART_GOAL) {
    formulas->goal_hash = fgc_hash_add(hashes ? hashes[goal->node] : 0, formulas->goal_frames);
  }
}

static void cut_starts(const cutting *work) {
  fgc_formulas *formulas = work->formulas;
  for (int i = formulas->first[FGC_PART_START]; i < formulas->first[FGC_PART_START + 1]; i++) {
    fgc_formula *start = &formulas->list[i];
    work->needed[start->node] = true;
    start->program = cut(work);
    check_start(work, start);
  }
}

static void cut_sensors(const cutting *work) {
  fgc_sensors *sensors = &work->formulas->sensors;
  for (int i = 0; i < sensors->input_count; i++) {
    work->needed[sensors->inputs[i].node] = true;
  }
  sensors->input_program = cut(work);
  for (int i = 0; i < sensors->sample_count; i++) {
    work->needed[sensors->samples[i].node] = true;
  }
  sensors->sample_program = cut(work);
  for (const fgc_sensor *sensor = sensors->list; sensor < sensors->list + sensors->count;
       sensor++) {
    for (int i = 0; i < sensor->reading_count; i++) {
      work->needed[sensor->readings[i].node] = true;
    }
  }
  sensors->reading_program = cut(work);
}

bool fgc_write_programs(fgc_build *build) {
  fgc_formulas *formulas = build->scene->formulas;
  cutting work = {build, formulas,
                  fgc_scratch(&build->compiler, formulas->graph.count, sizeof *work.needed)};
  if (!work.needed) {
    return false;
  }
  need_frame(&work);
  formulas->frame = cut(&work);
  need_frame(&work);
  need_hints(&work, false);
  formulas->planned_frame = cut(&work);
  need_hints(&work, true);
  formulas->final_hints = cut(&work);
  formulas->paths = cut_part(&work, FGC_PART_PATH);
  formulas->pushes = cut_part(&work, FGC_PART_ACTUATOR);
  for (int part = 0; part < FGC_PART_COUNT; part++) {
    if (!fgc_sets_words(part)) {
      need_part(&work, part);
    }
  }
  formulas->readouts = cut(&work);
  cut_sensors(&work);
  cut_starts(&work);
  hash_goal(&work);
  check_paths(&work);
  return fgc_compiler_ok(&build->compiler);
}
