#include "formula/machine.h"

#include "base/random.h"
#include "formula/lane_functions.h"

FGC_OUT_OF_LINE void draw_uniform(lane_ints *state, lanes *result) {
#pragma GCC unroll 1
  for (int lane = 0; lane < FGC_LANES; lane++) {
    fgc_random random = {(uint64_t)(uint32_t)state[1][lane] << 32 | (uint32_t)state[0][lane]};
    (*result)[lane] = fgc_random_uniform(&random);
    state[0][lane] = (int32_t)random.state;
    state[1][lane] = (int32_t)(random.state >> 32);
  }
}

FGC_INLINE lanes read_flags(const lane_ints *row, int detail) {
  int mask = detail & ((1 << FGC_FLAG_MASK_BITS) - 1);
  return truth_of((row[detail >> FGC_FLAG_MASK_BITS] & mask) != 0);
}

// The case of an operation: its value in pack `i`, for each pack.
#define COMPUTE(operation, value)                                                                  \
  case operation:                                                                                  \
    for (int i = 0; i < packs; i++) {                                                              \
      result[i] = (value);                                                                         \
    }                                                                                              \
    break

// The longer operations are kept apart, so that their constants do not crowd the common loop.
FGC_OUT_OF_LINE void run_long(const fgc_machine *machine, const fgc_instruction *instruction,
                              int packs) {
  lanes *result = machine->registers[instruction->result];
  const lanes *a = machine->registers[instruction->inputs[0]];
  const lanes *b = machine->registers[instruction->inputs[1]];
  switch (instruction->operation) {
    COMPUTE(FGC_OP_POWER, formula_power(a[i], b[i]));
    COMPUTE(FGC_OP_SIGN, formula_sign(a[i]));
    COMPUTE(FGC_OP_EXP, formula_exp(a[i]));
    COMPUTE(FGC_OP_LOG, formula_log(a[i]));
    COMPUTE(FGC_OP_TANH, formula_tanh(a[i]));
    COMPUTE(FGC_OP_ATAN2, formula_atan2(a[i], b[i]));
    COMPUTE(FGC_OP_FLOOR, formula_floor(a[i]));
    COMPUTE(FGC_OP_MOD, formula_mod(a[i], b[i]));
    COMPUTE(FGC_OP_WRAP, lanes_wrap_angle(a[i]));
    COMPUTE(FGC_OP_FALLOFF, formula_falloff(a[i], b[i]));
  case FGC_OP_COSINE:
    for (int i = 0; i < packs; i++) {
      lane_vector direction = formula_direction(a[i]);
      result[i] = direction.x;
      machine->registers[instruction->result + 1][i] = direction.y;
    }
    break;
  case FGC_OP_UNIFORM:
    for (int i = 0; i < packs; i++) {
      draw_uniform(&machine->rows[i][instruction->detail], &result[i]);
    }
    break;
  case FGC_OP_WALL_DISTANCE:
    for (int i = 0; i < packs; i++) {
      machine->measure_walls(machine->walls, &(lane_vector){a[i], b[i]}, &result[i]);
    }
    break;
  case FGC_OP_SENSE:
    for (int i = 0; i < packs; i++) {
      machine->sense(machine, instruction, i);
    }
    break;
  default:
    break;
  }
}

// Reading a word adds zero: a negative zero in the lanes is a positive one once stored, and a
// division could tell them apart.
FGC_INLINE void run(const fgc_machine *machine, fgc_program program, int packs) {
  fgc_register *registers = machine->registers;
  lane_ints *const *rows = machine->rows;
  const fgc_instruction *end = program.instructions + program.count;
  for (const fgc_instruction *instruction = program.instructions; instruction < end;
       instruction++) {
    lanes *result = registers[instruction->result];
    const lanes *a = registers[instruction->inputs[0]];
    const lanes *b = registers[instruction->inputs[1]];
    const lanes *c = registers[instruction->inputs[2]];
    int detail = instruction->detail;
    switch (instruction->operation) {
      COMPUTE(FGC_OP_WORD, (lanes)rows[i][detail] + 0.0F);
      COMPUTE(FGC_OP_COUNT, lanes_from_ints(rows[i][detail]));
      COMPUTE(FGC_OP_FLAGS, read_flags(rows[i], detail));
      COMPUTE(FGC_OP_ADD, a[i] + b[i]);
      COMPUTE(FGC_OP_SUBTRACT, a[i] - b[i]);
      COMPUTE(FGC_OP_MULTIPLY, a[i] * b[i]);
      COMPUTE(FGC_OP_DIVIDE, a[i] / b[i]);
      COMPUTE(FGC_OP_LESS, truth_of(a[i] < b[i]));
      COMPUTE(FGC_OP_AT_MOST, truth_of(a[i] <= b[i]));
      COMPUTE(FGC_OP_EQUAL, truth_of(a[i] == b[i]));
      COMPUTE(FGC_OP_UNEQUAL, truth_of(a[i] != b[i]));
      COMPUTE(FGC_OP_AND, truth_of((a[i] != 0) & (b[i] != 0)));
      COMPUTE(FGC_OP_OR, truth_of((a[i] != 0) | (b[i] != 0)));
      COMPUTE(FGC_OP_IF, lanes_select(a[i] != 0, b[i], c[i]));
      COMPUTE(FGC_OP_ABS, lanes_abs(a[i]));
      COMPUTE(FGC_OP_MIN, formula_min(a[i], b[i]));
      COMPUTE(FGC_OP_MAX, formula_max(a[i], b[i]));
      COMPUTE(FGC_OP_SQRT, lanes_sqrt(a[i]));
      COMPUTE(FGC_OP_HYPOT, vector_length((lane_vector){a[i], b[i]}));
      COMPUTE(FGC_OP_OUTSIDE, formula_outside(a[i], b[i], c[i]));
    default:
      run_long(machine, instruction, packs);
    }
  }
}

// A full block is the usual case, and gets loops of a known length, which the compiler unrolls.
FGC_STAGE void fgc_run_program(const fgc_machine *machine, fgc_program program, int packs) {
  if (packs == FGC_MACHINE_PACKS) {
    run(machine, program, FGC_MACHINE_PACKS);
  } else {
    run(machine, program, packs);
  }
}
