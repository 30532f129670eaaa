#include "formula/graph.h"

#include <string.h>

#include "base/random.h"
#include "formula/lane_functions.h"

enum {
  FIRST_CAPACITY = 64
};

static bool reserve(fgc_graph *graph, const fgc_graph_node *kept, int capacity) {
  fgc_graph_node *nodes = fgc_allocate((size_t)capacity * sizeof *nodes);
  if (!nodes) {
    graph->out_of_memory = true;
    return false;
  }
  if (kept) {
    memcpy(nodes, kept, (size_t)graph->count * sizeof *nodes);
  }
  fgc_release(graph->nodes);
  graph->nodes = nodes;
  graph->capacity = capacity;
  return true;
}

// A zeroed node is the constant 0, so an empty graph has that one.
bool fgc_graph_begin(fgc_graph *graph, const fgc_graph *source) {
  *graph = source ? *source : (fgc_graph){.count = 1};
  graph->nodes = NULL;
  return reserve(graph, source ? source->nodes : NULL, graph->count + FIRST_CAPACITY);
}

void fgc_graph_end(fgc_graph *graph) {
  fgc_release(graph->nodes);
  graph->nodes = NULL;
}

static fgc_node append(fgc_graph *graph, fgc_graph_node node) {
  graph->full |= graph->count == FGC_MOST_NODES;
  if (graph->full ||
      (graph->count == graph->capacity && !reserve(graph, graph->nodes, 2 * graph->capacity))) {
    return FGC_ZERO_NODE;
  }
  graph->nodes[graph->count] = node;
  return (fgc_node)graph->count++;
}

static bool is_same(const fgc_graph_node *a, const fgc_graph_node *b) {
  return a->operation == b->operation && a->detail == b->detail &&
         memcmp(a->inputs, b->inputs, sizeof a->inputs) == 0;
}

static fgc_node find_or_append(fgc_graph *graph, fgc_graph_node node) {
  uint32_t words[] = {node.operation, node.detail, node.inputs[0], node.inputs[1], node.inputs[2]};
  uint64_t hash = fgc_hash_words(0, words, sizeof words / sizeof *words);
  fgc_node *bucket = &graph->buckets[hash % FGC_GRAPH_BUCKETS];
  for (fgc_node known = *bucket; known; known = graph->nodes[known].next_in_bucket) {
    if (is_same(&graph->nodes[known], &node)) {
      return known;
    }
  }
  node.next_in_bucket = *bucket;
  *bucket = append(graph, node);
  return *bucket;
}

fgc_node fgc_constant_node(fgc_graph *graph, float number) {
  if (number == 0) {
    return FGC_ZERO_NODE;
  }
  number = __builtin_isnan(number) ? FGC_NAN : number;
  return find_or_append(graph, (fgc_graph_node){.operation = FGC_OP_CONSTANT, .number = number});
}

fgc_node fgc_source_node(fgc_graph *graph, fgc_operation operation, int detail) {
  fgc_graph_node node = {.operation = operation, .detail = detail};
  return operation == FGC_OP_UNIFORM ? append(graph, node) : find_or_append(graph, node);
}

fgc_node fgc_sense_node(fgc_graph *graph, int detail, const fgc_node inputs[3]) {
  fgc_graph_node node = {
      .operation = FGC_OP_SENSE, .detail = detail, .inputs = {inputs[0], inputs[1], inputs[2]}};
  return find_or_append(graph, node);
}

fgc_node fgc_second_result(fgc_graph *graph, fgc_node first) {
  return find_or_append(graph, (fgc_graph_node){.operation = FGC_OP_SINE, .inputs = {first}});
}

static bool is_constant(const fgc_graph *graph, fgc_node node) {
  return graph->nodes[node].operation == FGC_OP_CONSTANT;
}

// The interpreter itself does the folding, so there is one definition of each operation.
static fgc_node fold(fgc_graph *graph, fgc_operation operation, const fgc_node inputs[3]) {
  enum {
    RESULT = 3
  };
  fgc_register registers[RESULT + 2];
  for (int i = 0; i < RESULT; i++) {
    registers[i][0] = lanes_of(graph->nodes[inputs[i]].number);
  }
  bool is_sine = operation == FGC_OP_SINE;
  fgc_instruction instruction = {RESULT, {0, 1, 2}, is_sine ? FGC_OP_COSINE : operation, 0};
  fgc_run_program(&(fgc_machine){.registers = registers}, (fgc_program){&instruction, 1}, 1);
  return fgc_constant_node(graph, registers[RESULT + is_sine][0][0]);
}

// One instruction gives both the cosine and the sine, in neighbouring nodes.
static fgc_node direction_part(fgc_graph *graph, fgc_operation part, fgc_node angle) {
  fgc_node cosine =
      find_or_append(graph, (fgc_graph_node){.operation = FGC_OP_COSINE, .inputs = {angle}});
  fgc_node sine = fgc_second_result(graph, cosine);
  return part == FGC_OP_SINE ? sine : cosine;
}

static bool is_multiplied_power(const fgc_graph *graph, fgc_node exponent) {
  float number = graph->nodes[exponent].number;
  return is_constant(graph, exponent) && fgc_abs(number) <= FGC_MOST_MULTIPLIED_POWER &&
         (float)(int)number == number;
}

static fgc_node multiply_out(fgc_graph *graph, fgc_node base, int exponent) {
  fgc_node one = fgc_constant_node(graph, 1);
  fgc_node product = one;
  for (int bits = exponent < 0 ? -exponent : exponent; bits > 0; bits /= 2) {
    if (bits % 2 == 1) {
      product = product == one ? base : FGC_OPERATE(graph, MULTIPLY, product, base);
    }
    if (bits > 1) {
      base = FGC_OPERATE(graph, MULTIPLY, base, base);
    }
  }
  return exponent < 0 ? FGC_OPERATE(graph, DIVIDE, one, product) : product;
}

fgc_node fgc_operate_on(fgc_graph *graph, fgc_operation operation, const fgc_node inputs[3]) {
  if (operation != FGC_OP_WALL_DISTANCE && is_constant(graph, inputs[0]) &&
      is_constant(graph, inputs[1]) && is_constant(graph, inputs[2])) {
    return fold(graph, operation, inputs);
  }
  if (operation == FGC_OP_COSINE || operation == FGC_OP_SINE) {
    return direction_part(graph, operation, inputs[0]);
  }
  if (operation == FGC_OP_POWER && is_multiplied_power(graph, inputs[1])) {
    return multiply_out(graph, inputs[0], (int)graph->nodes[inputs[1]].number);
  }
  fgc_graph_node node = {.operation = operation, .inputs = {inputs[0], inputs[1], inputs[2]}};
  return find_or_append(graph, node);
}

static bool has_instruction(const fgc_graph_node *node) {
  return node->operation > FGC_OP_SINE;
}

int fgc_mark_needed(const fgc_graph *graph, bool *needed) {
  int count = 0;
  for (int i = graph->count - 1; i > 0; i--) {
    const fgc_graph_node *node = &graph->nodes[i];
    for (int input = 0; needed[i] && input < 3; input++) {
      needed[node->inputs[input]] = true;
    }
    count += needed[i] && has_instruction(node);
  }
  return count;
}

void fgc_write_instructions(const fgc_graph *graph, const bool *needed,
                            fgc_instruction *instructions) {
  for (int i = 0; i < graph->count; i++) {
    const fgc_graph_node *node = &graph->nodes[i];
    if (needed[i] && has_instruction(node)) {
      *instructions++ =
          (fgc_instruction){.result = (fgc_node)i,
                            .inputs = {node->inputs[0], node->inputs[1], node->inputs[2]},
                            .operation = node->operation,
                            .detail = node->detail};
    }
  }
}

void fgc_load_constants(const fgc_graph *graph, fgc_register *registers) {
  for (int i = 0; i < graph->count; i++) {
    for (int pack = 0; is_constant(graph, (fgc_node)i) && pack < FGC_MACHINE_PACKS; pack++) {
      registers[i][pack] = lanes_of(graph->nodes[i].number);
    }
  }
}
