// The wall nearest to a body, from the grid, and the culling discs that follow from it.
#ifndef FGC_PHYSICS_COLLISION_NEAREST_WALL_H
#define FGC_PHYSICS_COLLISION_NEAREST_WALL_H

#include "base/lane_maths.h"
#include "base/lane_transpose.h"
#include "physics/block.h"

typedef struct {
  lane_mask within_reach; // of the body's bounding circle
  // Exact where it is within reach. Elsewhere the distance is only a lower bound.
  lanes distance;
  lane_vector offset; // from the wall to the centre
  lanes corner_clearance;
} fgc_nearest_wall;

// Fills in `offset` for the given lanes, whose cells have no list, from the tree.
void fgc_search_unlisted_cells(const fgc_block *block, const fgc_lane_body *body,
                               const lane_mask *unlisted, lane_vector *offset);

// The column or row whose middle is nearest. Rounding by a shift is several times quicker than
// WebAssembly's conversion to an integer, and leaves the index in the low bits.
FGC_INLINE lane_bits grid_index(lanes coordinate, float first_middle, float cells_per_metre,
                                float last) {
  // A NaN in a junk lane becomes 0, since lanes_max gives its first argument.
  lanes index = lanes_max(lanes_of(0), (coordinate - first_middle) * cells_per_metre);
  return (lane_bits)(lanes_min(index, lanes_of(last)) + LITERAL(FGC_ROUNDING_SHIFT)) << 16 >> 16;
}

FGC_INLINE lane_quad gather_cells(const fgc_walls *walls, lane_vector position) {
  fgc_point middle = walls->first_middle;
  lane_bits column = grid_index(position.x, middle.x, walls->cells_per_metre, walls->last_cell.x);
  lane_bits row = grid_index(position.y, middle.y, walls->cells_per_metre, walls->last_cell.y);
  lane_ints index = (lane_ints)row * walls->columns + (lane_ints)column;
  return lanes_gather(walls->cells, index * (int)sizeof(fgc_wall_cell));
}

FGC_INLINE lane_vector offset_from_segments(const fgc_walls *walls, lane_ints byte_offsets,
                                            lane_vector position) {
  lane_quad segment = lanes_gather(walls->segments, byte_offsets);
  lane_vector offset = vector_subtract(position, (lane_vector){segment.words[0], segment.words[1]});
  lane_vector span = {segment.words[2], segment.words[3]};
  lanes along = vector_dot(offset, span) / vector_length_squared(span);
  return vector_subtract(offset, vector_scale(span, lanes_clamp(along, lanes_of(0), LITERAL(1))));
}

// A lane whose list has ended keeps reading its last segment, which is never nearer than itself.
FGC_INLINE lane_vector offset_from_list(const fgc_walls *walls, lane_ints next, lane_ints last,
                                        lane_vector position) {
  lane_vector nearest = offset_from_segments(walls, next, position);
  for (lane_mask more = next < last; lanes_any(more); more = next < last) {
    next += more & (int)sizeof(fgc_segment);
    lane_vector offset = offset_from_segments(walls, next, position);
    lane_mask nearer = vector_length_squared(offset) < vector_length_squared(nearest);
    nearest = vector_select(nearer, offset, nearest);
  }
  return nearest;
}

FGC_INLINE void set_discs(const fgc_block *block, fgc_lane_body *body, lanes distance,
                          lanes reach) {
  lanes skin = lanes_of(block->model->centre_skin);
  lanes room = lanes_positive_part(distance - (skin + skin));
  lanes free = lanes_positive_part(room - reach);
  body->anchor = vector_copy(body->motion->position);
  body->free_squared = free * free;
  body->room_squared = room * room;
}

FGC_INLINE fgc_nearest_wall fgc_find_nearest_wall(const fgc_block *block, fgc_lane_body *body) {
  const fgc_walls *walls = &block->scene->walls;
  lane_vector position = body->motion->position;
  lanes reach = lanes_of(body->solid->radius) + block->touch_gap;
  lane_quad cell = gather_cells(walls, position);
  fgc_nearest_wall nearest = {.distance = cell.words[0], .corner_clearance = cell.words[1]};
  lane_mask close = body->moving & (nearest.distance <= reach);
  if (lanes_any(close)) {
    lane_ints first = (lane_ints)cell.words[2];
    lane_vector offset = offset_from_list(walls, first, close & (lane_ints)cell.words[3], position);
    lane_mask unlisted = close & (first == 0);
    if (lanes_any(unlisted)) {
      lane_vector searched = offset;
      fgc_search_unlisted_cells(block, body, &unlisted, &searched);
      offset = searched;
    }
    nearest.offset = offset;
    nearest.distance = lanes_select(close, vector_length(offset), nearest.distance);
    nearest.within_reach = close & (nearest.distance <= reach);
  }
  set_discs(block, body, nearest.distance, reach);
  return nearest;
}

// Makes a body's culling data true for wherever it has been put.
void fgc_place_body(const fgc_block *block, fgc_lane_body *body);

#endif
