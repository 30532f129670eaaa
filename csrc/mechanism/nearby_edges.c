// The edges that each piece keeps at hand. Where more are within reach than fit, the nearest are
// kept and the list lasts one substep, so the contacts never depend on when it was made.
#include "mechanism/contacts.h"

typedef struct {
  const fgc_edge *edges[FGC_MOST_LISTED_EDGES + 1];
  float distances[FGC_MOST_LISTED_EDGES + 1];
  int count;
  float clearance;
} edge_list;

static void drop_farthest(edge_list *list) {
  int farthest = 0;
  for (int i = 1; i < list->count; i++) {
    farthest = list->distances[i] >= list->distances[farthest] ? i : farthest;
  }
  list->clearance = fgc_min(list->clearance, list->distances[farthest]);
  list->count--;
  for (int i = farthest; i < list->count; i++) {
    list->edges[i] = list->edges[i + 1];
    list->distances[i] = list->distances[i + 1];
  }
}

// The nearest edge is listed even from afar. Over a flat floor, that one list lasts for metres.
static void find_edges(const fgc_walls *walls, fgc_point centre, float reach, edge_list *list) {
  float nearest = fgc_walls_distance(walls, centre, reach + FGC_WALL_HORIZON);
  float wanted = fgc_max(reach + FGC_WALL_SKIN, nearest);
  list->count = 0;
  list->clearance = wanted + FGC_WALL_HORIZON;
  fgc_edge_search search = fgc_search_edges(walls, fgc_box_around(centre, list->clearance));
  for (const fgc_edge *edge = fgc_next_edge(&search); edge; edge = fgc_next_edge(&search)) {
    float distance = fgc_point_length(fgc_edge_offset(edge, centre));
    if (distance <= wanted) {
      list->edges[list->count] = edge;
      list->distances[list->count++] = distance;
    } else {
      list->clearance = fgc_min(list->clearance, distance);
    }
    if (list->count > FGC_MOST_LISTED_EDGES) {
      drop_farthest(list);
    }
    search.box = fgc_box_around(centre, list->clearance + walls->rounding);
  }
}

static void copy_edge(fgc_lane_edge *copy, int lane, const fgc_edge *edge) {
  vector_set_lane(&copy->start, lane, edge->start);
  vector_set_lane(&copy->direction, lane, edge->direction);
  vector_set_lane(&copy->before, lane, edge->before);
  copy->length[lane] = edge->length;
  copy->juts[lane] = edge->juts;
}

FGC_STAGE void fgc_list_nearby_edges(const fgc_walls *walls, fgc_nearby_edges *nearby,
                                     const lane_mask *stale, const lane_vector *centre,
                                     const lanes *reach) {
  FOR_EACH_LANE(lane, *stale) {
    edge_list list;
    find_edges(walls, vector_lane(centre, lane), (*reach)[lane], &list);
    vector_set_lane(&nearby->anchor, lane, vector_lane(centre, lane));
    nearby->clearance[lane] = list.clearance - 2 * walls->rounding;
    nearby->count[lane] = list.count;
    for (int i = 0; i < list.count; i++) {
      copy_edge(&nearby->edges[i], lane, list.edges[i]);
    }
  }
}
