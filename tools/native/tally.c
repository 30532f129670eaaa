#include "tally.h"

#include "command.h"

#include <stdio.h>

void tally_add(world_tally *tally, const fgc_engine *engine, int world) {
  const float *floats = fgc_outcomes(engine);
  const int32_t *integers = fgc_outcomes(engine);
  int worlds = fgc_world_count(engine);
  tally->reward += floats[FGC_OUTCOME_REWARD * worlds + world];
  tally->frames += integers[FGC_OUTCOME_FRAMES * worlds + world];
  tally->wall_frames += integers[FGC_OUTCOME_WALL_FRAMES * worlds + world];
  tally->dead = integers[FGC_OUTCOME_DEAD * worlds + world] != 0;
}

void tally_print(const world_tally *tally, const fgc_engine *engine, int world) {
  char hash[17];
  require(fgc_hash(engine, world, hash));
  printf("\"frames\":%lld,\"reward\":%.17g,\"wallFrames\":%lld,\"hash\":\"%s\"",
         (long long)tally->frames, tally->reward, (long long)tally->wall_frames, hash);
}
