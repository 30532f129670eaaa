#include "physics/touches.h"

#include "physics/quick/contact_rows.h"

FGC_INLINE void note_contact(const fgc_contact *contact) {
  fgc_contact_kind kind = contact->kind;
  contact_motion arrival = free_motion(contact, kind);
  lanes closing = -separating_speed(contact, kind, &arrival, 0);
  if (has_two_points(kind)) {
    lanes second = -separating_speed(contact, kind, &arrival, 1);
    closing = lanes_max(closing, lanes_where(contact->touch.gaps[1] <= FGC_SLOP, second));
  }
  closing = lanes_where(contact->touch.live & lanes_finite(closing), closing);
  fgc_note_impact(contact->a, closing);
  if (has_second_body(kind)) {
    fgc_note_impact(contact->b, closing);
  }
}

FGC_STAGE void fgc_note_impacts(fgc_block *block) {
  FOR_EACH_PACK(pack, block) {
    FOR_EACH_CONTACT(contact, pack) {
      note_contact(contact);
    }
  }
}

// A sleeping body looks for no contacts, and still touches what it fell asleep on.
FGC_INLINE void keep_touches(const fgc_lane_body *body) {
  lane_mask asleep = body->present & ~body->moving;
  lane_ints renewed = ~asleep & (FGC_FLAG_TOUCHING_WALL | FGC_FLAG_TOUCHING_BODY);
  body->motion->flags = (body->motion->flags & ~renewed) |
                        (body->touched_wall & FGC_FLAG_TOUCHING_WALL) |
                        (body->touched_body & FGC_FLAG_TOUCHING_BODY);
}

// Vehicles' touches are kept in every scene, by the task.
FGC_STAGE void fgc_end_senses(fgc_block *block) {
  const fgc_scene *scene = block->scene;
  FOR_EACH_PACK(pack, block) {
    lanes *impacts = (lanes *)&pack->words[scene->layout.impacts];
    for (int i = 0; i < scene->body_count; i++) {
      const fgc_lane_body *body = &pack->bodies[i];
      impacts[i] = body->impact;
      if (!body->solid->controlled) {
        keep_touches(body);
      }
    }
  }
}
