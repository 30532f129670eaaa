// The walkers' random actions. Each number is a hash of its place in the array, so the width of
// the lanes makes no difference.
#include "base/lane_maths.h"
#include "search/wave.h"

// In [0, 1), for the places from `first` on. The mixing is Chris Wellons's lowbias32.
FGC_INLINE lanes uniform_at(uint32_t key, int first) {
  lane_bits bits;
  for (int lane = 0; lane < FGC_LANES; lane++) {
    bits[lane] = (uint32_t)lane;
  }
  bits = (bits + (uint32_t)first) * 0x9e3779b9U + key;
  bits = (bits ^ (bits >> 16)) * 0x7feb352dU;
  bits = (bits ^ (bits >> 15)) * 0x846ca68bU;
  return lanes_from_ints((lane_ints)((bits ^ (bits >> 16)) >> 8)) * 0x1p-24F;
}

// The actions are taken in tiles of FGC_MAX_LANES walkers, over which the bounds repeat.
void fgc_wave_draw_actions(fgc_wave *wave, fgc_random *random) {
  uint32_t key = (uint32_t)fgc_random_bits(random);
  int tile = FGC_MAX_LANES * wave->action_size;
  int length = wave->settings.walkers * wave->action_size;
  for (int start = 0; start < length; start += tile) {
    for (int i = 0; i < tile; i += FGC_LANES) {
      lanes low = *(const lanes *)(wave->action_low + i);
      lanes high = *(const lanes *)(wave->action_high + i);
      lanes action = low + (high - low) * uniform_at(key, start + i);
      *(lanes *)(wave->walkers.actions + start + i) = lanes_min(action, high);
    }
  }
}

// Box and Muller's method gives two normal numbers at once, which go to neighbouring tiles.
void fgc_wave_perturb_actions(fgc_wave *wave, fgc_random *random) {
  uint32_t radius_key = (uint32_t)fgc_random_bits(random);
  uint32_t angle_key = (uint32_t)fgc_random_bits(random);
  float noise = wave->settings.noise;
  int tile = FGC_MAX_LANES * wave->action_size;
  int length = wave->settings.walkers * wave->action_size;
  for (int start = 0; start < length; start += 2 * tile) {
    for (int i = 0; i < tile; i += FGC_LANES) {
      lanes radius = lanes_sqrt(lanes_abs(2 * lanes_log(1 - uniform_at(radius_key, start + i))));
      lanes angle = (float)(2 * FGC_PI) * uniform_at(angle_key, start + i);
      lane_vector change = vector_scale(lanes_direction(angle), noise * radius);
      lanes low = *(const lanes *)(wave->action_low + i);
      lanes high = *(const lanes *)(wave->action_high + i);
      lanes *first = (lanes *)(wave->walkers.actions + start + i);
      lanes *second = (lanes *)(wave->walkers.actions + start + tile + i);
      *first = lanes_clamp(*first + change.x, low, high);
      *second = lanes_clamp(*second + change.y, low, high);
    }
  }
}
