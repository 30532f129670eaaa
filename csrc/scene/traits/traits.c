#include "scene/traits/traits.h"

#include "scene/errand.h"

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
  traits.swinging = errand == FGC_ERRAND_CARGO;
  traits.guided = errand != FGC_ERRAND_NONE && scene->weights[FGC_TERM_PROGRESS] > 0;
  traits.in_formation = team && scene->weights[FGC_TERM_FORMATION] > 0;
  traits.cooperating = team && (traits.in_formation || scene->tether_count > 0 || traits.swinging);
  traits.sluggish = traits.swinging || scene->downward_gravity > 0;
  for (int i = 0; i < scene->vehicle_count; i++) {
    traits.sluggish |= !stops_quickly(scene, &scene->vehicles[i]);
  }
  traits.posed = !traits.guided && (scene->has_problem || scene->mechanism);
  traits.divisible = team && fgc_has_only_vehicle_channels(scene);
  double usual = traits.sluggish ? 2.4 : 1.6;
  traits.look_ahead = scene->look_ahead > 0 ? scene->look_ahead : usual;
  return traits;
}
