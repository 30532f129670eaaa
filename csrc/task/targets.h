// Each vehicle's target, and the straight distance to it that progress is measured by.
#ifndef FGC_TASK_TARGETS_H
#define FGC_TASK_TARGETS_H

#include "scene/errand.h"
#include "task/ledger.h"

// Sets each aim's distance, and the ledger's sum of them. Pickups must have been measured.
void fgc_measure_targets(fgc_ledger *ledger);

#endif
