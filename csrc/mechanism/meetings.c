// Places every piece, and has it meet the walls and the other pieces.
#include "mechanism/constraints.h"
#include "mechanism/contacts.h"

FGC_INLINE void place_piece(const fgc_rig *rig, fgc_lane_piece *placed) {
  const fgc_piece *piece = placed->piece;
  const fgc_lane_link *link = &rig->links[piece->link];
  lane_vector arm = fgc_arm_of(link, piece->centre);
  lane_vector velocity = fgc_velocity_at(link->velocity, arm);
  lanes speed = lanes_abs(velocity.x) + lanes_abs(velocity.y) +
                lanes_abs(link->velocity.angular) * piece->bound;
  placed->centre = vector_add(link->origin, arm);
  placed->travel = speed * rig->step + rig->contact_margin;
  placed->outlined = false;
}

FGC_STAGE void fgc_pose_contacts(fgc_rig *rig) {
  for (int i = 0, count = rig->mechanism->piece_count; i < count; i++) {
    place_piece(rig, &rig->pieces[i]);
  }
  rig->contact_count = ints_of(0);
  fgc_meet_walls(rig);
  fgc_meet_pieces(rig);
}

void fgc_watch_contacts(fgc_rig *rig, float gap, fgc_contact_watcher *watcher, void *context) {
  fgc_rig watching = *rig;
  watching.contact_margin = gap;
  watching.watcher = watcher;
  watching.watcher_context = context;
  fgc_pose_contacts(&watching);
}
