// The functions that a formula can call.
#ifndef FGC_FORMULA_FUNCTIONS_H
#define FGC_FORMULA_FUNCTIONS_H

#include "formula/graph.h"

enum {
  FGC_MOST_FUNCTION_INPUTS = 4
};

typedef enum {
  FGC_TAKES_NUMBERS,
  FGC_TAKES_MANY,   // two numbers or more, combined from the left
  FGC_TAKES_PLACES, // names of things with a position; each becomes two inputs, x and y
  FGC_TAKES_CHANCE  // numbers, and it draws from the world's random state
} fgc_function_kind;

typedef struct {
  fgc_graph *graph;
  int random_word;
  fgc_node inputs[FGC_MOST_FUNCTION_INPUTS];
} fgc_call;

typedef struct {
  const char *name;
  const char *inputs; // as a person would write them: "x, low, high"
  const char *help;
  fgc_node (*build)(const fgc_call *call); // or NULL, when it is just
  fgc_operation operation;                 // this
  fgc_function_kind kind;
} fgc_function;

// Ends with a NULL name.
extern const fgc_function fgc_functions[];

// How many inputs it is written with; the fewest, if it takes many.
int fgc_arity_of(const fgc_function *function);

// normal(mean, deviation)
fgc_node fgc_normal_node(const fgc_call *call);

fgc_node fgc_apply(const fgc_function *function, const fgc_call *call);

#endif
