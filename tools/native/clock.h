#ifndef FGC_NATIVE_CLOCK_H
#define FGC_NATIVE_CLOCK_H

#include <time.h>

// Seconds since an arbitrary moment.
static inline double seconds_now(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

#endif
