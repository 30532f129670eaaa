// Ordered gates. Each vehicle has its own next gate, except in tandem, where all share one.
#ifndef FGC_TASK_GATES_H
#define FGC_TASK_GATES_H

#include "task/ledger.h"

void fgc_aim_at_gates(fgc_ledger *ledger);
void fgc_pass_gates(fgc_ledger *ledger);

#endif
