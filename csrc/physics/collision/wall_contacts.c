#include "physics/collision/contacts.h"
#include "physics/collision/hull_walls.h"
#include "physics/collision/nearest_wall.h"

// A second wall must push at least 15° away from the first.
static const float distinct_push_cosine = 0.966F;

FGC_INLINE void add_circle_contact(fgc_pack *pack, fgc_lane_body *circle, lane_mask live,
                                   lane_vector offset, lanes distance) {
  lanes radius = lanes_of(circle->solid->radius);
  fgc_touch *touch = &fgc_new_contact(pack, FGC_CIRCLE_ON_WALL, circle, NULL)->touch;
  touch->live = live;
  touch->normal = vector_where(live & (distance > 0), vector_scale(offset, LITERAL(1) / distance));
  touch->gaps[0] = lanes_where(live, distance - radius);
  touch->depth = -radius;
  fgc_enrol(pack, circle);
  circle->touched_wall |= live;
  circle->contact_count -= live;
}

// The nearest wall that pushes another way, and that the circle would still touch once clear of the
// first. That second test rules out the ends of the first wall's own neighbours.
static bool find_second_wall(const fgc_walls *walls, fgc_point centre, float reach, fgc_point first,
                             fgc_point *second) {
  float first_distance = fgc_max(fgc_point_length(first), FGC_NEGLIGIBLE_LENGTH);
  fgc_point normal = fgc_point_scale(first, 1 / first_distance);
  fgc_point cleared = fgc_point_add(centre, fgc_point_scale(normal, reach - first_distance));
  fgc_edge_search search = fgc_search_edges(walls, fgc_box_around(centre, reach));
  float least = reach;
  for (const fgc_edge *edge = fgc_next_edge(&search); edge; edge = fgc_next_edge(&search)) {
    fgc_point offset = fgc_edge_offset(edge, centre);
    float distance = fgc_point_length(offset);
    if (distance < least && fgc_point_dot(offset, normal) < distinct_push_cosine * distance &&
        fgc_edge_height(edge, centre) > 0 &&
        fgc_point_length(fgc_edge_offset(edge, cleared)) < reach + FGC_SLOP) {
      least = distance;
      *second = offset;
    }
  }
  return least < reach;
}

FGC_OUT_OF_LINE void touch_second_wall(const fgc_block *block, fgc_pack *pack,
                                       fgc_lane_body *circle, const lane_mask *cornered,
                                       const lane_vector *first) {
  float reach = circle->solid->radius + block->touch_gap;
  lane_mask live = {0};
  lane_vector offset = {0};
  FOR_EACH_LANE(lane, *cornered) {
    fgc_point centre = vector_lane(&circle->motion->position, lane);
    fgc_point second = {0, 0};
    if (find_second_wall(&block->scene->walls, centre, reach, vector_lane(first, lane), &second)) {
      live[lane] = -1;
      vector_set_lane(&offset, lane, second);
    }
  }
  if (lanes_any(live)) {
    add_circle_contact(pack, circle, live, offset, vector_length(offset));
  }
}

FGC_INLINE void touch_walls(const fgc_block *block, fgc_pack *pack, fgc_lane_body *body) {
  fgc_nearest_wall nearest = fgc_find_nearest_wall(block, body);
  lane_mask within_reach = nearest.within_reach;
  if (!lanes_any(within_reach)) {
    return;
  }
  if (body->solid->face_count > 0) {
    fgc_nearest_wall found = nearest;
    fgc_touch_hull_and_walls(block, pack, body, &found);
    return;
  }
  add_circle_contact(pack, body, within_reach, nearest.offset, nearest.distance);
  lanes reach = lanes_of(body->solid->radius) + block->touch_gap;
  lane_mask cornered = within_reach & (nearest.corner_clearance <= reach);
  if (lanes_any(cornered)) {
    lane_vector first = nearest.offset;
    touch_second_wall(block, pack, body, &cornered, &first);
  }
}

FGC_STAGE void fgc_find_wall_contacts(fgc_block *block) {
  int body_count = block->scene->body_count;
  FOR_EACH_PACK(pack, block) {
    for (fgc_lane_body *body = pack->bodies; body < pack->bodies + body_count; body++) {
      if (body->near_wall && body->solid->meets_walls) {
        body->near_wall = false;
        touch_walls(block, pack, body);
      }
    }
    block->any_contact |= pack->contact_body_count > 0;
  }
}
