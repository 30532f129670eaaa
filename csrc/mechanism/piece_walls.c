// Where a piece meets the walls: each of its vertices against the nearest edge, and against a
// second one in a hollow; and each corner that juts from the walls against its sides.
#include "mechanism/contacts.h"

// A second wall must push at least 5° away from the first.
static const float distinct_push_cosine = 0.996F;
// A side may lean about 6° past the edges of a corner, and still rest on that corner.
static const float corner_lean = 0.1F;

// The listed edges that are within a piece's reach in some lane.
typedef struct {
  const fgc_lane_edge *edges[FGC_MOST_LISTED_EDGES];
  lane_mask near[FGC_MOST_LISTED_EDGES];
  int count;
} reached_edges;

// A point as an edge sees it: how far in front, and how far past an end (negative at the start).
typedef struct {
  lanes height, beyond;
  lanes distance_squared;
} sighting;

FGC_INLINE sighting sight(const fgc_lane_edge *edge, lane_vector point) {
  lane_vector offset = vector_subtract(point, edge->start);
  lanes along = vector_dot(offset, edge->direction);
  lanes height = vector_cross(edge->direction, offset);
  lanes beyond = along - lanes_clamp(along, lanes_of(0), edge->length);
  return (sighting){height, beyond, height * height + beyond * beyond};
}

// A wall as a vertex meets it.
typedef struct {
  lanes distance_squared;
  lane_vector normal;
  lanes gap;           // from the vertex itself; negative behind the wall
  lane_mask at_corner; // which juts
} wall_face;

// Past an end that does not jut, the edge's line carries on, behind its neighbour.
FGC_INLINE wall_face face_towards(const fgc_lane_edge *edge, lane_vector point) {
  sighting seen = sight(edge, point);
  wall_face face = {seen.distance_squared, vector_left(edge->direction), seen.height, {0}};
  lane_mask past = lanes_held(seen.beyond != 0);
  if (lanes_any(past)) {
    lane_ints end = ints_select(seen.beyond < 0, ints_of(FGC_START_JUTS), ints_of(FGC_END_JUTS));
    lanes distance = lanes_sqrt(seen.distance_squared);
    lane_vector offset = vector_rotate(
        (lane_vector){seen.beyond / distance, seen.height / distance}, edge->direction);
    face.at_corner = lanes_held(past & ((edge->juts & end) != 0) & (distance > 0));
    face.normal = vector_select(face.at_corner, offset, face.normal);
    face.gap = lanes_select(face.at_corner, distance, face.gap);
  }
  return face;
}

FGC_INLINE wall_face nearer_face(wall_face best, lane_mask eligible, wall_face face) {
  lane_mask nearer = eligible & (face.distance_squared < best.distance_squared);
  return (wall_face){lanes_select(nearer, face.distance_squared, best.distance_squared),
                     vector_select(nearer, face.normal, best.normal),
                     lanes_select(nearer, face.gap, best.gap),
                     ints_select(nearer, face.at_corner, best.at_corner)};
}

// Where none is found, the gap is vast.
FGC_INLINE wall_face no_face(lanes farthest_squared) {
  return (wall_face){.distance_squared = farthest_squared, .gap = LITERAL(__FLT_MAX__)};
}

// A sharp vertex leaves the walls' corners to its sides.
FGC_INLINE void meet_face(fgc_rig *rig, const fgc_lane_piece *placed, lane_vector vertex,
                          wall_face face) {
  lanes radius = lanes_of(placed->piece->radius);
  lane_mask live = face.gap - radius < placed->travel;
  if (placed->piece->radius == 0) {
    live &= ~face.at_corner;
  }
  if (lanes_any(live)) {
    fgc_meeting_point meeting = {live, vector_advance(vertex, face.normal, -radius), face.normal,
                                 face.gap - radius};
    fgc_add_contact(rig, placed->piece, NULL, &meeting);
  }
}

// Only an edge that rises in front of the first wall makes a hollow with it.
FGC_OUT_OF_LINE void meet_second_wall(fgc_rig *rig, const fgc_lane_piece *placed,
                                      const reached_edges *reached, int index,
                                      const wall_face *first) {
  lane_vector vertex = placed->vertices[index];
  lanes farthest = placed->travel + (placed->piece->radius + FGC_DEEPEST_CORNER);
  lane_mask found = lanes_held(first->gap < farthest);
  wall_face second = no_face(farthest * farthest);
  for (int i = 0; lanes_any(found) && i < reached->count; i++) {
    const fgc_lane_edge *edge = reached->edges[i];
    wall_face face = face_towards(edge, vertex);
    lanes rise = first->gap + vector_dot(vector_subtract(edge->start, vertex), first->normal) +
                 lanes_positive_part(vector_dot(edge->direction, first->normal) * edge->length);
    lane_mask eligible = found & reached->near[i] & (rise > rig->allowed_overlap) &
                         (face.gap > -FGC_DEEPEST_CORNER) &
                         (vector_dot(face.normal, first->normal) < distinct_push_cosine);
    second = nearer_face(second, eligible, face);
  }
  meet_face(rig, placed, vertex, second);
}

// No gap is less than the height over its edge's line, which is far quicker to find.
FGC_INLINE bool may_meet(const fgc_lane_piece *placed, const reached_edges *reached, int index) {
  lane_mask low = {0};
  for (int i = 0; i < reached->count; i++) {
    lanes height = sight(reached->edges[i], placed->vertices[index]).height;
    low |= reached->near[i] & (height - placed->piece->radius < placed->travel);
  }
  return lanes_any(low);
}

FGC_OUT_OF_LINE void meet_vertex(fgc_rig *rig, const fgc_lane_piece *placed,
                                 const reached_edges *reached, int index) {
  lane_vector vertex = placed->vertices[index];
  wall_face nearest = no_face(LITERAL(__FLT_MAX__));
  for (int i = 0; i < reached->count; i++) {
    nearest = nearer_face(nearest, reached->near[i], face_towards(reached->edges[i], vertex));
  }
  meet_face(rig, placed, vertex, nearest);
  if (reached->count > 1) {
    wall_face first = nearest;
    meet_second_wall(rig, placed, reached, index, &first);
  }
}

// The corner is the edge's start. It meets the side that it is farthest in front of, among those
// that face it from playable space.
FGC_OUT_OF_LINE void meet_corner(fgc_rig *rig, const fgc_lane_piece *placed,
                                 const fgc_lane_edge *edge, const lane_mask *jutting) {
  fgc_side side = fgc_no_side(placed);
  lanes greatest = side.score;
  for (int i = 0; i < placed->piece->vertex_count; i++) {
    lane_vector normal = placed->normals[i];
    lanes height = vector_dot(vector_subtract(edge->start, placed->vertices[i]), normal);
    lane_mask faces = (vector_dot(normal, edge->before) < corner_lean) &
                      (vector_dot(normal, edge->direction) > -corner_lean) &
                      (vector_cross(vector_add(edge->before, edge->direction), normal) < 0);
    greatest = lanes_max(greatest, height);
    side = fgc_better_side(side, placed, i, lanes_select(faces, height, LITERAL(-__FLT_MAX__)));
  }
  lane_vector along = vector_left(side.normal);
  fgc_meeting_point meeting = {.point = vector_copy(edge->start),
                               .normal = vector_negate(side.normal),
                               .gap = side.score - placed->piece->radius};
  meeting.live = *jutting & (meeting.gap < placed->travel) & (side.score > greatest - FGC_SLOP) &
                 (vector_dot(along, vector_subtract(edge->start, side.start)) > -FGC_SLOP) &
                 (vector_dot(along, vector_subtract(edge->start, side.end)) < FGC_SLOP);
  if (lanes_any(meeting.live)) {
    fgc_add_contact(rig, placed->piece, NULL, &meeting);
  }
}

FGC_OUT_OF_LINE void meet_edges(fgc_rig *rig, fgc_lane_piece *placed,
                                const reached_edges *reached) {
  fgc_outline_piece(rig, placed);
  for (int i = 0; i < placed->piece->vertex_count; i++) {
    if (may_meet(placed, reached, i)) {
      meet_vertex(rig, placed, reached, i);
    }
  }
  for (int i = 0; fgc_side_count(placed->piece) > 0 && i < reached->count; i++) {
    lane_mask jutting = reached->near[i] & ((reached->edges[i]->juts & FGC_START_JUTS) != 0);
    if (lanes_any(jutting)) {
      meet_corner(rig, placed, reached->edges[i], &jutting);
    }
  }
}

FGC_INLINE void meet_walls(fgc_rig *rig, fgc_lane_piece *placed, fgc_nearby_edges *nearby) {
  lane_mask present = rig->pack->bodies[placed->piece->body].present;
  lanes reach = placed->travel + (placed->piece->bound + FGC_DEEPEST_CORNER);
  lanes room = lanes_positive_part(nearby->clearance - reach);
  lane_mask stale =
      present & ~(vector_distance_squared(placed->centre, nearby->anchor) < room * room);
  if (lanes_any(stale)) {
    lanes wanted = reach;
    fgc_list_nearby_edges(&rig->block->scene->walls, nearby, &stale, &placed->centre, &wanted);
  }
  reached_edges reached;
  int count = 0;
  lane_ints listed = nearby->count & present;
  for (int i = 0; lanes_any(listed > i); i++) {
    const fgc_lane_edge *edge = &nearby->edges[i];
    lane_mask near =
        lanes_held(listed > i) & (sight(edge, placed->centre).distance_squared < reach * reach);
    reached.edges[count] = edge;
    reached.near[count] = near;
    count += lanes_any(near);
  }
  if (count > 0) {
    reached.count = count;
    meet_edges(rig, placed, &reached);
  }
}

FGC_STAGE void fgc_meet_walls(fgc_rig *rig) {
  const fgc_mechanism *mechanism = rig->mechanism;
  int base_count = mechanism->base_count;
  fgc_nearby_edges *nearby = rig->own->nearby_edges;
  FOR_EACH_OF(placed, rig->pieces, mechanism->piece_count) {
    if (placed->piece->touches_walls && placed->piece->link >= base_count) {
      meet_walls(rig, placed, nearby);
    }
    nearby++;
  }
}
