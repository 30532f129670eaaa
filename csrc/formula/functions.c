#include "formula/functions.h"

static fgc_node build_clamp(const fgc_call *call) {
  fgc_node raised = FGC_OPERATE(call->graph, MAX, call->inputs[0], call->inputs[1]);
  return FGC_OPERATE(call->graph, MIN, raised, call->inputs[2]);
}

static fgc_node build_tan(const fgc_call *call) {
  fgc_node sine = FGC_OPERATE(call->graph, SINE, call->inputs[0]);
  fgc_node cosine = FGC_OPERATE(call->graph, COSINE, call->inputs[0]);
  return FGC_OPERATE(call->graph, DIVIDE, sine, cosine);
}

static fgc_node build_near(const fgc_call *call) {
  fgc_node distance = fgc_operate_on(call->graph, FGC_OP_OUTSIDE, call->inputs);
  return FGC_OPERATE(call->graph, FALLOFF, distance, call->inputs[3]);
}

static fgc_node build_distance(const fgc_call *call) {
  fgc_node across = FGC_OPERATE(call->graph, SUBTRACT, call->inputs[0], call->inputs[2]);
  fgc_node up = FGC_OPERATE(call->graph, SUBTRACT, call->inputs[1], call->inputs[3]);
  return FGC_OPERATE(call->graph, HYPOT, across, up);
}

static fgc_node draw(const fgc_call *call) {
  return fgc_source_node(call->graph, FGC_OP_UNIFORM, call->random_word);
}

static fgc_node build_uniform(const fgc_call *call) {
  fgc_node width = FGC_OPERATE(call->graph, SUBTRACT, call->inputs[1], call->inputs[0]);
  fgc_node offset = FGC_OPERATE(call->graph, MULTIPLY, width, draw(call));
  return FGC_OPERATE(call->graph, ADD, call->inputs[0], offset);
}

// Box and Muller: with u and v uniform, √(−2 ln(1 − u)) cos(2πv) is a standard normal.
fgc_node fgc_normal_node(const fgc_call *call) {
  fgc_graph *graph = call->graph;
  fgc_node u = draw(call);
  fgc_node v = draw(call);
  fgc_node rest = FGC_OPERATE(graph, SUBTRACT, fgc_constant_node(graph, 1), u);
  fgc_node logarithm = FGC_OPERATE(graph, LOG, rest);
  fgc_node square = FGC_OPERATE(graph, MULTIPLY, fgc_constant_node(graph, -2), logarithm);
  fgc_node angle = FGC_OPERATE(graph, MULTIPLY, fgc_constant_node(graph, (float)(2 * FGC_PI)), v);
  fgc_node radius = FGC_OPERATE(graph, SQRT, square);
  fgc_node standard = FGC_OPERATE(graph, MULTIPLY, radius, FGC_OPERATE(graph, COSINE, angle));
  fgc_node offset = FGC_OPERATE(graph, MULTIPLY, call->inputs[1], standard);
  return FGC_OPERATE(graph, ADD, call->inputs[0], offset);
}

// clang-format off
const fgc_function fgc_functions[] = {
  {"abs", "x", "The size of x, without its sign.", .operation = FGC_OP_ABS},
  {"sign", "x", "-1, 0 or 1.", .operation = FGC_OP_SIGN},
  {"min", "a, b", "The least of two or more numbers.", .operation = FGC_OP_MIN, .kind = FGC_TAKES_MANY},
  {"max", "a, b", "The greatest of two or more numbers.", .operation = FGC_OP_MAX, .kind = FGC_TAKES_MANY},
  {"clamp", "x, low, high", "x, kept from low to high.", .build = build_clamp},
  {"sqrt", "x", "The square root.", .operation = FGC_OP_SQRT},
  {"exp", "x", "e to the power x.", .operation = FGC_OP_EXP},
  {"log", "x", "The natural logarithm.", .operation = FGC_OP_LOG},
  {"sin", "angle", "The sine of an angle in radians.", .operation = FGC_OP_SINE},
  {"cos", "angle", "The cosine of an angle in radians.", .operation = FGC_OP_COSINE},
  {"tan", "angle", "The tangent of an angle in radians.", .build = build_tan},
  {"tanh", "x", "The hyperbolic tangent: x near 0, levelling off at ±1.", .operation = FGC_OP_TANH},
  {"atan2", "y, x", "The direction of (x, y), within ±π.", .operation = FGC_OP_ATAN2},
  {"hypot", "x, y", "The length of a vector of two or more numbers.", .operation = FGC_OP_HYPOT, .kind = FGC_TAKES_MANY},
  {"floor", "x", "The greatest whole number that is not above x.", .operation = FGC_OP_FLOOR},
  {"mod", "x, divisor", "The remainder, with the divisor's sign.", .operation = FGC_OP_MOD},
  {"wrap", "angle", "The same direction, within ±π.", .operation = FGC_OP_WRAP},
  {"if", "condition, a, b", "a where the condition is not 0, else b. The other is ignored, even if it is NaN.", .operation = FGC_OP_IF},
  {"near", "x, low, high, margin", "1 from low to high, and 0.1^((d / margin)²) at a distance d outside; 0 past five margins.", .build = build_near},
  {"distance", "a, b", "Between the centres of two bodies, points or zones.", .build = build_distance, .kind = FGC_TAKES_PLACES},
  {"wall_distance", "a", "From the centre of a body, point or zone to the nearest wall.", .operation = FGC_OP_WALL_DISTANCE, .kind = FGC_TAKES_PLACES},
  {"uniform", "low, high", "A random number from low to high. In start and variables only.", .build = build_uniform, .kind = FGC_TAKES_CHANCE},
  {"normal", "mean, deviation", "A random number from a bell curve. In start and variables only.", .build = fgc_normal_node, .kind = FGC_TAKES_CHANCE},
  {.name = NULL},
};
// clang-format on

int fgc_arity_of(const fgc_function *function) {
  int count = 1;
  for (const char *character = function->inputs; *character; character++) {
    count += *character == ',';
  }
  return count;
}

fgc_node fgc_apply(const fgc_function *function, const fgc_call *call) {
  return function->build ? function->build(call)
                         : fgc_operate_on(call->graph, function->operation, call->inputs);
}
