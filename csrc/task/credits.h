// Each vehicle's own share of the score, by which a crowd is searched each for itself.
//
// What a vehicle earns alone is its own. Whatever else is paid, by any term or hint, is shared
// equally. So the shares always add up to the whole.
#ifndef FGC_TASK_CREDITS_H
#define FGC_TASK_CREDITS_H

#include "task/ledger.h"

FGC_INLINE void fgc_credit(fgc_ledger *ledger, int vehicle, lanes score) {
  if (ledger->crediting) {
    ledger->aims[vehicle].credit += score;
  }
}

// For an amount of a term that is paid to the whole world as well.
FGC_INLINE void fgc_credit_term(fgc_ledger *ledger, int vehicle, fgc_term term, lanes amount) {
  fgc_credit(ledger, vehicle, amount * ledger->weights[term]);
}

FGC_INLINE void fgc_pay_vehicle(fgc_ledger *ledger, int vehicle, fgc_term term, lanes amount) {
  fgc_pay(ledger, term, amount);
  fgc_credit_term(ledger, vehicle, term, amount);
}

// Shares an amount among the vehicles that hold a cargo body.
void fgc_credit_haulers(fgc_ledger *ledger, int cargo, fgc_term term, const lanes *amount);

// Shares the frame's collisions among the vehicles that touched a body.
void fgc_credit_collisions(fgc_ledger *ledger);

void fgc_clear_credits(fgc_ledger *ledger);

// Each vehicle's equal part of what nobody has been credited with, out of all that has been paid
// since the credits were cleared.
lanes fgc_common_credit(const fgc_ledger *ledger, const lanes *paid);

#endif
