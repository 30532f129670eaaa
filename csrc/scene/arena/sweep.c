// The sweep of Shamos and Hoey. A line moves across the corners from left to right, and keeps the
// edges that it cuts in order from bottom to top. Before two edges can cross they must be
// neighbours in that order, so only new neighbours are tested. Edges can only touch at a corner of
// one of them, which shows when the line reaches that corner. The order is kept in a treap.
#include "scene/arena/sweep.h"

#include <stdlib.h>

#include "base/random.h"

typedef struct {
  fgc_corner *cut; // the treap's root
  fgc_ring_place *places;
  fgc_meeting *meeting;
} sweep;

// Ties in x are broken by y, which in effect tilts vertical edges.
static int compare_corners(const fgc_corner *a, const fgc_corner *b) {
  int64_t difference = a->x != b->x ? a->x - b->x : a->y - b->y;
  return (difference > 0) - (difference < 0);
}

static int compare_pointers(const void *left, const void *right) {
  const fgc_corner *a = *(fgc_corner *const *)left;
  const fgc_corner *b = *(fgc_corner *const *)right;
  int order = compare_corners(a, b);
  return order != 0 ? order : (a > b) - (a < b);
}

// Twice the signed area of a triangle: above zero when c is to the left of a→b.
static int64_t area(const fgc_corner *a, const fgc_corner *b, const fgc_corner *c) {
  return (b->x - a->x) * (c->y - a->y) - (b->y - a->y) * (c->x - a->x);
}

static int side(const fgc_corner *edge, const fgc_corner *point) {
  int64_t doubled = area(edge, edge->next, point);
  return (doubled > 0) - (doubled < 0);
}

static bool runs_right(const fgc_corner *edge) {
  return compare_corners(edge, edge->next) < 0;
}

// 1 when the point is above the edge, 0 on it and -1 below.
static int height(const fgc_corner *edge, const fgc_corner *point) {
  return runs_right(edge) ? side(edge, point) : -side(edge, point);
}

// `*under` gets the edges over which the point has a height of at least `least`.
static void split(fgc_corner *tree, const fgc_corner *point, int least, fgc_corner **under,
                  fgc_corner **over) {
  while (tree) {
    if (height(tree, point) >= least) {
      *under = tree;
      under = &tree->upper;
      tree = tree->upper;
    } else {
      *over = tree;
      over = &tree->lower;
      tree = tree->lower;
    }
  }
  *under = NULL;
  *over = NULL;
}

static fgc_corner *join(fgc_corner *under, fgc_corner *over) {
  fgc_corner *root = NULL;
  fgc_corner **place = &root;
  while (under && over) {
    if (under->priority > over->priority) {
      *place = under;
      place = &under->upper;
      under = under->upper;
    } else {
      *place = over;
      place = &over->lower;
      over = over->lower;
    }
  }
  *place = under ? under : over;
  return root;
}

static const fgc_corner *highest(const fgc_corner *tree) {
  while (tree && tree->upper) {
    tree = tree->upper;
  }
  return tree;
}

static const fgc_corner *lowest(const fgc_corner *tree) {
  while (tree && tree->lower) {
    tree = tree->lower;
  }
  return tree;
}

// An edge of the tree that is not one of the corner's own two.
static const fgc_corner *find_stranger(const fgc_corner *tree, const fgc_corner *corner) {
  if (!tree || (tree != corner && tree != corner->previous)) {
    return tree;
  }
  const fgc_corner *stranger = find_stranger(tree->lower, corner);
  return stranger ? stranger : find_stranger(tree->upper, corner);
}

static bool touch(const sweep *line, const fgc_corner *corner, const fgc_corner *edge) {
  *line->meeting = (fgc_meeting){corner, edge, (double)corner->x / FGC_SWEEP_UNITS_PER_METRE,
                                 (double)corner->y / FGC_SWEEP_UNITS_PER_METRE, false};
  return false;
}

static bool check_apart(const sweep *line, const fgc_corner *a, const fgc_corner *b) {
  if (!a || !b || side(a, b) * side(a, b->next) >= 0 || side(b, a) * side(b, a->next) >= 0) {
    return true;
  }
  double before = (double)area(b, b->next, a);
  double share = before / (before - (double)area(b, b->next, a->next));
  double x = (double)a->x + share * (double)(a->next->x - a->x);
  double y = (double)a->y + share * (double)(a->next->y - a->y);
  *line->meeting =
      (fgc_meeting){a, b, x / FGC_SWEEP_UNITS_PER_METRE, y / FGC_SWEEP_UNITS_PER_METRE, true};
  return false;
}

// A ring turns with its winding at its first corner. That corner is inside the ring of the edge
// below it, or else beside that ring and so inside the same parent.
static void place_ring(const sweep *line, const fgc_corner *corner, const fgc_corner *below) {
  fgc_ring_place place = {true, side(corner->previous, corner->next) > 0, -1};
  if (below) {
    const fgc_ring_place *other = &line->places[below->ring];
    place.parent = runs_right(below) == other->counterclockwise ? below->ring : other->parent;
  }
  line->places[corner->ring] = place;
}

static fgc_corner *as_leaf(fgc_corner *edge) {
  if (edge) {
    edge->lower = NULL;
    edge->upper = NULL;
  }
  return edge;
}

// The edges that start at a corner, as a tree.
static fgc_corner *starting_edges(fgc_corner *corner) {
  fgc_corner *forward = as_leaf(runs_right(corner) ? corner : NULL);
  fgc_corner *backward = as_leaf(runs_right(corner->previous) ? NULL : corner->previous);
  return side(corner, corner->previous) > 0 ? join(forward, backward) : join(backward, forward);
}

static bool visit(sweep *line, fgc_corner *corner) {
  fgc_corner *under, *through, *over;
  split(line->cut, corner, 1, &under, &over);
  split(over, corner, 0, &through, &over);
  const fgc_corner *stranger = find_stranger(through, corner);
  if (stranger) {
    return touch(line, corner, stranger);
  }
  const fgc_corner *below = highest(under);
  const fgc_corner *above = lowest(over);
  if (!line->places[corner->ring].seen) {
    place_ring(line, corner, below);
  }
  fgc_corner *starting = starting_edges(corner);
  bool apart = starting ? check_apart(line, below, lowest(starting)) &&
                              check_apart(line, highest(starting), above)
                        : check_apart(line, below, above);
  line->cut = join(join(under, starting), over);
  return apart;
}

bool fgc_sweep(fgc_corner **order, int count, fgc_ring_place *places, fgc_meeting *meeting) {
  sweep line = {NULL, places, meeting};
  qsort((void *)order, (size_t)count, sizeof(fgc_corner *), compare_pointers);
  for (int i = 0; i < count; i++) {
    order[i]->priority = fgc_mix((uint64_t)i + FGC_GOLDEN_STEP);
    if (i > 0 && compare_corners(order[i - 1], order[i]) == 0) {
      return touch(&line, order[i - 1], order[i]);
    }
  }
  for (int i = 0; i < count; i++) {
    if (!visit(&line, order[i])) {
      return false;
    }
  }
  return true;
}
