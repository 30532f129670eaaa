// Queries over the tree of wall edges.
#include "scene/arena/walls.h"

static bool boxes_meet(const fgc_box *a, const fgc_box *b) {
  return a->low.x <= b->high.x && b->low.x <= a->high.x && a->low.y <= b->high.y &&
         b->low.y <= a->high.y;
}

// The node after a whole subtree: climb while it is a right child, then step right. 0 at the end.
static unsigned skip_subtree(unsigned node) {
  node++;
  node >>= __builtin_ctz(node);
  return node == 1 ? 0 : node;
}

const fgc_edge *fgc_next_edge(fgc_edge_search *search) {
  const fgc_walls *walls = search->walls;
  unsigned node = search->node;
  while (node != 0) {
    int edge = (int)node - walls->first_leaf;
    if (edge >= walls->edge_count || !boxes_meet(&walls->boxes[node], &search->box)) {
      node = skip_subtree(node);
    } else if (edge < 0) {
      node *= 2;
    } else {
      search->node = skip_subtree(node);
      return &walls->edges[edge];
    }
  }
  search->node = 0;
  return NULL;
}

// Counts the edges crossed by a ray to the right. In double precision the side test is exact for
// all but the longest edges.
bool fgc_walls_contain(const fgc_walls *walls, fgc_point point) {
  fgc_edge_search search = fgc_search_edges(walls, (fgc_box){point, {__FLT_MAX__, point.y}});
  bool inside = false;
  for (const fgc_edge *edge = fgc_next_edge(&search); edge; edge = fgc_next_edge(&search)) {
    fgc_point start = edge->start;
    fgc_point end = edge->end;
    double side = ((double)end.x - start.x) * ((double)point.y - start.y) -
                  ((double)end.y - start.y) * ((double)point.x - start.x);
    if (side == 0 && fgc_min(start.x, end.x) <= point.x) {
      return false;
    }
    if ((start.y > point.y) != (end.y > point.y) && (side > 0) == (end.y > start.y)) {
      inside = !inside;
    }
  }
  return inside;
}

static bool find_nearer_wall(const fgc_walls *walls, fgc_point point, fgc_point *nearest) {
  bool found = false;
  float least = fgc_point_dot(*nearest, *nearest);
  fgc_edge_search search = fgc_search_edges(walls, fgc_box_around(point, fgc_sqrt(least)));
  for (const fgc_edge *edge = fgc_next_edge(&search); edge; edge = fgc_next_edge(&search)) {
    fgc_point offset = fgc_edge_offset(edge, point);
    if (fgc_point_dot(offset, offset) < least) {
      found = true;
      least = fgc_point_dot(offset, offset);
      *nearest = offset;
      search.box = fgc_box_around(point, fgc_sqrt(least));
    }
  }
  return found;
}

// Widens the search in steps, so that a generous limit does not visit every edge.
fgc_point fgc_walls_offset(const fgc_walls *walls, fgc_point point, float limit) {
  float reach = 1;
  for (;;) {
    fgc_point nearest = {fgc_min(reach, limit), 0};
    if (find_nearer_wall(walls, point, &nearest) || !(reach < limit)) {
      return nearest;
    }
    reach *= 4;
  }
}

float fgc_walls_distance(const fgc_walls *walls, fgc_point point, float limit) {
  return fgc_min(limit, fgc_point_length(fgc_walls_offset(walls, point, limit)));
}
