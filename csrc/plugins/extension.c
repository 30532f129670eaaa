#include "plugins/extension.h"

#include "base/random.h"

lanes fgc_draw_uniform(fgc_world_view *world) {
  lane_bits *low = &world->random[0];
  lane_bits *high = &world->random[1];
  lanes drawn = {0};
  for (int lane = 0; lane < FGC_LANES; lane++) {
    fgc_random random = {(uint64_t)(*high)[lane] << 32 | (*low)[lane]};
    drawn[lane] = fgc_random_uniform(&random);
    (*low)[lane] = (uint32_t)random.state;
    (*high)[lane] = (uint32_t)(random.state >> 32);
  }
  return drawn;
}
