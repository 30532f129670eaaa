// Settings worked out from a scene's structure. Nothing here is measured at run time, so a scene
// gets the same settings, and the same run, on every machine.
#ifndef FGC_PLANNER_SIZING_H
#define FGC_PLANNER_SIZING_H

#include "planner/options.h"
#include "scene/traits/traits.h"

enum {
  FGC_SMALL_TEAM = 6 // the most vehicles that are worth searching in turns
};

// The id of the controller for a scene that names none.
const char *fgc_default_controller(const fgc_scene *scene);

// Fits the settings that shooting controllers share, `team_search` aside, so that they play in real
// time on one thread.
void fgc_size_rounds(fgc_options *options, const fgc_traits *traits, int team_search);

// How many knots a spline along the sized horizon should have.
int fgc_size_knots(const fgc_options *options, const fgc_traits *traits);

// The same, for a method that can search a team as one or in turns.
void fgc_size_shooting(fgc_options *options, const fgc_traits *traits);

#endif
