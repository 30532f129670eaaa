#include "physics/containment.h"

typedef struct {
  float entry, exit; // fractions of the move
} move_interval;

// Narrows an interval to where start + fraction × change is from `low` to `high`.
static move_interval narrow(move_interval interval, float start, float change, float low,
                            float high) {
  if (change == 0) {
    return start < low || start > high ? (move_interval){1, 0} : interval;
  }
  float at_low = (low - start) / change;
  float at_high = (high - start) / change;
  return (move_interval){fgc_max(interval.entry, fgc_min(at_low, at_high)),
                         fgc_min(interval.exit, fgc_max(at_low, at_high))};
}

// The fraction of a move made before it enters the skin in front of an edge: 1 if it never does.
static float fraction_before(const fgc_edge *edge, fgc_point from, fgc_point move, float skin) {
  float height = fgc_edge_height(edge, from);
  float climb = fgc_point_cross(edge->direction, move);
  if (climb >= 0 || height < -skin / 8) {
    return 1;
  }
  float along = fgc_point_dot(edge->direction, fgc_point_subtract(from, edge->start));
  move_interval inside = narrow((move_interval){0, 1}, height, climb, -skin, skin);
  inside = narrow(inside, along, fgc_point_dot(edge->direction, move), -skin, edge->length + skin);
  return inside.entry <= inside.exit ? inside.entry : 1;
}

// A centre held against a wall that its shape cannot push off must not gather speed there.
static void stop_against(const fgc_edge *edge, fgc_motion *motion, int lane) {
  fgc_point velocity = vector_lane(&motion->velocity, lane);
  if (fgc_point_cross(edge->direction, velocity) < 0) {
    float along = fgc_point_dot(edge->direction, velocity);
    vector_set_lane(&motion->velocity, lane, fgc_point_scale(edge->direction, along));
  }
}

static fgc_point sweep_lane(const fgc_model *model, fgc_motion *motion, int lane, fgc_point from) {
  const fgc_walls *walls = &model->scene->walls;
  float skin = model->centre_skin;
  fgc_point to = vector_lane(&motion->position, lane);
  fgc_point move = fgc_point_subtract(to, from);
  if (!fgc_is_finite(move.x) || !fgc_is_finite(move.y)) {
    return from;
  }
  fgc_box path = fgc_box_union(fgc_box_around(from, 2 * skin), fgc_box_around(to, 2 * skin));
  fgc_edge_search search = fgc_search_edges(walls, path);
  const fgc_edge *first_met = NULL;
  float fraction = 1;
  bool ends_by_wall = false;
  for (const fgc_edge *edge = fgc_next_edge(&search); edge; edge = fgc_next_edge(&search)) {
    float before = fraction_before(edge, from, move, skin);
    if (before < fraction) {
      fraction = before;
      first_met = edge;
    }
    ends_by_wall |= fgc_point_length(fgc_edge_offset(edge, to)) < skin;
  }
  if (first_met) {
    to = fgc_point_add(from, fgc_point_scale(move, fraction));
    if (fgc_edge_height(first_met, from) < 2 * skin) {
      stop_against(first_met, motion, lane);
    }
  }
  // Inside the skin, rounding alone could carry a centre across.
  return (first_met || ends_by_wall) && !fgc_walls_contain(walls, to) ? from : to;
}

void fgc_sweep_centre(const fgc_model *model, fgc_lane_body *body, const lane_vector *from,
                      const lane_mask *unsure) {
  if (!body->solid->meets_walls) {
    return;
  }
  FOR_EACH_LANE(lane, *unsure) {
    fgc_point reached = sweep_lane(model, body->motion, lane, vector_lane(from, lane));
    vector_set_lane(&body->motion->position, lane, reached);
    // The next move may begin outside the discs, so they no longer vouch for it.
    body->free_squared[lane] = 0;
    body->room_squared[lane] = 0;
  }
}
