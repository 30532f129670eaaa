// The distance that progress is measured by.
#ifndef FGC_TASK_TARGETS_H
#define FGC_TASK_TARGETS_H

#include "task/ledger.h"

// The sum of each vehicle's distance to its target, as the ledger's aims have it. Pickups must have
// been measured.
lanes fgc_target_distance(const fgc_ledger *ledger);

#endif
