#include "physics/thorough/impacts.h"

#include "physics/quick/contact_rows.h"

// The first wave is the substep's own bounces. Each later one is the points that the last has left
// closing fast. Returns whether it has any.
static bool pose_wave(fgc_island *island, bool first) {
  fgc_system_begin(&island->system, island->body_count * FGC_FREEDOMS);
  FOR_EACH_ISLAND_CONTACT(each, island) {
    const fgc_contact *contact = each->contact;
    for (int i = 0; i < each->point_count; i++) {
      double speed = fgc_speed_along(island, each, &each->normals[i]);
      bool touches = i == 0 || contact->touch.gaps[i][island->lane] <= FGC_SLOP;
      if (first ? each->targets[i] > 0 : touches && speed < -FGC_BOUNCE_SPEED) {
        fgc_constrain(island, each, &each->normals[i], FGC_FREEDOMS)->target =
            -speed * restitution_of(contact, contact->kind);
        each->struck[i] = true;
      }
    }
  }
  return island->system.count.constraints > 0;
}

static bool has_lively_contact(const fgc_island *island) {
  FOR_EACH_ISLAND_CONTACT(each, island) {
    if (fgc_is_lively(each->contact)) {
      return true;
    }
  }
  return false;
}

void fgc_pass_on_impacts(fgc_island *island) {
  if (!has_lively_contact(island)) {
    return;
  }
  fgc_free_island(island);
  int wave = 0;
  while (wave < FGC_MOST_WAVES && pose_wave(island, wave == 0) && fgc_solve_velocities(island)) {
    wave++;
  }
  FOR_EACH_ISLAND_CONTACT(each, island) {
    for (int i = 0; i < each->point_count; i++) {
      if (each->struck[i]) {
        double speed = fgc_speed_along(island, each, &each->normals[i]);
        each->targets[i] = speed > -FGC_BOUNCE_SPEED ? speed : 0;
      }
    }
  }
}
