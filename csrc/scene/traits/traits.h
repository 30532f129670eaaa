// What a scene's structure says about searching it, in terms that name no task.
#ifndef FGC_SCENE_TRAITS_TRAITS_H
#define FGC_SCENE_TRAITS_TRAITS_H

#include "scene/scene.h"

// What matters to a search.
typedef struct {
  const fgc_scene *scene;
  bool guided;       // there are routes to follow, and progress pays
  bool swinging;     // its vehicles move loads, which swing
  bool in_formation; // keeping station pays
  bool cooperating;  // its vehicles help one another, so only the team's reward can judge them
  bool sluggish;     // stopping takes a turn, a fight with gravity or the taming of a load
  bool posed;        // a problem or a mechanism, with no routes to follow
  bool divisible;    // its vehicles can be searched apart
  double look_ahead; // seconds
} fgc_traits;

fgc_traits fgc_read_traits(const fgc_scene *scene);

// The motors of joints belong to no vehicle, so a search by vehicle would never move them.
static inline bool fgc_has_only_vehicle_channels(const fgc_scene *scene) {
  int channels = 0;
  for (int i = 0; i < scene->vehicle_count; i++) {
    channels += scene->vehicles[i].channel_count;
  }
  return channels == scene->action_size;
}

// Roughly how long one world-frame of a rollout takes, in nanoseconds.
double fgc_frame_cost(const fgc_scene *scene);

#endif
