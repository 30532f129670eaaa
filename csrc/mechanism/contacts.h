// Finding where pieces are about to meet each other and the walls, in the pack at hand.
#ifndef FGC_MECHANISM_CONTACTS_H
#define FGC_MECHANISM_CONTACTS_H

#include "mechanism/rig.h"

void fgc_meet_pieces(fgc_rig *rig);
void fgc_meet_walls(fgc_rig *rig);

// Poses a contact where the point could close its gap in this substep. `b` is NULL for a wall.
void fgc_add_contact(fgc_rig *rig, const fgc_piece *a, const fgc_piece *b,
                     const fgc_meeting_point *meeting);

// Lists afresh, in the given lanes, the edges within `reach` of a centre.
void fgc_list_nearby_edges(const fgc_walls *walls, fgc_nearby_edges *nearby, const lane_mask *stale,
                           const lane_vector *centre, const lanes *reach);

// Brings a piece's vertices and normals up to date. Most pieces are never near enough to need them.
FGC_INLINE void fgc_outline_piece(const fgc_rig *rig, fgc_lane_piece *placed) {
  if (placed->outlined) {
    return;
  }
  const fgc_piece *piece = placed->piece;
  const fgc_lane_link *link = &rig->links[piece->link];
  const fgc_point *vertices = rig->mechanism->vertices + piece->first_vertex;
  const fgc_point *normals = rig->mechanism->normals + piece->first_vertex;
  for (int i = 0, count = piece->vertex_count; i < count; i++) {
    placed->vertices[i] = vector_add(link->origin, fgc_arm_of(link, vertices[i]));
    placed->normals[i] = fgc_arm_of(link, normals[i]);
  }
  placed->outlined = true;
}

FGC_INLINE int fgc_side_count(const fgc_piece *piece) {
  return piece->vertex_count > 1 ? piece->vertex_count : 0;
}

// One side of a piece in each lane, with the score for which it was chosen.
typedef struct {
  lanes score;
  lane_vector start, end, normal;
} fgc_side;

// Until a side beats it: the first vertex, which is all that a circle has.
FGC_INLINE fgc_side fgc_no_side(const fgc_lane_piece *placed) {
  return (fgc_side){LITERAL(-__FLT_MAX__), placed->vertices[0], placed->vertices[0], {{0}, {0}}};
}

FGC_INLINE fgc_side fgc_select_side(lane_mask mask, fgc_side chosen, fgc_side otherwise) {
  return (fgc_side){lanes_select(mask, chosen.score, otherwise.score),
                    vector_select(mask, chosen.start, otherwise.start),
                    vector_select(mask, chosen.end, otherwise.end),
                    vector_select(mask, chosen.normal, otherwise.normal)};
}

// The given side of the piece where its score is higher, and `best` elsewhere.
FGC_INLINE fgc_side fgc_better_side(fgc_side best, const fgc_lane_piece *placed, int side,
                                    lanes score) {
  int next = side + 1 < placed->piece->vertex_count ? side + 1 : 0;
  fgc_side offered = {score, placed->vertices[side], placed->vertices[next], placed->normals[side]};
  return fgc_select_side(score > best.score, offered, best);
}

#endif
