// NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): POSIX's own switch
#define _POSIX_C_SOURCE 200809L

#include "base/clock.h"

#ifdef __EMSCRIPTEN__

#include <emscripten.h>

double fgc_milliseconds(void) {
  return emscripten_get_now();
}

#else

#include <time.h>

double fgc_milliseconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

#endif
