// What formulas ask of a world beyond its words.
#ifndef FGC_SENSING_SENSES_H
#define FGC_SENSING_SENSES_H

#include "physics/block.h"

// Lets a block's formulas read sensors.
void fgc_connect_senses(fgc_block *block);

// Measures with each sensor that has noise or delay, and moves its history in the rows on by a
// frame. At a world's `start`, that one measurement fills the history.
void fgc_sample_sensors(fgc_block *block, bool start);

#endif
