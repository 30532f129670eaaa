// Pickup slots: collected by vehicles, and returned elsewhere after a cooldown.
#ifndef FGC_TASK_PICKUPS_H
#define FGC_TASK_PICKUPS_H

#include "task/ledger.h"

// Notes which pickups can be collected.
void fgc_list_pickups(fgc_ledger *ledger);

// Sets each aim's distance to the nearest of those.
void fgc_measure_pickups(fgc_ledger *ledger);

// Needs the distances at the vehicles' present positions.
void fgc_collect_pickups(fgc_ledger *ledger);

#endif
