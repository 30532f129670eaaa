// The rewards that come from a frame's motion, measured before any event can move a target.
#ifndef FGC_TASK_REWARDS_H
#define FGC_TASK_REWARDS_H

#include "task/ledger.h"

// Penalties and deaths from what the vehicles touched.
void fgc_charge_contacts(fgc_ledger *ledgers);

// Progress, travel, formation and the travel of towed cargo.
void fgc_reward_motion(fgc_ledger *ledgers);

#endif
