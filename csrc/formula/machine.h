// The interpreter. A program is a list of instructions without branches, and each instruction runs
// over a whole block of worlds, so that choosing it is paid for once.
#ifndef FGC_FORMULA_MACHINE_H
#define FGC_FORMULA_MACHINE_H

#include "base/lane_vector.h"

enum {
  FGC_MACHINE_PACKS = 4, // vectors of worlds in a register
  FGC_FLAG_MASK_BITS = 8
};

typedef enum {
  // No instruction computes these: their registers are filled beforehand, or by another.
  FGC_OP_CONSTANT,
  FGC_OP_PARAMETER,
  FGC_OP_SINE, // by the cosine in the register before it; or likewise a sense's second result

  // These read the world. `detail` is a word of its row.
  FGC_OP_WORD,
  FGC_OP_COUNT, // a word that is an integer
  FGC_OP_FLAGS, // 1 if a word has any bit of a mask; `detail` is word << FGC_FLAG_MASK_BITS | mask
  FGC_OP_UNIFORM, // in [0, 1), from the 64 bits of random state that start at that word
  FGC_OP_WALL_DISTANCE,
  FGC_OP_SENSE, // whatever the machine's `sense` makes of `detail` and the inputs

  // The rest depend on their inputs alone.
  FGC_OP_ADD,
  FGC_OP_SUBTRACT,
  FGC_OP_MULTIPLY,
  FGC_OP_DIVIDE,
  FGC_OP_POWER,
  FGC_OP_LESS,
  FGC_OP_AT_MOST,
  FGC_OP_EQUAL,
  FGC_OP_UNEQUAL,
  FGC_OP_AND,
  FGC_OP_OR,
  FGC_OP_IF,
  FGC_OP_ABS,
  FGC_OP_SIGN,
  FGC_OP_MIN,
  FGC_OP_MAX,
  FGC_OP_SQRT,
  FGC_OP_HYPOT,
  FGC_OP_EXP,
  FGC_OP_LOG,
  FGC_OP_COSINE,
  FGC_OP_TANH,
  FGC_OP_ATAN2,
  FGC_OP_FLOOR,
  FGC_OP_MOD,
  FGC_OP_WRAP,
  FGC_OP_OUTSIDE, // how far the first input is outside the range of the other two
  FGC_OP_FALLOFF  // 0.1^((distance / margin)²)
} fgc_operation;

// A node of the graph of formulas, and so also the register that holds its value.
typedef uint16_t fgc_node;

typedef struct {
  fgc_node result, inputs[3];
  int32_t operation, detail;
} fgc_instruction;

typedef struct {
  const fgc_instruction *instructions;
  int count;
} fgc_program;

typedef lanes fgc_register[FGC_MACHINE_PACKS];

typedef struct fgc_machine {
  fgc_register *registers;            // [nodes]
  lane_ints *rows[FGC_MACHINE_PACKS]; // each pack's rows, transposed
  const void *walls;
  void (*measure_walls)(const void *walls, const lane_vector *point, lanes *distance);
  const void *world;
  void (*sense)(const struct fgc_machine *machine, const fgc_instruction *instruction, int pack);
} fgc_machine;

// Runs a program in the first `packs` vectors of worlds.
void fgc_run_program(const fgc_machine *machine, fgc_program program, int packs);

#endif
