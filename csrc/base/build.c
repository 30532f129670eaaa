// Facts about this build.
#include "api/base.h"
#include "base/lanes.h"

int fgc_physics_version(void) {
  return FGC_PHYSICS_VERSION;
}

int fgc_lane_count(void) {
  return FGC_LANES;
}
