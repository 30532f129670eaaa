// What formulas ask of a world beyond its words.
#ifndef FGC_SENSING_SENSES_H
#define FGC_SENSING_SENSES_H

#include "physics/block.h"

// Lets a block's formulas read sensors.
void fgc_connect_senses(fgc_block *block);

#endif
