#include "physics/collision/neighbours.h"

#include <string.h>

// m. Covers the widest gap that counts as a touch, which is an inspection's.
static const float touch_margin = 0.15F;

static bool any_body_strayed(const fgc_pack *pack, int body_count) {
  lanes skin_squared = lanes_of(FGC_NEIGHBOUR_SKIN * FGC_NEIGHBOUR_SKIN);
  lane_mask inside = ints_of(-1);
  for (int i = 0; i < body_count; i++) {
    inside &= vector_distance_squared(pack->motions[i].position, pack->neighbours.anchors[i]) <
              skin_squared;
  }
  return lanes_any(pack->running & ~inside);
}

static void measure_extents(const fgc_block *block, fgc_pack *pack) {
  for (int i = 0; i < block->scene->body_count; i++) {
    fgc_body_extent *extent = &block->extents[i];
    lane_vector *anchor = &pack->neighbours.anchors[extent->body];
    // An idle lane is anchored far away, so that a world loaded into it will count as strayed.
    *anchor = vector_select(pack->running, pack->motions[extent->body].position,
                            vector_of((fgc_point){-1e9F, -1e9F}));
    extent->reach = block->model->solids[extent->body].radius + FGC_NEIGHBOUR_SKIN + touch_margin;
    extent->box = fgc_box_around((fgc_point){0, 0}, -__FLT_MAX__);
    FOR_EACH_LANE(lane, pack->running) {
      fgc_box box = fgc_box_around(vector_lane(anchor, lane), extent->reach);
      extent->box = fgc_box_union(extent->box, box);
    }
  }
}

// Shell's sort, by left side: it needs no memory, and the last order is nearly right.
static void sort_extents(fgc_body_extent *extents, int count) {
  for (int gap = count / 8 + 1; gap > 0; gap = gap == 1 ? 0 : gap / 4 + 1) {
    for (int i = gap; i < count; i++) {
      fgc_body_extent moved = extents[i];
      int place = i;
      for (; place >= gap && extents[place - gap].box.low.x > moved.box.low.x; place -= gap) {
        extents[place] = extents[place - gap];
      }
      extents[place] = moved;
    }
  }
}

static bool are_neighbours(const fgc_pack *pack, const fgc_body_extent *a,
                           const fgc_body_extent *b) {
  const lane_vector *anchors = pack->neighbours.anchors;
  float reach = a->reach + b->reach;
  lanes distance_squared = vector_distance_squared(anchors[a->body], anchors[b->body]);
  return lanes_any(pack->running & (distance_squared < reach * reach));
}

// Sweeps from left to right. Returns the number of pairs, or -1 if they do not fit.
static int collect_pairs(const fgc_block *block, const fgc_pack *pack) {
  const fgc_body_extent *end = block->extents + block->scene->body_count;
  int count = 0;
  for (const fgc_body_extent *a = block->extents; a < end; a++) {
    for (const fgc_body_extent *b = a + 1; b < end && b->box.low.x <= a->box.high.x; b++) {
      float overlap = fgc_min(a->box.high.y - b->box.low.y, b->box.high.y - a->box.low.y);
      if (overlap < 0 || !are_neighbours(pack, a, b)) {
        continue;
      }
      if (count == pack->neighbours.capacity) {
        return -1;
      }
      block->unsorted_pairs[count++] = (fgc_body_pair){(uint16_t)fgc_min_int(a->body, b->body),
                                                       (uint16_t)fgc_max_int(a->body, b->body)};
    }
  }
  return count;
}

// A counting sort on the first body, inserting each pair in order of the second.
static void sort_pairs(const fgc_block *block, fgc_neighbours *neighbours) {
  int body_count = block->scene->body_count;
  int *starts = block->pair_starts;
  memset(starts, 0, ((size_t)body_count + 1) * sizeof *starts);
  for (int i = 0; i < neighbours->count; i++) {
    starts[block->unsorted_pairs[i].a + 1]++;
    neighbours->pairs[i].a = UINT16_MAX;
  }
  for (int body = 0; body < body_count; body++) {
    starts[body + 1] += starts[body];
  }
  fgc_body_pair *pairs = neighbours->pairs;
  for (int i = 0; i < neighbours->count; i++) {
    fgc_body_pair pair = block->unsorted_pairs[i];
    int place = starts[pair.a]++;
    for (; place > 0 && pairs[place - 1].a == pair.a && pairs[place - 1].b > pair.b; place--) {
      pairs[place] = pairs[place - 1];
    }
    pairs[place] = pair;
  }
}

FGC_OUT_OF_LINE void list_neighbours(const fgc_block *block, fgc_pack *pack) {
  fgc_neighbours *neighbours = &pack->neighbours;
  measure_extents(block, pack);
  sort_extents(block->extents, block->scene->body_count);
  neighbours->count = collect_pairs(block, pack);
  neighbours->overflowed = neighbours->count < 0;
  neighbours->listed = true;
  sort_pairs(block, neighbours);
}

void fgc_update_neighbours(const fgc_block *block, fgc_pack *pack) {
  if (!pack->neighbours.listed || any_body_strayed(pack, block->scene->body_count)) {
    list_neighbours(block, pack);
  }
}
