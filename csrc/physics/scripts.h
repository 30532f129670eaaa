// Bodies that formulas move or push, and the machine that runs a block's formulas.
#ifndef FGC_PHYSICS_SCRIPTS_H
#define FGC_PHYSICS_SCRIPTS_H

#include "physics/block.h"
#include "scene/problem/formulas.h"

// Takes the machine's registers from the arena, once the block has its packs.
void fgc_create_machine(fgc_block *block, fgc_arena *arena);

FGC_INLINE void fgc_run_formulas(const fgc_block *block, fgc_program program) {
  fgc_run_program(&block->machine, program, block->pack_count);
}

// What the last program made of a formula in one pack.
FGC_INLINE lanes fgc_value_of(const fgc_block *block, const fgc_formula *formula, int pack) {
  return block->machine.registers[formula->node][pack];
}

// Ends the worlds in which a formula's value is not finite.
void fgc_blame_formula(fgc_block *block, const fgc_formula *formula, int pack,
                       const lane_mask *faulty);

// `value` where it is finite. Elsewhere `fallback`, and the world ends.
FGC_INLINE lanes fgc_finite_or(fgc_block *block, const fgc_formula *formula, int pack, lanes value,
                               lanes fallback) {
  lane_mask faulty = ~lanes_finite(value);
  if (lanes_any(faulty)) {
    fgc_blame_formula(block, formula, pack, &faulty);
    return lanes_select(faulty, fallback, value);
  }
  return value;
}

FGC_INLINE lanes fgc_finite_value_of(fgc_block *block, const fgc_formula *formula, int pack) {
  return fgc_finite_or(block, formula, pack, fgc_value_of(block, formula, pack), lanes_of(0));
}

// Before a frame: puts each scripted body on its path, with the velocity that takes it to where the
// path will be a frame later.
void fgc_set_out_on_paths(fgc_block *block);

// After the frame's substeps: puts them exactly there.
void fgc_arrive_on_paths(fgc_block *block);

// Applies one substep of the formula actuators.
void fgc_push_by_formulas(fgc_block *block);

#endif
