#include "task/credits.h"

void fgc_credit_haulers(fgc_ledger *ledger, int cargo, fgc_term term, const lanes *amount) {
  int vehicles = ledger->crediting ? ledger->scene->vehicle_count : 0;
  lane_ints haulers = ints_of(0);
  for (int i = 0; i < vehicles; i++) {
    haulers -= ledger->aims[i].hauled == cargo;
  }
  for (int i = 0; i < vehicles; i++) {
    lanes share = *amount / lanes_from_ints(haulers);
    fgc_credit_term(ledger, i, term, lanes_where(ledger->aims[i].hauled == cargo, share));
  }
}

void fgc_credit_collisions(fgc_ledger *ledger) {
  int vehicles = ledger->crediting ? ledger->scene->vehicle_count : 0;
  lane_ints touching = ints_of(0);
  for (int i = 0; i < vehicles; i++) {
    touching -= fgc_vehicle_body(ledger, i)->touched_body;
  }
  lanes share = lanes_from_ints(-ledger->pack->collisions) / lanes_from_ints(touching);
  for (int i = 0; i < vehicles; i++) {
    fgc_credit_term(ledger, i, FGC_TERM_COLLISION,
                    lanes_where(fgc_vehicle_body(ledger, i)->touched_body, share));
  }
}

void fgc_clear_credits(fgc_ledger *ledger) {
  for (int i = 0; ledger->crediting && i < ledger->scene->vehicle_count; i++) {
    ledger->aims[i].credit = lanes_of(0);
  }
}

lanes fgc_common_credit(const fgc_ledger *ledger, const lanes *paid) {
  lanes left = *paid;
  for (int i = 0; i < ledger->scene->vehicle_count; i++) {
    left -= ledger->aims[i].credit;
  }
  return left * ledger->vehicle_share;
}
