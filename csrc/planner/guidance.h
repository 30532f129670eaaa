// The settings of route guidance, which every searching controller has.
#ifndef FGC_PLANNER_GUIDANCE_H
#define FGC_PLANNER_GUIDANCE_H

#include "api/guidance.h"
#include "planner/options.h"

extern const fgc_option fgc_guidance_options[];

fgc_guidance fgc_read_guidance(const fgc_options *options);

#endif
