#include "physics/collision/hull_walls.h"

#include "physics/collision/contacts.h"
#include "physics/collision/faces.h"

// How far outside a corner's range of normals a hull's face may lean and still rest on it.
static const float corner_lean = 0.01F;

// Returns false, with the list full, when more edges than it holds are within `reach`.
static bool list_edges_within(const fgc_walls *walls, fgc_edge_list *list, int lane, float reach) {
  fgc_point centre = vector_lane(&list->anchor, lane);
  fgc_edge_search search = fgc_search_edges(walls, fgc_box_around(centre, reach));
  int count = 0;
  for (const fgc_edge *edge = fgc_next_edge(&search); edge; edge = fgc_next_edge(&search)) {
    fgc_point offset = fgc_edge_offset(edge, centre);
    if (fgc_point_dot(offset, offset) > reach * reach) {
      continue;
    }
    if (count == FGC_MOST_LISTED_EDGES) {
      list->count[lane] = count;
      return false;
    }
    list->byte_offsets[count++][lane] = (int32_t)((size_t)(edge - walls->edges) * sizeof *edge);
  }
  list->count[lane] = count;
  return true;
}

FGC_OUT_OF_LINE void list_edges(const fgc_block *block, fgc_lane_body *hull, int lane) {
  const fgc_walls *walls = &block->scene->walls;
  fgc_edge_list *list = hull->nearby_edges;
  fgc_point centre = vector_lane(&hull->motion->position, lane);
  float reach = hull->solid->radius + block->touch_gap + walls->rounding;
  vector_set_lane(&list->anchor, lane, centre);
  list->radius_squared[lane] = FGC_EDGE_LIST_SKIN * FGC_EDGE_LIST_SKIN;
  if (list_edges_within(walls, list, lane, reach + FGC_EDGE_LIST_SKIN + walls->rounding)) {
    return;
  }
  // Among very fine edges the list is for this position only, and closes in on the nearest.
  list->radius_squared[lane] = 0;
  float nearest = fgc_walls_distance(walls, centre, reach);
  while (!list_edges_within(walls, list, lane, reach) && reach - nearest > FGC_SLOP) {
    reach = (reach + nearest) / 2;
  }
}

FGC_OUT_OF_LINE void replace_touch(fgc_touch *touch, const lane_mask *where,
                                   const fgc_touch *other) {
  lane_mask mask = *where;
  touch->live = ints_select(mask, other->live, touch->live);
  touch->normal = vector_select(mask, other->normal, touch->normal);
  touch->depth = lanes_select(mask, other->depth, touch->depth);
  for (int i = 0; i < 2; i++) {
    touch->gaps[i] = lanes_select(mask, other->gaps[i], touch->gaps[i]);
    touch->arms[i] = lanes_select(mask, other->arms[i], touch->arms[i]);
  }
}

// One wall edge in each lane, in the hull's frame.
typedef struct {
  fgc_lane_face face;
  lane_ints juts;
  lane_ints byte_offset;
} lane_edge;

// A face has its solid on the left and an edge has playable space there, so the ends swap.
FGC_INLINE lane_edge gather_edge(const fgc_walls *walls, const fgc_lane_body *hull,
                                 lane_ints byte_offset) {
  lane_quad head = lanes_gather(&walls->edges->start, byte_offset);
  lane_quad tail = lanes_gather(&walls->edges->end, byte_offset);
  lane_vector centre = hull->motion->position;
  lane_vector start = vector_subtract((lane_vector){head.words[0], head.words[1]}, centre);
  lane_vector end = vector_subtract((lane_vector){tail.words[0], tail.words[1]}, centre);
  lane_vector normal = vector_left((lane_vector){head.words[2], head.words[3]});
  fgc_lane_face face = {vector_unrotate(end, hull->heading), vector_unrotate(start, hull->heading),
                        vector_unrotate(normal, hull->heading), tail.words[2]};
  return (lane_edge){face, (lane_ints)tail.words[3], byte_offset};
}

FGC_INLINE lane_mask faces_within(const fgc_lane_face *wall, lanes reach) {
  lanes height = -vector_dot(wall->normal, wall->start);
  lanes along = vector_cross(wall->start, wall->normal);
  lane_vector offset = {height, along - lanes_clamp(along, lanes_of(0), wall->length)};
  return lanes_held(height > 0) & (vector_length_squared(offset) <= reach * reach);
}

FGC_INLINE lane_mask juts_within(const lane_edge *edge, int corner, lane_vector point,
                                 lanes reach) {
  return lanes_held((edge->juts & corner) != 0) & (vector_length_squared(point) <= reach * reach);
}

// Whether a push lies between the normals of the walls that meet at one of the edge's corners. Any
// other push would catch the hull on a seam that it should slide over.
FGC_INLINE lane_mask corner_can_push(const fgc_walls *walls, const fgc_lane_body *hull,
                                     const lane_edge *edge, lane_vector push) {
  lane_quad neighbours = lanes_gather(&walls->edges->before, edge->byte_offset);
  lane_vector in_world = vector_rotate(push, hull->heading);
  lanes before = vector_dot(in_world, (lane_vector){neighbours.words[0], neighbours.words[1]});
  lanes after = vector_dot(in_world, (lane_vector){neighbours.words[2], neighbours.words[3]});
  lanes along = vector_cross(push, edge->face.normal);
  lane_mask at_start = lanes_held((edge->juts & FGC_START_JUTS) != 0) & (before >= -corner_lean) &
                       (along <= corner_lean);
  lane_mask at_end = lanes_held((edge->juts & FGC_END_JUTS) != 0) & (along >= -corner_lean) &
                     (after <= corner_lean);
  return at_start | at_end;
}

// Near a jutting corner, one of the hull's own faces may separate the two better than the wall's.
FGC_OUT_OF_LINE void touch_corner(const fgc_block *block, const fgc_lane_body *hull,
                                  const lane_edge *edge, const lanes *wall_gap,
                                  const lane_mask *cornered, fgc_touch *touch) {
  fgc_best_face best = fgc_no_face();
  for (int i = 0; i < hull->solid->face_count; i++) {
    const fgc_face *face = &hull->solid->faces[i];
    fgc_consider_face(
        &best, i,
        lanes_min(fgc_height_over(face, edge->face.start), fgc_height_over(face, edge->face.end)));
  }
  touch->live &= ~(*cornered & (best.distance > block->touch_gap));
  lane_mask hull_refers = lanes_held(*cornered & (best.distance <= block->touch_gap) &
                                     (best.distance > *wall_gap + FGC_SLOP));
  if (!lanes_any(hull_refers)) {
    return;
  }
  fgc_lane_face reference = fgc_gather_face(hull->solid, best.byte_offset);
  fgc_touch corner =
      fgc_reverse_touch(fgc_clip_faces(reference, edge->face, block->touch_gap), hull_refers);
  corner.live &= corner_can_push(&block->scene->walls, hull, edge, corner.normal);
  replace_touch(touch, &hull_refers, &corner);
}

FGC_INLINE fgc_touch touch_edge(const fgc_block *block, const fgc_lane_body *hull,
                                const lane_edge *edge, lane_mask facing, lanes reach) {
  const fgc_lane_face *wall = &edge->face;
  fgc_lane_face incident = fgc_face_against(hull->solid, wall->normal);
  fgc_touch touch = fgc_clip_faces(*wall, incident, block->touch_gap);
  touch.live &= facing;
  lane_mask cornered = facing & (juts_within(edge, FGC_START_JUTS, wall->end, reach) |
                                 juts_within(edge, FGC_END_JUTS, wall->start, reach));
  if (lanes_any(cornered)) {
    lanes lowest =
        lanes_min(vector_dot(wall->normal, incident.start), vector_dot(wall->normal, incident.end));
    lanes wall_gap = lowest - vector_dot(wall->normal, wall->start);
    cornered &= wall_gap <= block->touch_gap;
    touch_corner(block, hull, edge, &wall_gap, &cornered, &touch);
  }
  touch.normal = vector_rotate(touch.normal, hull->heading);
  return fgc_clean_touch(touch);
}

// In lanes whose contacts are all in use, a deeper touch replaces the shallowest.
FGC_OUT_OF_LINE void replace_shallowest(fgc_contact *contacts, const fgc_touch *touch) {
  lanes shallowest = contacts[0].touch.gaps[0];
  for (int i = 1; i < FGC_MOST_WALL_CONTACTS; i++) {
    shallowest = lanes_max(shallowest, contacts[i].touch.gaps[0]);
  }
  lane_mask pending = touch->live & (touch->gaps[0] < shallowest);
  for (int i = 0; i < FGC_MOST_WALL_CONTACTS; i++) {
    lane_mask here = pending & (contacts[i].touch.gaps[0] == shallowest);
    replace_touch(&contacts[i].touch, &here, touch);
    pending &= ~here;
  }
}

// Each lane fills the hull's contacts in order, so lanes on different edges share one solve.
FGC_OUT_OF_LINE void keep_touch(fgc_pack *pack, fgc_lane_body *hull, int first_contact,
                                fgc_touch *touch) {
  fgc_enrol(pack, hull);
  hull->touched_wall |= touch->live;
  hull->contact_count -= touch->live;
  for (int i = first_contact; i < pack->contact_count; i++) {
    fgc_touch *kept = &pack->contacts[i].touch;
    lane_mask vacant = touch->live & ~kept->live;
    replace_touch(kept, &vacant, touch);
    touch->live &= ~vacant;
    if (!lanes_any(touch->live)) {
      return;
    }
  }
  if (pack->contact_count - first_contact < FGC_MOST_WALL_CONTACTS) {
    fgc_new_contact(pack, FGC_HULL_ON_WALL, hull, NULL)->touch = fgc_clean_touch(*touch);
  } else {
    replace_shallowest(&pack->contacts[first_contact], touch);
  }
}

// After a very fast impact, a thin hull can lie so far across a wall that no pair of faces
// describes it. It is then pushed straight out from the nearest wall, at its deepest vertex.
FGC_OUT_OF_LINE void touch_deeply(fgc_pack *pack, fgc_lane_body *hull, int first_contact,
                                  const fgc_nearest_wall *nearest, float core_radius) {
  lane_mask lost =
      nearest->within_reach & (nearest->distance < core_radius) & (nearest->distance > 0);
  if (pack->contact_count > first_contact) {
    lost &= ~pack->contacts[first_contact].touch.live;
  }
  if (!lanes_any(lost)) {
    return;
  }
  lane_vector normal = vector_scale(nearest->offset, 1 / nearest->distance);
  lane_vector local_normal = vector_unrotate(normal, hull->heading);
  fgc_touch touch = {
      .live = lost, .normal = normal, .gaps[1] = lanes_of(1), .depth = lanes_of(-core_radius)};
  for (int i = 0; i < hull->solid->face_count; i++) {
    lane_vector vertex = vector_of(hull->solid->faces[i].start);
    lanes depth = vector_dot(vertex, local_normal);
    touch.arms[0] =
        lanes_select(depth < touch.depth, vector_cross(vertex, local_normal), touch.arms[0]);
    touch.depth = lanes_min(touch.depth, depth);
  }
  touch.gaps[0] = nearest->distance + touch.depth;
  touch = fgc_clean_touch(touch);
  keep_touch(pack, hull, first_contact, &touch);
}

FGC_STAGE void fgc_touch_hull_and_walls(const fgc_block *block, fgc_pack *pack, fgc_lane_body *hull,
                                        const fgc_nearest_wall *nearest) {
  const lane_mask *within_reach = &nearest->within_reach;
  const fgc_edge_list *list = hull->nearby_edges;
  lanes strayed = vector_distance_squared(hull->motion->position, list->anchor);
  FOR_EACH_LANE(lane, *within_reach & ~(strayed < list->radius_squared)) {
    list_edges(block, hull, lane);
  }
  lanes reach = lanes_of(hull->solid->radius) + block->touch_gap;
  int first_contact = pack->contact_count;
  for (int i = 0; lanes_any(*within_reach & (list->count > i)); i++) {
    lane_edge edge = gather_edge(&block->scene->walls, hull, list->byte_offsets[i]);
    lane_mask facing = *within_reach & (list->count > i) & faces_within(&edge.face, reach);
    if (lanes_any(facing)) {
      fgc_touch touch = touch_edge(block, hull, &edge, facing, reach);
      if (lanes_any(touch.live)) {
        keep_touch(pack, hull, first_contact, &touch);
      }
    }
  }
  float core_radius = fgc_max(hull->solid->core_radius - FGC_SLOP, 2 * block->model->centre_skin);
  if (lanes_any(*within_reach & (nearest->distance < core_radius))) {
    touch_deeply(pack, hull, first_contact, nearest, core_radius);
  }
}
