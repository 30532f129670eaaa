// Precedence climbing. The ranks are Python's, with ^ for its **.
#include "formula/parser.h"

#include <string.h>

#include "formula/functions.h"

typedef enum {
  ANY_RANK,
  OR_RANK,
  AND_RANK,
  NOT_RANK,
  COMPARISON_RANK,
  SUM_RANK,
  PRODUCT_RANK,
  SIGN_RANK,
  POWER_RANK
} rank;

typedef struct {
  const char *symbol;
  rank rank;
  fgc_operation operation;
  bool swaps; // a > b is b < a
} infix;

// A symbol comes before any that it starts with.
static const infix infixes[] = {
    {"or", OR_RANK, FGC_OP_OR, false},
    {"and", AND_RANK, FGC_OP_AND, false},
    {"<=", COMPARISON_RANK, FGC_OP_AT_MOST, false},
    {">=", COMPARISON_RANK, FGC_OP_AT_MOST, true},
    {"<", COMPARISON_RANK, FGC_OP_LESS, false},
    {">", COMPARISON_RANK, FGC_OP_LESS, true},
    {"==", COMPARISON_RANK, FGC_OP_EQUAL, false},
    {"!=", COMPARISON_RANK, FGC_OP_UNEQUAL, false},
    {"+", SUM_RANK, FGC_OP_ADD, false},
    {"-", SUM_RANK, FGC_OP_SUBTRACT, false},
    {"*", PRODUCT_RANK, FGC_OP_MULTIPLY, false},
    {"/", PRODUCT_RANK, FGC_OP_DIVIDE, false},
    {"^", POWER_RANK, FGC_OP_POWER, false},
};

// Larger than any list, and small enough for an int.
static const float largest_index = 1e6F;

static fgc_node parse_above(fgc_parser *parser, rank floor);

static int read_index(fgc_reader *reader) {
  const char *at = reader->at;
  float index = 0;
  if (!fgc_read_number(reader, &index) || index != __builtin_floorf(index)) {
    fgc_fault(reader, at, "bad_formula", "an index must be a whole number, such as 0");
  }
  fgc_expect_symbol(reader, "]");
  return (int)fgc_min(index, largest_index);
}

// Its first name has been read.
static void read_reference(fgc_parser *parser, int most_names) {
  fgc_reader *reader = &parser->reader;
  fgc_reference *reference = &parser->reference;
  reference->index = fgc_read_symbol(reader, "[") ? read_index(reader) : -1;
  reference->count = 1;
  while (reference->count < most_names && fgc_read_symbol(reader, ".")) {
    if (!fgc_read_name(reader, &reference->names[reference->count++])) {
      fgc_fault_unexpected(reader, "a property's name");
    }
  }
}

static fgc_node resolve(fgc_parser *parser) {
  return parser->reader.code ? FGC_ZERO_NODE : parser->resolve(parser);
}

// Reads `ship` as ship.x and ship.y.
static void parse_place(fgc_parser *parser, fgc_node *coordinates) {
  fgc_reference *reference = &parser->reference;
  if (!fgc_read_name(&parser->reader, &reference->names[0])) {
    fgc_fault_unexpected(&parser->reader, "the name of a body, point or zone");
  }
  read_reference(parser, FGC_MOST_REFERENCE_NAMES - 1);
  fgc_written_name *property = &reference->names[reference->count++];
  property->at = reference->names[0].at;
  property->text[1] = '\0';
  for (int axis = 0; axis < 2; axis++) {
    property->text[0] = "xy"[axis];
    coordinates[axis] = resolve(parser);
  }
}

static const fgc_function *find_function(fgc_reader *reader, const fgc_written_name *name) {
  fgc_suggestion suggestion = {.written = name->text};
  for (const fgc_function *function = fgc_functions; function->name; function++) {
    if (strcmp(function->name, name->text) == 0) {
      return function;
    }
    fgc_offer(&suggestion, NULL, function->name);
  }
  fgc_fault_unknown(reader, name->at, &suggestion, "there is no function \"%s\"", name->text);
  return NULL;
}

// Returns whether there were as many as the function takes.
static bool parse_inputs(fgc_parser *parser, const fgc_function *function, fgc_call *call) {
  int wanted = fgc_arity_of(function);
  int count = 0;
  if (fgc_read_symbol(&parser->reader, ")")) {
    return false;
  }
  do {
    if (count == wanted && function->kind != FGC_TAKES_MANY) {
      return false;
    }
    if (count == wanted) {
      call->inputs[0] = fgc_apply(function, call);
      count = 1;
    }
    if (function->kind == FGC_TAKES_PLACES) {
      parse_place(parser, &call->inputs[(ptrdiff_t)2 * count]);
    } else {
      call->inputs[count] = parse_above(parser, ANY_RANK);
    }
    count++;
  } while (fgc_read_symbol(&parser->reader, ","));
  fgc_expect_symbol(&parser->reader, ")");
  return count == wanted;
}

// The name and the opening bracket have been read.
static fgc_node parse_call(fgc_parser *parser, const fgc_written_name *name) {
  fgc_reader *reader = &parser->reader;
  const char *at = name->at;
  const fgc_function *function = find_function(reader, name);
  if (!function) {
    return FGC_ZERO_NODE;
  }
  if (function->kind == FGC_TAKES_CHANCE && parser->random_word < 0) {
    fgc_fault(reader, at, "misplaced_chance",
              "%s is random, so it works only in start and variables", function->name);
  }
  fgc_call call = {.graph = parser->graph, .random_word = parser->random_word};
  if (!parse_inputs(parser, function, &call)) {
    fgc_fault(reader, at, "wrong_count", "this has the wrong number of inputs; write %s(%s)",
              function->name, function->inputs);
  }
  return fgc_apply(function, &call);
}

static fgc_node parse_operand(fgc_parser *parser) {
  fgc_reader *reader = &parser->reader;
  float number = 0;
  if (fgc_read_number(reader, &number)) {
    return fgc_constant_node(parser->graph, number);
  }
  if (fgc_read_symbol(reader, "(")) {
    fgc_node inside = parse_above(parser, ANY_RANK);
    fgc_expect_symbol(reader, ")");
    return inside;
  }
  if (fgc_read_symbol(reader, "+")) {
    return parse_above(parser, SIGN_RANK);
  }
  if (fgc_read_symbol(reader, "-")) {
    return FGC_OPERATE(parser->graph, SUBTRACT, FGC_ZERO_NODE, parse_above(parser, SIGN_RANK));
  }
  if (fgc_read_symbol(reader, "not")) {
    return FGC_OPERATE(parser->graph, EQUAL, FGC_ZERO_NODE, parse_above(parser, NOT_RANK));
  }
  if (!fgc_read_name(reader, &parser->reference.names[0])) {
    fgc_fault_unexpected(reader, "a number or a name");
  } else if (fgc_read_symbol(reader, "(")) {
    return parse_call(parser, &parser->reference.names[0]);
  }
  read_reference(parser, FGC_MOST_REFERENCE_NAMES);
  return resolve(parser);
}

static const infix *read_infix_above(fgc_reader *reader, rank floor) {
  for (size_t i = 0; i < sizeof infixes / sizeof *infixes; i++) {
    if (infixes[i].rank > floor && fgc_read_symbol(reader, infixes[i].symbol)) {
      return &infixes[i];
    }
  }
  return NULL;
}

static fgc_node combine(fgc_graph *graph, const infix *sign, fgc_node left, fgc_node right) {
  fgc_node inputs[3] = {sign->swaps ? right : left, sign->swaps ? left : right};
  return fgc_operate_on(graph, sign->operation, inputs);
}

// Reads an operand, and every operator after it that ranks above `floor`.
static fgc_node parse_above(fgc_parser *parser, rank floor) {
  fgc_reader *reader = &parser->reader;
  if (parser->level > FGC_MOST_FORMULA_LEVELS) {
    fgc_fault(reader, reader->at, "too_deep", "this is nested more than %d levels deep",
              FGC_MOST_FORMULA_LEVELS);
    return FGC_ZERO_NODE;
  }
  parser->level++;
  fgc_node value = parse_operand(parser);
  fgc_node last = value;
  bool compared = false;
  for (const infix *sign = read_infix_above(reader, floor); sign;
       sign = read_infix_above(reader, floor)) {
    // A power takes the powers to its right first.
    fgc_node right = parse_above(parser, sign->rank == POWER_RANK ? SIGN_RANK : sign->rank);
    bool compares = sign->rank == COMPARISON_RANK;
    if (compared && compares) {
      // a < b < c is a < b and b < c.
      value = FGC_OPERATE(parser->graph, AND, value, combine(parser->graph, sign, last, right));
    } else {
      value = combine(parser->graph, sign, value, right);
    }
    compared = compares;
    last = right;
  }
  parser->level--;
  return value;
}

fgc_node fgc_parse_formula(fgc_parser *parser, const char *text) {
  fgc_reader *reader = &parser->reader;
  fgc_reader_begin(reader, text);
  parser->level = 0;
  fgc_node value = parse_above(parser, ANY_RANK);
  if (*reader->at) {
    fgc_fault_unexpected(reader, "an operator, such as * or +,");
  }
  if (parser->graph->out_of_memory) {
    fgc_fault(reader, text, "out_of_memory", "there is no memory left for this formula");
  } else if (parser->graph->full) {
    fgc_fault(reader, text, "too_many", "this takes the formulas past their limit of %d operations",
              FGC_MOST_NODES);
  }
  return value;
}
