// Cargo bodies that reach a base, and are then retained, removed or placed anew.
#ifndef FGC_TASK_DELIVERY_H
#define FGC_TASK_DELIVERY_H

#include "task/ledger.h"

void fgc_deliver_cargo(fgc_ledger *ledger);

#endif
