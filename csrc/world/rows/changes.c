// Changes made to one world from outside: a new seed, a new start, a shove.
#include <string.h>

#include "base/error.h"
#include "base/random.h"
#include "world/problem/problem.h"
#include "world/rows/joints.h"
#include "world/rows/rows.h"

bool fgc_reseed(fgc_engine *engine, int world, uint32_t seed) {
  if (!fgc_check_worlds(engine, world, 1)) {
    return false;
  }
  uint32_t *row = fgc_engine_row(engine, world);
  uint64_t state = fgc_random_seeded(seed, 0).state;
  row[FGC_HEADER_RANDOM_LOW] = (uint32_t)state;
  row[FGC_HEADER_RANDOM_HIGH] = (uint32_t)(state >> 32);
  return true;
}

bool fgc_reset(fgc_engine *engine, int world, uint32_t seed) {
  if (!fgc_check_worlds(engine, world, 1)) {
    return false;
  }
  if (engine->scene->has_formulas) {
    return fgc_start_world(engine, world, fgc_random_seeded(seed, 0).state);
  }
  memcpy(fgc_engine_row(engine, world), engine->scene->initial_row,
         (size_t)engine->scene->layout.words * sizeof(uint32_t));
  fgc_pose_row(engine, fgc_engine_row(engine, world));
  return fgc_reseed(engine, world, seed);
}

bool fgc_shove(fgc_engine *engine, int world, int body, float impulse_x, float impulse_y) {
  const fgc_scene *scene = engine->scene;
  if (!fgc_check_worlds(engine, world, 1)) {
    return false;
  }
  if (body < 0 || body >= scene->body_count) {
    return fgc_fail("bad_body", "There is no body %d; this scene has bodies 0 to %d", body,
                    scene->body_count - 1);
  }
  uint32_t *row = fgc_engine_row(engine, world);
  uint32_t *words = row + scene->layout.bodies + (ptrdiff_t)body * FGC_BODY_WORDS;
  float *velocity = (float *)words + FGC_BODY_VELOCITY_X;
  fgc_point change = {impulse_x / scene->bodies[body].mass, impulse_y / scene->bodies[body].mass};
  float x = velocity[0] + change.x;
  float y = velocity[1] + change.y;
  if (!fgc_is_finite(x) || !fgc_is_finite(y)) {
    return fgc_fail("bad_impulse", "The shove must leave body %d with a finite velocity", body);
  }
  if (row[FGC_HEADER_DEATH] != 0 || words[FGC_BODY_FLAGS] & FGC_FLAG_INACTIVE) {
    return true;
  }
  if (scene->mechanism) {
    fgc_push_row(engine, row, body, change);
  } else {
    velocity[0] = x + 0.0F;
    velocity[1] = y + 0.0F;
  }
  return true;
}
