// All of a scene's formulas as one graph. Asking twice for the same operation on the same inputs
// gives the same node, so shared parts are computed once; an operation on constants gives a
// constant. A node comes after its inputs, so the order of the nodes is an order to compute them
// in.
#ifndef FGC_FORMULA_GRAPH_H
#define FGC_FORMULA_GRAPH_H

#include "formula/machine.h"

#define FGC_MOST_NODES 30000

enum {
  FGC_ZERO_NODE = 0, // the constant 0, which also stands in for unused inputs and after a failure
  FGC_GRAPH_BUCKETS = 1024
};

typedef struct {
  int32_t operation;
  union {
    int32_t detail;
    float number; // of a constant
  };
  fgc_node inputs[3];
  fgc_node next_in_bucket;
} fgc_graph_node;

typedef struct {
  fgc_graph_node *nodes;
  int count, capacity;
  bool full;          // it would have passed FGC_MOST_NODES
  bool out_of_memory; // after either, its nodes mean nothing
  fgc_node buckets[FGC_GRAPH_BUCKETS];
} fgc_graph;

// Starts an empty graph, or a copy of `source`. Free it with fgc_graph_end, even if this fails.
bool fgc_graph_begin(fgc_graph *graph, const fgc_graph *source);
void fgc_graph_end(fgc_graph *graph);

fgc_node fgc_constant_node(fgc_graph *graph, float number);

// A parameter, a reading of the row, or a random draw. No two draws are the same node.
fgc_node fgc_source_node(fgc_graph *graph, fgc_operation operation, int detail);

static inline fgc_node fgc_word_node(fgc_graph *graph, int word) {
  return fgc_source_node(graph, FGC_OP_WORD, word);
}

fgc_node fgc_sense_node(fgc_graph *graph, int detail, const fgc_node inputs[3]);

// The node that an instruction with two results also fills. Ask for it straight after the first.
fgc_node fgc_second_result(fgc_graph *graph, fgc_node first);

fgc_node fgc_operate_on(fgc_graph *graph, fgc_operation operation, const fgc_node inputs[3]);

// An operation on one, two or three nodes.
#define FGC_OPERATE(graph, operation, ...)                                                         \
  fgc_operate_on(graph, FGC_OP_##operation, (const fgc_node[3]){__VA_ARGS__})

// Given `needed`, a flag for each node, also flags all that those depend on. Returns how many
// instructions compute them.
int fgc_mark_needed(const fgc_graph *graph, bool *needed);
void fgc_write_instructions(const fgc_graph *graph, const bool *needed,
                            fgc_instruction *instructions);

// Puts every constant in its register.
void fgc_load_constants(const fgc_graph *graph, fgc_register *registers);

#endif
