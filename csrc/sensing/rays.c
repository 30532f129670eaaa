#include "sensing/rays.h"

#include "physics/collision/nearest_wall.h"
#include "scene/errand.h"

enum {
  MOST_EDGES_TRIED = 12 // up to this many, trying every edge is quicker than crossing the grid
};

// A side stops the rays that come from its left. It crosses a ray's line where its ends' distances
// from that line would interpolate to zero, which stays on the side however shallow the angle.
FGC_INLINE void meet_side(fgc_ray *ray, lane_vector start, lane_vector span, lane_mask wanted) {
  lane_vector offset = vector_subtract(start, ray->origin);
  lanes gap = vector_cross(offset, ray->direction);
  lanes rise = vector_cross(ray->direction, span);
  lanes slack = lanes_of(ray->slack);
  lanes share = lanes_clamp(gap / rise, lanes_of(0), lanes_of(1));
  lanes length = vector_dot(vector_advance(offset, span, share), ray->direction);
  lane_mask met = wanted & (rise > 0) & (gap >= -slack) & (gap <= rise + slack) &
                  (length >= -slack) & (length < ray->length);
  ray->length = lanes_select(met, lanes_positive_part(length), ray->length);
}

FGC_OUT_OF_LINE void meet_fixed_side(fgc_ray *ray, const fgc_point *start, const fgc_point *end,
                                     const lane_mask *wanted) {
  meet_side(ray, vector_of(*start), vector_of(fgc_point_subtract(*end, *start)), *wanted);
}

FGC_OUT_OF_LINE void meet_edges_in(fgc_ray *ray, const fgc_walls *walls, const fgc_box *box,
                                   const lane_mask *wanted) {
  fgc_edge_search search = fgc_search_edges(walls, *box);
  for (const fgc_edge *edge = fgc_next_edge(&search); edge; edge = fgc_next_edge(&search)) {
    meet_fixed_side(ray, &edge->start, &edge->end, wanted);
  }
}

// Cells that are crowded with edges list none.
FGC_OUT_OF_LINE void meet_unlisted(fgc_ray *ray, const fgc_walls *walls, const lane_vector *places,
                                   const lane_mask *unlisted) {
  FOR_EACH_LANE(lane, *unlisted) {
    lane_mask alone = {0};
    alone[lane] = -1;
    fgc_box box = fgc_box_around(vector_lane(places, lane), 2 * walls->cell_size);
    meet_edges_in(ray, walls, &box, &alone);
  }
}

// An edge that crosses a cell is the nearest to its own points there, so the cell lists it.
FGC_INLINE void meet_listed(fgc_ray *ray, const fgc_walls *walls, lane_ints next, lane_ints last,
                            lane_mask wanted) {
  while (lanes_any(wanted)) {
    lane_quad side = lanes_gather(walls->segments, next);
    meet_side(ray, (lane_vector){side.words[0], side.words[1]},
              (lane_vector){side.words[2], side.words[3]}, wanted);
    wanted &= next < last;
    next += wanted & (int)sizeof(fgc_segment);
  }
}

// How far a ray goes along one axis before it is `reach` past the middle of its cell.
FGC_INLINE lanes way_out(lanes coordinate, lanes rate, float first_middle, const fgc_walls *walls,
                         float last, float reach) {
  lane_bits index = grid_index(coordinate, first_middle, walls->cells_per_metre, last);
  lanes to_middle =
      lanes_from_ints((lane_ints)index) * walls->cell_size + first_middle - coordinate;
  return to_middle * rate + reach * lanes_abs(rate);
}

// Each step leaves a cell, and then leaps the cell's clearance. Cells are left by a margin of
// `slack`, so that rounding never holds a ray in one.
static void cross_grid(fgc_ray *ray, const fgc_walls *walls) {
  const lanes fastest = lanes_of(1e20F);
  lane_vector rate = {lanes_clamp(1 / ray->direction.x, -fastest, fastest),
                      lanes_clamp(1 / ray->direction.y, -fastest, fastest)};
  float reach = walls->cell_size / 2 + ray->slack;
  lanes gone = lanes_of(0);
  for (lane_mask going = ints_of(-1); lanes_any(going);) {
    lane_vector place = vector_advance(ray->origin, ray->direction, gone);
    lane_quad cell = gather_cells(walls, place);
    lanes leap = cell.words[0] - 2 * ray->slack;
    lane_mask close = going & (leap <= 0);
    lane_mask unlisted = close & ((lane_ints)cell.words[2] == 0);
    meet_listed(ray, walls, (lane_ints)cell.words[2], (lane_ints)cell.words[3], close & ~unlisted);
    if (lanes_any(unlisted)) {
      meet_unlisted(ray, walls, &place, &unlisted);
    }
    lanes out = lanes_min(
        way_out(place.x, rate.x, walls->first_middle.x, walls, walls->last_cell.x, reach),
        way_out(place.y, rate.y, walls->first_middle.y, walls, walls->last_cell.y, reach));
    lanes next = gone + out + lanes_positive_part(leap);
    going &= (out > 0) & (next > gone) & (next < ray->length);
    gone = next;
  }
}

// How far along a ray a circle begins: 0 from inside it, and the ray's length if it is missed.
FGC_OUT_OF_LINE void find_circle(const fgc_ray *ray, const lane_vector *centre, float radius,
                                 lanes *length) {
  lane_vector offset = vector_unrotate(vector_subtract(*centre, ray->origin), ray->direction);
  lanes half_chord = lanes_sqrt(radius * radius - offset.y * offset.y);
  lanes entry = lanes_positive_part(offset.x - half_chord);
  lane_mask met = (offset.x + half_chord >= 0) & (entry < ray->length);
  *length = lanes_select(met, entry, ray->length);
}

// A convex core, grown by a radius, is its sides moved out and a circle at each corner.
static void meet_piece(fgc_ray *ray, const fgc_point *vertices, int count, float radius) {
  const lane_mask all = ints_of(-1);
  lane_mask in_core = ints_of(-(count > 2));
  lane_mask in_skin = ints_of(0);
  for (int i = 0; i < count; i++) {
    lane_vector corner = vector_of(vertices[i]);
    if (radius > 0) {
      find_circle(ray, &corner, radius, &ray->length);
    }
    fgc_point next = vertices[(i + 1) % count];
    float length = fgc_point_distance(next, vertices[i]);
    if (length > 0) {
      fgc_point along = fgc_point_scale(fgc_point_subtract(next, vertices[i]), 1 / length);
      fgc_point outward = {along.y * radius, -along.x * radius};
      fgc_point ends[] = {fgc_point_add(next, outward), fgc_point_add(vertices[i], outward)};
      meet_fixed_side(ray, &ends[0], &ends[1], &all);
      lane_vector place = vector_unrotate(vector_subtract(ray->origin, corner), vector_of(along));
      in_core &= place.y >= 0;
      in_skin |= (place.x >= 0) & (place.x <= length) & (lanes_abs(place.y) < radius);
    }
  }
  ray->length = lanes_where(~(in_core | in_skin), ray->length);
}

FGC_OUT_OF_LINE void move_into(fgc_ray *ray, const lane_vector *origin,
                               const lane_vector *heading) {
  ray->origin = vector_unrotate(vector_subtract(ray->origin, *origin), *heading);
  ray->direction = vector_unrotate(ray->direction, *heading);
}

// A mechanism's pieces are in the frames of their links.
static void meet_pieces(fgc_ray *ray, const fgc_mechanism *mechanism, int body) {
  const fgc_mount *mount = &mechanism->mounts[body];
  fgc_point heading = mount->heading;
  lane_vector link_origin = vector_of((fgc_point){-fgc_point_dot(heading, mount->position),
                                                  -fgc_point_cross(heading, mount->position)});
  lane_vector link_heading = vector_of((fgc_point){heading.x, -heading.y});
  move_into(ray, &link_origin, &link_heading);
  for (int i = 0; i < mechanism->piece_count; i++) {
    const fgc_piece *piece = &mechanism->pieces[i];
    if (piece->body == body) {
      meet_piece(ray, mechanism->vertices + piece->first_vertex, piece->vertex_count,
                 piece->radius);
    }
  }
}

static void meet_body(fgc_ray *ray, const fgc_scene *scene, const fgc_motion *motion, int index) {
  const fgc_body *body = &scene->bodies[index];
  bool is_circle = !scene->mechanism && body->vertex_count == 0;
  fgc_ray own = *ray;
  find_circle(ray, &motion->position, body->radius + (is_circle ? 0 : ray->slack), &own.length);
  lane_mask near = (own.length < ray->length) & ((motion->flags & FGC_FLAG_INACTIVE) == 0);
  if (!is_circle && lanes_any(near)) {
    lane_vector heading;
    fgc_find_direction(&motion->angle, &heading);
    own.length = ray->length;
    move_into(&own, &motion->position, &heading);
    if (scene->mechanism) {
      meet_pieces(&own, scene->mechanism, index);
    } else {
      meet_piece(&own, body->vertices, body->vertex_count, 0);
    }
  }
  ray->length = lanes_select(near, own.length, ray->length);
}

FGC_STAGE void fgc_find_direction(const lanes *angle, lane_vector *direction) {
  *direction = lanes_direction(*angle);
}

void fgc_cast_ray(const fgc_scene *scene, const fgc_pack *pack, const fgc_sensor *sensor,
                  fgc_ray *ray) {
  const fgc_walls *walls = &scene->walls;
  const lane_mask all = ints_of(-1);
  ray->slack = 2 * walls->rounding;
  if (sensor->sees_walls && walls->edge_count <= MOST_EDGES_TRIED) {
    meet_edges_in(ray, walls, &walls->bounds, &all);
  } else if (sensor->sees_walls) {
    cross_grid(ray, walls);
  }
  int own_root = fgc_root_of(scene, sensor->body);
  for (int i = 0; sensor->sees_bodies && i < scene->body_count; i++) {
    const fgc_body *body = &scene->bodies[i];
    if (body->solid && !body->hook && fgc_root_of(scene, i) != own_root) {
      meet_body(ray, scene, &pack->motions[i], i);
    }
  }
}
