// The values of formulas in one world, without advancing it.
#include <string.h>

#include "api/inputs.h"
#include "base/error.h"
#include "scene/problem/scope.h"
#include "scene/writing.h"
#include "world/problem/problem.h"
#include "world/rows/rows.h"

fgc_block *fgc_load_alone(const fgc_engine *engine, int world, const uint32_t *row) {
  fgc_block *block = &engine->workspaces[0].block;
  lane_ints offsets = {0};
  lane_ints worlds = ints_of(world);
  fgc_use_packs(block, 1);
  fgc_load_rows(&block->packs[0], row, &offsets, engine->row_stride);
  fgc_load_parameters(engine, block, 0, &worlds);
  block->packs[0].running = ints_of(-1);
  return block;
}

// Every build gives the same NaN, and the same zero.
static float reported(float value) {
  return __builtin_isnan(value) ? __builtin_nanf("") : value + 0.0F;
}

int fgc_formula_count(const fgc_engine *engine) {
  return engine->scene->formulas->first[FGC_PART_COUNT];
}

bool fgc_read_formulas(fgc_engine *engine, int world, float *values) {
  if (!fgc_check_worlds(engine, world, 1)) {
    return false;
  }
  const fgc_formulas *formulas = engine->scene->formulas;
  const uint32_t *row = fgc_engine_row(engine, world);
  const fgc_block *block = fgc_load_alone(engine, world, row);
  fgc_run_formulas(block, formulas->readouts);
  for (int part = 0; part < FGC_PART_COUNT; part++) {
    FOR_EACH_FORMULA(formula, formulas, part) {
      *values++ = fgc_sets_words(part) ? ((const float *)row)[formula->word]
                                       : reported(fgc_value_of(block, formula, 0)[0]);
    }
  }
  return true;
}

bool fgc_sensor_readings(fgc_engine *engine, int world, float *values) {
  if (!fgc_check_worlds(engine, world, 1)) {
    return false;
  }
  const fgc_sensors *sensors = &engine->scene->formulas->sensors;
  const fgc_block *block = fgc_load_alone(engine, world, fgc_engine_row(engine, world));
  fgc_run_formulas(block, sensors->reading_program);
  for (const fgc_sensor *sensor = sensors->list; sensor < sensors->list + sensors->count;
       sensor++) {
    for (int i = 0; i < sensor->reading_count; i++) {
      *values++ = reported(block->machine.registers[sensor->readings[i].node][0][0]);
    }
  }
  return true;
}

// Runs one node of a graph that has grown from the scene's, in registers of its own.
static bool run_node(const fgc_block *block, const fgc_graph *graph, fgc_node node, float *value) {
  size_t count = (size_t)graph->count;
  fgc_machine machine = block->machine;
  machine.registers = fgc_allocate(count * sizeof(fgc_register));
  fgc_instruction *instructions = fgc_allocate(count * sizeof *instructions);
  bool *needed = fgc_allocate(count * sizeof *needed);
  bool allocated = machine.registers && instructions && needed;
  if (allocated) {
    int given = FGC_FIRST_PARAMETER_NODE + block->scene->formulas->parameter_count;
    memcpy(machine.registers, block->machine.registers, (size_t)given * sizeof(fgc_register));
    fgc_load_constants(graph, machine.registers);
    needed[node] = true;
    fgc_program program = {instructions, fgc_mark_needed(graph, needed)};
    fgc_write_instructions(graph, needed, instructions);
    fgc_run_program(&machine, program, 1);
    *value = reported(machine.registers[node][0][0]);
  }
  fgc_release(machine.registers);
  fgc_release(instructions);
  fgc_release(needed);
  return allocated;
}

static bool evaluate_in(const fgc_block *block, fgc_graph *graph, const char *text, float *value) {
  fgc_scope scope;
  fgc_scope_begin(&scope, block->scene, graph);
  fgc_node node = fgc_parse_formula(&scope.parser, text);
  const fgc_reader *reader = &scope.parser.reader;
  if (reader->code) {
    return fgc_fail(reader->code, "column %d: %s", reader->column, reader->message);
  }
  return run_node(block, graph, node, value);
}

bool fgc_evaluate(fgc_engine *engine, int world, const char *formula, float *value) {
  if (!fgc_check_worlds(engine, world, 1)) {
    return false;
  }
  if (fgc_character_count(formula) > FGC_MOST_FORMULA_CHARACTERS) {
    return fgc_fail("too_long", "A formula may have at most %d characters",
                    FGC_MOST_FORMULA_CHARACTERS);
  }
  const fgc_block *block = fgc_load_alone(engine, world, fgc_engine_row(engine, world));
  fgc_graph graph;
  bool evaluated = fgc_graph_begin(&graph, &engine->scene->formulas->graph) &&
                   evaluate_in(block, &graph, formula, value);
  fgc_graph_end(&graph);
  return evaluated;
}
