// The task's view of one pack: what it has earned, and what the rules keep at hand between frames.
#ifndef FGC_TASK_LEDGER_H
#define FGC_TASK_LEDGER_H

#include "base/random.h"
#include "physics/block.h"

// What one vehicle is heading for, and what it has earned.
typedef struct {
  lane_vector gate;
  lanes gate_radius;
  lane_ints gates_passed;        // before that gate
  lane_ints hauled;              // the cargo body on its tether, or -1
  lanes pickup_distance_squared; // to the nearest that can be collected
  lanes distance;                // to its target, while progress pays
  lanes credit;                  // see credits.h
  lane_ints wall_frames;         // since guidance last cleared it
} fgc_aim;

typedef struct {
  const fgc_block *block;
  const fgc_scene *scene;
  fgc_pack *pack;
  const float *weights;
  float vehicle_share;  // 1 over their number
  float largest_pickup; // radius
  int *cargo;           // the bodies that are cargo
  int cargo_count;

  // These follow from the rows, and are worked out again when `stale` says that an event or a new
  // set of rows has changed them. They save work and never change a result.
  bool stale;
  bool any_cooling;      // some pickup is waiting to return
  fgc_aim *aims;         // [vehicle_count]
  lane_vector *pickups;  // [pickup_count]: where each can be collected, or far away
  lane_mask *towed;      // [body_count]: cargo on an active vehicle's tether
  lane_ints stage;       // tandem: the fewest gates that any vehicle has passed
  lanes target_distance; // summed over the vehicles

  bool crediting;       // see credits.h
  lane_mask *delivered; // [body_count]: cargo delivered since guidance last cleared it

  lanes frame_reward;
  lanes hints;           // since the slot began
  lanes *terms;          // [term_count]: since the rows were loaded
  lane_ints wall_frames; // likewise
  lane_ints collisions;  // likewise
} fgc_ledger;

// `ledgers` are those of a block's packs.
#define FOR_EACH_LEDGER(ledger, ledgers) FOR_EACH_OF(ledger, ledgers, (ledgers)->block->pack_count)

// m. Farther than anything in an arena, with a square that is still finite.
#define FGC_FAR_AWAY 1e9F

FGC_INLINE bool fgc_pays(const fgc_ledger *ledger, fgc_term term) {
  return ledger->weights[term] != 0;
}

FGC_INLINE void fgc_pay(fgc_ledger *ledger, fgc_term term, lanes amount) {
  lanes reward = amount * ledger->weights[term];
  ledger->frame_reward += reward;
  ledger->terms[term] += reward;
}

// Pays for an event where it happened, and counts it in a header word.
FGC_INLINE void fgc_pay_event(fgc_ledger *ledger, fgc_term term, int counter, lane_mask happened) {
  fgc_pay(ledger, term, lanes_where(happened, lanes_of(1)));
  ledger->pack->words[counter] -= happened;
  ledger->stale = true;
}

FGC_INLINE fgc_lane_body *fgc_vehicle_body(const fgc_ledger *ledger, int vehicle) {
  return &ledger->pack->bodies[ledger->scene->vehicles[vehicle].body];
}

FGC_INLINE lane_vector fgc_vehicle_position(const fgc_ledger *ledger, int vehicle) {
  return ledger->pack->motions[ledger->scene->vehicles[vehicle].body].position;
}

FGC_INLINE lanes fgc_zone_distance_squared(const fgc_zone *zone, lane_vector position) {
  return vector_distance_squared(position, vector_of(zone->position));
}

// Cargo that a hook may catch and a base may take.
FGC_INLINE lane_mask fgc_is_free_cargo(const fgc_motion *cargo) {
  return (cargo->flags & (FGC_FLAG_INACTIVE | FGC_FLAG_LOCKED)) == 0;
}

// A uniform point of the boundary's box, from one world's own generator.
static inline fgc_point fgc_draw_point(const fgc_ledger *ledger, int lane) {
  lane_bits *low = (lane_bits *)&ledger->pack->words[FGC_HEADER_RANDOM_LOW];
  lane_bits *high = (lane_bits *)&ledger->pack->words[FGC_HEADER_RANDOM_HIGH];
  fgc_random random = {(uint64_t)(*high)[lane] << 32 | (*low)[lane]};
  fgc_box bounds = ledger->scene->walls.bounds;
  float x = bounds.low.x + fgc_random_uniform(&random) * (bounds.high.x - bounds.low.x);
  float y = bounds.low.y + fgc_random_uniform(&random) * (bounds.high.y - bounds.low.y);
  (*low)[lane] = (uint32_t)random.state;
  (*high)[lane] = (uint32_t)(random.state >> 32);
  return (fgc_point){x, y};
}

#endif
