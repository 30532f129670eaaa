// Settings worked out from a scene's structure. Nothing here is measured at run time, so a scene
// gets the same settings, and the same run, on every machine.
#ifndef FGC_PLANNER_SIZING_H
#define FGC_PLANNER_SIZING_H

#include "planner/options.h"
#include "scene/scene.h"

enum {
  FGC_SMALL_TEAM = 6 // the most vehicles that are worth searching in turns
};

// What matters to a search.
typedef struct {
  const fgc_scene *scene;
  bool guided;       // there are routes to follow, and progress pays
  bool hauling;      // its task is to move loads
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

// The id of the controller for a scene that names none.
const char *fgc_default_controller(const fgc_scene *scene);

// Roughly how long one world-frame of a rollout takes, in nanoseconds.
double fgc_frame_cost(const fgc_scene *scene);

// Fits the settings that shooting controllers share, `team_search` aside, so that they play in real
// time on one thread.
void fgc_size_rounds(fgc_options *options, const fgc_traits *traits, int team_search);

// How many knots a spline along the sized horizon should have.
int fgc_size_knots(const fgc_options *options, const fgc_traits *traits);

// The same, for a method that can search a team as one or in turns.
void fgc_size_shooting(fgc_options *options, const fgc_traits *traits);

#endif
