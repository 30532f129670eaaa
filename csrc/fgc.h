// The public interface of the FGC Lab engine. The WebAssembly modules and the native library
// export exactly the functions declared by these parts.
#ifndef FGC_H
#define FGC_H

#include "api/base.h"
#include "api/engine.h"
#include "api/format.h"
#include "api/guidance.h"
#include "api/inputs.h"
#include "api/planner.h"
#include "api/policy.h"
#include "api/problem.h"
#include "api/sampling.h"
#include "api/scene.h"
#include "api/training.h"
#include "api/wave.h"

#endif
