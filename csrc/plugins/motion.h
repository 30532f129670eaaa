// A body's motion in one vector of worlds, as plugins see it.
#ifndef FGC_PLUGINS_MOTION_H
#define FGC_PLUGINS_MOTION_H

#include "base/lane_vector.h"

typedef struct {
  lane_vector position; // m
  lane_vector velocity; // m/s
  lanes angle;          // rad
  lanes spin;           // rad/s
  lane_ints flags;      // the engine's own
} fgc_motion;

#endif
