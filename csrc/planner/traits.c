// What a scene's structure says about searching it.
#include "planner/sizing.h"
#include "task/targets.h"

// Nanoseconds for one world-frame of four substeps on one WebAssembly thread of a 2 GHz core,
// fitted on the high side to rollouts of real searches.
static const struct {
  double world, vehicle, circle, hull, grounded, tether, pickup, pair;
} COST = {
    .world = 70,
    .vehicle = 10, // beside its shape
    .circle = 90,
    .hull = 220,
    .grounded = 200, // under gravity a loose body lies on a wall, and keeps the solver busy
    .tether = 60,
    .pickup = 2,
    .pair = 0.6,
};

double fgc_frame_cost(const fgc_scene *scene) {
  int bodies = scene->body_count;
  double moving = COST.tether * scene->tether_count + COST.pair * bodies * (bodies - 1) / 2;
  for (const fgc_body *body = scene->bodies; body < scene->bodies + bodies; body++) {
    moving += body->vertex_count > 0 ? COST.hull : COST.circle;
    moving += body->controlled ? COST.vehicle : 0;
    moving += scene->downward_gravity > 0 && !body->controlled && !body->hook ? COST.grounded : 0;
  }
  double collecting = COST.pickup * scene->pickup_count * (scene->vehicle_count + 3) / 4;
  return COST.world + moving * scene->substeps / 4 + collecting;
}

// It can shed speed without turning round first.
static bool stops_quickly(const fgc_scene *scene, const fgc_vehicle *vehicle) {
  for (int i = vehicle->first_channel; i < vehicle->first_channel + vehicle->channel_count; i++) {
    if (scene->action_role[i] == FGC_ROLE_BRAKE || scene->action_role[i] == FGC_ROLE_SIDEWAYS) {
      return true;
    }
  }
  return false;
}

fgc_traits fgc_read_traits(const fgc_scene *scene) {
  fgc_errand errand = fgc_errand_of(scene);
  bool team = scene->vehicle_count > 1;
  fgc_traits traits = {.scene = scene};
  traits.hauling = errand == FGC_ERRAND_CARGO;
  traits.guided = errand != FGC_ERRAND_NONE && scene->weights[FGC_TERM_PROGRESS] > 0;
  traits.in_formation = team && scene->weights[FGC_TERM_FORMATION] > 0;
  traits.cooperating = team && (traits.in_formation || scene->tether_count > 0 || traits.hauling);
  traits.sluggish = traits.hauling || scene->downward_gravity > 0;
  for (int i = 0; i < scene->vehicle_count; i++) {
    traits.sluggish |= !stops_quickly(scene, &scene->vehicles[i]);
  }
  double usual = traits.sluggish ? 2.4 : 1.6;
  traits.look_ahead = scene->look_ahead > 0 ? scene->look_ahead : usual;
  return traits;
}
