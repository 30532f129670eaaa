#include "world/grouping.h"

#include "physics/collision/nearest_wall.h"

enum {
  PATTERN_BITS = 16,
  DIGIT_BITS = 6,
  DIGIT_VALUES = 1 << DIGIT_BITS
};

// Where a body would be at a wall after coasting for so long. Links keep no discs, and never coast.
FGC_INLINE lane_mask nears_wall(const fgc_scene *scene, const fgc_lane_body *body, lanes seconds) {
  lane_vector ahead = vector_advance(body->motion->position, body->motion->velocity, seconds);
  if (scene->mechanism ||
      !lanes_any(vector_distance_squared(ahead, body->anchor) >= body->free_squared)) {
    return ints_of(0);
  }
  return gather_cells(&scene->walls, ahead).words[0] <= body->solid->radius;
}

// From the highest bits: which bodies touch a body, which touch or near a wall, and then, if there
// is room, which touch one. With more bodies than fit, hardly two worlds would share a pattern.
FGC_STAGE void fgc_find_contact_patterns(const fgc_scene *scene, const fgc_pack *pack,
                                         const lanes *seconds, lane_ints *patterns) {
  int count = 2 * scene->body_count <= PATTERN_BITS ? scene->body_count : 0;
  lane_ints on_walls = ints_of(0);
  lane_ints near_or_on = ints_of(0);
  for (int i = 0; i < count; i++) {
    const fgc_lane_body *body = &pack->bodies[i];
    on_walls |= body->touched_wall & (1 << i);
    near_or_on |= nears_wall(scene, body, *seconds) & (1 << i);
    near_or_on |= body->touched_body & (1 << (count + i));
  }
  near_or_on |= on_walls;
  *patterns = 3 * count <= PATTERN_BITS ? near_or_on << count | on_walls : near_or_on;
}

static int digit_of(const fgc_engine *engine, int world, int shift) {
  return engine->contact_patterns[world] >> shift & (DIGIT_VALUES - 1);
}

// One pass of a radix sort: worlds with equal digits keep their order.
static void sort_by_digit(fgc_engine *engine, int count, int shift) {
  int32_t *worlds = engine->due_worlds;
  int32_t *sorted = engine->spare_due_worlds;
  int places[DIGIT_VALUES + 1] = {0};
  for (int i = 0; i < count; i++) {
    places[digit_of(engine, worlds[i], shift) + 1]++;
  }
  for (int digit = 1; digit < DIGIT_VALUES; digit++) {
    places[digit] += places[digit - 1];
  }
  for (int i = 0; i < count; i++) {
    sorted[places[digit_of(engine, worlds[i], shift)]++] = worlds[i];
  }
  engine->due_worlds = sorted;
  engine->spare_due_worlds = worlds;
}

// The bits in which any two of the engine's patterns differ.
static unsigned differing_bits(const fgc_engine *engine) {
  const uint16_t *patterns = engine->contact_patterns;
  unsigned bits = 0;
  for (int world = 0; world < engine->worlds; world++) {
    bits |= (unsigned)(patterns[world] ^ patterns[0]);
  }
  return bits;
}

void fgc_group_due_worlds(fgc_engine *engine, int count) {
  unsigned bits = count > FGC_LANES ? differing_bits(engine) : 0;
  for (int shift = 0; bits >> shift != 0; shift += DIGIT_BITS) {
    if (bits >> shift & (DIGIT_VALUES - 1)) {
      sort_by_digit(engine, count, shift);
    }
  }
}
