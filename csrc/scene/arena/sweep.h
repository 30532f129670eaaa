// Proves in O(n log n) that rings neither cross nor touch, and finds what encloses each one.
#ifndef FGC_SCENE_ARENA_SWEEP_H
#define FGC_SCENE_ARENA_SWEEP_H

#include "scene/diagnostics.h"

// Coordinates are whole multiples of 2^-18 m up to 2^30, so every test below is exact in 64 bits.
#define FGC_SWEEP_UNITS_PER_METRE 262144.0

// A vertex, and the edge from it to the next vertex of its ring.
typedef struct fgc_corner {
  int64_t x, y;
  int ring;
  const fgc_value *value;
  struct fgc_corner *previous, *next;
  struct fgc_corner *lower, *upper; // the edge's children in the sweep's tree
  uint64_t priority;
} fgc_corner;

typedef struct {
  bool seen;
  bool counterclockwise;
  int parent; // the innermost ring around it, or -1
} fgc_ring_place;

// Two edges that meet, and where, in metres.
typedef struct {
  const fgc_corner *first, *second;
  double x, y;
  bool crossing; // rather than touching
} fgc_meeting;

// `order` points to every corner, and is sorted in place. `places` has a zeroed entry for each
// ring. Returns false, with `meeting` set, if two edges meet anywhere but at a shared corner.
bool fgc_sweep(fgc_corner **order, int count, fgc_ring_place *places, fgc_meeting *meeting);

#endif
