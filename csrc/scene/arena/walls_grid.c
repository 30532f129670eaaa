// Fills the wall grid by halving squares of cells. Each square keeps only the edges that can be
// nearest to one of its points, so a cell's list stays short however finely a curve is cut.
#include "scene/arena/walls_grid.h"

#include <string.h>

enum {
  MOST_CELLS_ACROSS = 256, // for a square arena: 1 MiB of cells
  MOST_LISTED = 24,        // a cell with more is crowded, and is left to the tree
  MOST_LEVELS = 16,        // of halving
  MOST_CORNER_EDGES = 256  // examined for one cell's corner clearance
};

// Bodies larger than this find their nearest wall through the tree.
static const float longest_reach = 6;
// Walls within 20° of each other act on a circle as one.
static const float same_wall_cosine = 0.94F;

typedef struct {
  fgc_walls *walls;
  float reach; // cells farther than this from every wall need no list
  size_t segment_count, segment_capacity;
  bool failed;
} grid_builder;

typedef struct {
  int column, row, side; // in cells
  fgc_point centre;
  float half_side, half_diagonal; // m, padded against rounding
} cell_square;

static cell_square square_at(const fgc_walls *walls, int column, int row, int side) {
  float half = (float)side / 2;
  float half_side = half * walls->cell_size + walls->rounding;
  fgc_point corner = {(float)column + half, (float)row + half};
  fgc_point centre = fgc_point_add(walls->bounds.low, fgc_point_scale(corner, walls->cell_size));
  return (cell_square){column, row, side, centre, half_side, half_side * 1.4143F};
}

// How far the square extends from its centre along a unit direction.
static float extent_along(const cell_square *square, fgc_point direction) {
  return square->half_side * (fgc_abs(direction.x) + fgc_abs(direction.y));
}

// An edge answers for the strip in front of it, and for the wedge at its start if that juts.
static bool answers_for(const fgc_edge *edge, const cell_square *square) {
  fgc_point offset = fgc_point_subtract(square->centre, edge->start);
  float along = fgc_point_dot(offset, edge->direction);
  float extent = extent_along(square, edge->direction);
  bool in_strip = along + extent >= 0 && along - extent <= edge->length &&
                  fgc_edge_height(edge, square->centre) + extent >= 0;
  bool in_wedge = (edge->juts & FGC_START_JUTS) && along - extent <= 0 &&
                  fgc_point_dot(offset, edge->before) + extent_along(square, edge->before) >= 0;
  return in_strip || in_wedge;
}

typedef struct {
  int *indices;
  int count;
  float distance; // from the square's centre to the nearest of them
  const fgc_edge *nearest;
} edge_list;

// The kept indices go just after the parent's.
static edge_list prune(const fgc_walls *walls, const cell_square *square, const edge_list *parent) {
  edge_list kept = {parent->indices + parent->count, 0, __FLT_MAX__, NULL};
  for (int i = 0; i < parent->count; i++) {
    const fgc_edge *edge = &walls->edges[parent->indices[i]];
    float distance = fgc_point_length(fgc_edge_offset(edge, square->centre));
    if (distance < kept.distance) {
      kept.distance = distance;
      kept.nearest = edge;
    }
  }
  float farthest = kept.distance + 2 * square->half_diagonal;
  for (int i = 0; i < parent->count; i++) {
    const fgc_edge *edge = &walls->edges[parent->indices[i]];
    if (answers_for(edge, square) &&
        fgc_point_length(fgc_edge_offset(edge, square->centre)) <= farthest) {
      kept.indices[kept.count++] = parent->indices[i];
    }
  }
  return kept;
}

static float corner_clearance(const grid_builder *builder, const cell_square *cell,
                              const fgc_edge *nearest) {
  const fgc_walls *walls = builder->walls;
  float least = builder->reach + cell->half_diagonal;
  fgc_edge_search search = fgc_search_edges(walls, fgc_box_around(cell->centre, least));
  int examined = 0;
  for (const fgc_edge *edge = fgc_next_edge(&search); edge; edge = fgc_next_edge(&search)) {
    if (++examined > MOST_CORNER_EDGES) {
      return 0;
    }
    float height =
        fgc_max(fgc_edge_height(nearest, edge->start), fgc_edge_height(nearest, edge->end));
    if (height > walls->rounding &&
        fgc_point_dot(edge->direction, nearest->direction) < same_wall_cosine) {
      least = fgc_min(least, fgc_point_length(fgc_edge_offset(edge, cell->centre)));
    }
  }
  return least - cell->half_diagonal;
}

static bool reserve_segments(grid_builder *builder) {
  if (builder->segment_count + MOST_LISTED <= builder->segment_capacity) {
    return true;
  }
  builder->segment_capacity = 2 * builder->segment_capacity + 1024;
  fgc_segment *grown = fgc_allocate(builder->segment_capacity * sizeof *grown);
  if (grown && builder->segment_count > 0) {
    memcpy(grown, builder->walls->segments, builder->segment_count * sizeof *grown);
  }
  fgc_release(builder->walls->segments);
  builder->walls->segments = grown;
  builder->failed = !grown;
  return !builder->failed;
}

static void list_cell(grid_builder *builder, const cell_square *square, const edge_list *list) {
  if (!reserve_segments(builder)) {
    return;
  }
  fgc_walls *walls = builder->walls;
  fgc_wall_cell *cell = &walls->cells[square->row * walls->columns + square->column];
  cell->corner_clearance = corner_clearance(builder, square, list->nearest);
  cell->first = (int32_t)(builder->segment_count * sizeof(fgc_segment));
  cell->last = cell->first + (list->count - 1) * (int32_t)sizeof(fgc_segment);
  for (int i = 0; i < list->count; i++) {
    const fgc_edge *edge = &walls->edges[list->indices[i]];
    walls->segments[builder->segment_count++] =
        (fgc_segment){edge->start, fgc_point_subtract(edge->end, edge->start)};
  }
}

static void set_clearances(fgc_walls *walls, const cell_square *square, float distance) {
  int end_row = fgc_min_int(square->row + square->side, walls->rows);
  int end_column = fgc_min_int(square->column + square->side, walls->columns);
  for (int row = square->row; row < end_row; row++) {
    for (int column = square->column; column < end_column; column++) {
      cell_square cell = square_at(walls, column, row, 1);
      float farthest = fgc_point_distance(cell.centre, square->centre) + cell.half_diagonal;
      walls->cells[row * walls->columns + column].clearance = fgc_max(0, distance - farthest);
    }
  }
}

// NOLINTNEXTLINE(misc-no-recursion): at most MOST_LEVELS deep
static void fill_square(grid_builder *builder, cell_square square, const edge_list *parent) {
  fgc_walls *walls = builder->walls;
  if (builder->failed || square.column >= walls->columns || square.row >= walls->rows) {
    return;
  }
  edge_list list = prune(walls, &square, parent);
  bool far = list.distance > builder->reach + square.half_diagonal;
  bool crowded = list.count > MOST_LISTED * square.side * square.side;
  bool solid = list.count == 0;
  if (square.side == 1 || crowded || solid || (far && list.distance > 4 * square.half_diagonal)) {
    set_clearances(walls, &square, list.distance);
    if (!far && !crowded && !solid) {
      list_cell(builder, &square, &list);
    }
    return;
  }
  int half = square.side / 2;
  for (int quarter = 0; quarter < 4; quarter++) {
    int column = square.column + quarter % 2 * half;
    int row = square.row + quarter / 2 * half;
    fill_square(builder, square_at(walls, column, row, half), &list);
  }
}

// Cells a third of the mean edge across mostly list one or two edges.
static void size_grid(fgc_walls *walls) {
  float perimeter = 0;
  for (int i = 0; i < walls->edge_count; i++) {
    perimeter += walls->edges[i].length;
  }
  fgc_point size = fgc_point_subtract(walls->bounds.high, walls->bounds.low);
  float wanted = fgc_clamp(perimeter / (float)walls->edge_count / 3, 0.125F, 0.5F);
  float finest = fgc_max(fgc_sqrt(size.x * size.y), (size.x + size.y) / 8) / MOST_CELLS_ACROSS;
  walls->cell_size = fgc_max(wanted, finest);
  walls->cells_per_metre = 1 / walls->cell_size;
  walls->columns = (int)(size.x * walls->cells_per_metre) + 1;
  walls->rows = (int)(size.y * walls->cells_per_metre) + 1;
  walls->first_middle = square_at(walls, 0, 0, 1).centre;
  walls->last_cell = (fgc_point){(float)(walls->columns - 1), (float)(walls->rows - 1)};
}

bool fgc_walls_build_grid(fgc_walls *walls, float body_radius) {
  size_grid(walls);
  grid_builder builder = {.walls = walls, .reach = fgc_min(body_radius, longest_reach) + 0.1F};
  walls->cells = fgc_allocate((size_t)walls->columns * (size_t)walls->rows * sizeof(fgc_wall_cell));
  edge_list all = {.indices = fgc_allocate((size_t)walls->edge_count * MOST_LEVELS * sizeof(int))};
  builder.failed = !walls->cells || !all.indices || !reserve_segments(&builder);
  if (!builder.failed) {
    walls->segments[builder.segment_count++] = (fgc_segment){{0, 0}, {1, 0}};
    for (; all.count < walls->edge_count; all.count++) {
      all.indices[all.count] = all.count;
    }
    int side = 1;
    while (side < walls->columns || side < walls->rows) {
      side *= 2;
    }
    fill_square(&builder, square_at(walls, 0, 0, side), &all);
  }
  fgc_release(all.indices);
  return !builder.failed;
}
