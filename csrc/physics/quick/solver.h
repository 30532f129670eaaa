// Resolves a substep's contacts by sequential impulses, in the order they were found.
#ifndef FGC_PHYSICS_QUICK_SOLVER_H
#define FGC_PHYSICS_QUICK_SOLVER_H

#include "physics/block.h"

void fgc_solve_contacts(fgc_block *block);

#endif
