// Errors, memory, versions and portable maths.
//
// A function that can fail returns false, NULL or -1, changes nothing, and leaves its reason in
// fgc_last_error(). Arguments are scalars and pointers, so JavaScript and ctypes can pass them.
#ifndef FGC_API_BASE_H
#define FGC_API_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define FGC_API __attribute__((used, visibility("default")))

// The newest physics. It rises whenever the same scene and actions would give different bits, and
// every version from 1 up can still be run: see fgc_set_physics.
#define FGC_PHYSICS_VERSION 2

typedef struct fgc_scene fgc_scene;
typedef struct fgc_engine fgc_engine;

// The calling thread's last failure: a sentence for people, and a stable name for programs.
FGC_API const char *fgc_last_error(void);
FGC_API const char *fgc_last_error_code(void);

// Zeroed memory, aligned to 64 bytes. fgc_release also frees every string the library hands over.
FGC_API void *fgc_allocate(size_t bytes);
FGC_API void fgc_release(void *memory);

FGC_API int fgc_physics_version(void);
// How many worlds one vector holds in this build.
FGC_API int fgc_lane_count(void);

// These give the same bits on every build, which the C library's and JavaScript's do not.
// The relative error is near 1e-15; angles lose precision beyond a million radians.
FGC_API double fgc_sin(double angle);
FGC_API double fgc_cos(double angle);
FGC_API double fgc_tan(double angle);
FGC_API double fgc_atan2(double y, double x);
FGC_API double fgc_exp(double x);
FGC_API double fgc_log(double x);
// For a base of zero or more.
FGC_API double fgc_pow(double base, double exponent);

#endif
