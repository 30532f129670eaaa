// A scene's own problem, judged at the end of each frame.
#ifndef FGC_TASK_PROBLEM_H
#define FGC_TASK_PROBLEM_H

#include "task/ledger.h"

// Pays the terms, then tests the failures and the goal, then steps the variables. They all read the
// same state. `ledgers` has one for each pack. Hints are paid only for a planner.
void fgc_judge_frame(fgc_block *block, fgc_ledger *ledgers, bool with_hints);

// Adds to each ledger's `hints` what the final hints pay for the worlds as they stand.
void fgc_pay_final_hints(const fgc_block *block, fgc_ledger *ledgers);

#endif
