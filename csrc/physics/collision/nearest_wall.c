#include "physics/collision/nearest_wall.h"

// m beyond the body: far enough to earn a useful free disc.
static const float search_margin = 1;

FGC_STAGE void fgc_search_unlisted_cells(const fgc_block *block, const fgc_lane_body *body,
                                         const lane_mask *unlisted, lane_vector *offset) {
  FOR_EACH_LANE(lane, *unlisted) {
    fgc_point centre = vector_lane(&body->motion->position, lane);
    float limit = body->solid->radius + search_margin;
    vector_set_lane(offset, lane, fgc_walls_offset(&block->scene->walls, centre, limit));
  }
}

void fgc_place_body(const fgc_block *block, fgc_lane_body *body) {
  lanes clearance = body->solid->meets_walls
                        ? gather_cells(&block->scene->walls, body->motion->position).words[0]
                        : lanes_of(__builtin_inff());
  set_discs(block, body, clearance, lanes_of(body->solid->radius) + block->touch_gap);
}
