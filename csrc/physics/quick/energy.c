#include "physics/quick/energy.h"

// Scaling every impulse by s changes twice the kinetic energy by 2 s × work + s² × effort. Momentum
// and the friction limit hold at any s.
typedef struct {
  lanes work, effort;
} energy_change;

// The sums go in order of body index, because the order of enrolment depends on the other lanes.
static energy_change measure(const fgc_scene *scene, const fgc_pack *pack) {
  energy_change total = {{0}, {0}};
  for (int i = 0; i < scene->body_count; i++) {
    const fgc_lane_body *body = &pack->bodies[i];
    if (body->in_contact) {
      lane_vector change = vector_subtract(body->motion->velocity, body->free_velocity);
      lanes spin_change = body->motion->spin - body->free_spin;
      lane_vector impulse = vector_scale(change, lanes_of(scene->bodies[i].mass));
      lanes twist = spin_change * scene->bodies[i].inertia;
      total.work += vector_dot(impulse, body->free_velocity) + twist * body->free_spin;
      total.effort += vector_dot(impulse, change) + twist * spin_change;
    }
  }
  return total;
}

FGC_STAGE void fgc_cap_energy(const fgc_scene *scene, fgc_pack *pack) {
  energy_change total = measure(scene, pack);
  lane_mask gaining = pack->rebounding & (2 * total.work + total.effort > 0);
  if (!lanes_any(gaining)) {
    return;
  }
  lanes share = lanes_positive_part(-2 * total.work / total.effort);
  for (int i = 0; i < pack->contact_body_count; i++) {
    const fgc_lane_body *body = pack->contact_bodies[i];
    fgc_motion *motion = body->motion;
    lane_vector change = vector_subtract(motion->velocity, body->free_velocity);
    lanes spin = body->free_spin + (motion->spin - body->free_spin) * share;
    motion->velocity = vector_select(gaining, vector_advance(body->free_velocity, change, share),
                                     motion->velocity);
    motion->spin = lanes_select(gaining, spin, motion->spin);
  }
}
