#include "mechanism/kinematics.h"

#include "base/lane_maths.h"
#include "physics/frame.h"

// Most scripted bodies never turn.
FGC_INLINE void place_base(fgc_lane_link *link, const fgc_motion *motion) {
  lanes angle = lanes_wrap_angle(motion->angle);
  if (lanes_any(angle != link->angle)) {
    link->angle = angle;
    link->heading = lanes_direction(angle);
  }
  link->origin = vector_copy(motion->position);
  link->velocity = (fgc_spatial){motion->spin, vector_copy(motion->velocity)};
}

FGC_INLINE void turn_link(const fgc_link *shape, fgc_lane_link *link, const fgc_lane_link *parent) {
  if (shape->kind == FGC_LINK_HINGE) {
    link->angle = parent->angle + (link->q - shape->reference) * shape->sense;
    link->heading = lanes_direction(link->angle);
  } else {
    link->angle = parent->angle;
    link->heading = vector_copy(parent->heading);
  }
}

FGC_INLINE void carry_link(const fgc_link *shape, fgc_lane_link *link,
                           const fgc_lane_link *parent) {
  lane_vector offset = fgc_arm_of(parent, shape->offset);
  if (shape->kind == FGC_LINK_SLIDER) {
    link->axis = fgc_arm_of(parent, shape->axis);
    offset = vector_advance(offset, link->axis, link->q - shape->reference);
  }
  link->offset = offset;
  link->origin = vector_add(parent->origin, offset);
  fgc_spatial carried = {parent->velocity.angular, fgc_velocity_at(parent->velocity, offset)};
  link->velocity = carried;
  if (shape->kind == FGC_LINK_SLIDER) {
    link->velocity.linear = vector_advance(carried.linear, link->axis, link->v);
  } else {
    link->velocity.angular = carried.angular + link->v * shape->sense;
  }
}

// The same for a link on the world, which neither turns nor moves.
FGC_INLINE void carry_root(const fgc_link *shape, fgc_lane_link *link) {
  lane_vector offset = vector_of(shape->offset);
  if (shape->kind == FGC_LINK_HINGE) {
    link->velocity = (fgc_spatial){link->v * shape->sense, vector_of((fgc_point){0, 0})};
  } else {
    link->axis = vector_of(shape->axis);
    offset = vector_advance(offset, link->axis, link->q - shape->reference);
    link->velocity = (fgc_spatial){lanes_of(0), vector_scale(link->axis, link->v)};
  }
  link->origin = offset;
}

// The headings come first, in a loop of their own, where no series waits for another.
FGC_OUT_OF_LINE void place_moving_links(fgc_rig *rig) {
  const fgc_link *shapes = rig->mechanism->links;
  fgc_lane_link *links = rig->links;
  int first = rig->mechanism->base_count;
  int end = rig->mechanism->link_count;
  for (int i = first; i < end; i++) {
    turn_link(&shapes[i], &links[i], &links[shapes[i].parent]);
  }
  for (int i = first; i < end; i++) {
    if (shapes[i].parent == 0) {
      carry_root(&shapes[i], &links[i]);
    } else {
      carry_link(&shapes[i], &links[i], &links[shapes[i].parent]);
    }
  }
}

FGC_OUT_OF_LINE void place_bases(fgc_rig *rig) {
  for (int i = 1; i < rig->mechanism->base_count; i++) {
    place_base(&rig->links[i], &rig->pack->motions[rig->mechanism->links[i].body]);
  }
}

void fgc_place_links(fgc_rig *rig) {
  if (rig->mechanism->base_count > 1) {
    place_bases(rig);
  }
  place_moving_links(rig);
}

void fgc_follow_paths(fgc_rig *rig) {
  place_bases(rig);
  if (rig->has_riders) {
    place_moving_links(rig);
  }
}

bool fgc_links_match_row(const fgc_rig *rig) {
  const fgc_mechanism *mechanism = rig->mechanism;
  const lane_ints *words = rig->pack->words;
  lane_ints differences = {0};
  for (int i = mechanism->base_count; i < mechanism->link_count; i++) {
    differences |= (lane_ints)rig->links[i].q ^ words[mechanism->links[i].position_word];
    differences |= (lane_ints)rig->links[i].v ^ words[mechanism->links[i].speed_word];
  }
  return !lanes_any(differences != 0);
}

void fgc_load_links(fgc_rig *rig) {
  const fgc_mechanism *mechanism = rig->mechanism;
  const lanes *words = (const lanes *)rig->pack->words;
  for (int i = mechanism->base_count; i < mechanism->link_count; i++) {
    rig->links[i].q = words[mechanism->links[i].position_word];
    rig->links[i].v = words[mechanism->links[i].speed_word];
  }
  fgc_place_links(rig);
}

void fgc_move_links(fgc_rig *rig) {
  const fgc_link *shapes = rig->mechanism->links;
  const fgc_lane_body *bodies = rig->pack->bodies;
  fgc_lane_link *links = rig->links;
  for (int i = 1; i < rig->mechanism->base_count; i++) {
    fgc_motion *scripted = bodies[shapes[i].body].motion;
    scripted->position =
        vector_advance(scripted->position, scripted->velocity, lanes_of(rig->step));
    scripted->angle += scripted->spin * rig->step;
  }
  for (int i = rig->mechanism->base_count, end = rig->mechanism->link_count; i < end; i++) {
    lanes speed = fgc_drop_negligible(links[i].v);
    links[i].v = speed;
    links[i].q += speed * bodies[shapes[i].body].step;
  }
  fgc_place_links(rig);
}

// False for NaN too.
FGC_INLINE lane_mask is_sound(const fgc_lane_link *link) {
  return (lanes_abs(link->q) <= LITERAL(FGC_COORDINATE_LIMIT)) &
         (lanes_abs(link->v) <= LITERAL(FGC_SPIN_LIMIT));
}

// The row's words may have been shown to the forces since, so a body's place is kept apart.
static lanes starting_coordinate(const fgc_rig *rig, const fgc_link *shape) {
  const fgc_lane_body *body = &rig->pack->bodies[shape->body];
  const lanes *word = (const lanes *)&rig->pack->words[shape->position_word];
  if (word == &body->motion->position.x || word == &body->motion->position.y) {
    return word == &body->motion->position.x ? body->start_position.x : body->start_position.y;
  }
  return lanes_where(lanes_abs(*word) <= FGC_COORDINATE_LIMIT, *word);
}

FGC_OUT_OF_LINE void stop_runaway_worlds(fgc_rig *rig, const lane_mask *sound) {
  const fgc_mechanism *mechanism = rig->mechanism;
  for (int i = mechanism->base_count; i < mechanism->link_count; i++) {
    fgc_lane_link *link = &rig->links[i];
    fgc_kill(rig->pack, ~is_sound(link), FGC_DEATH_NUMERICAL, mechanism->links[i].body);
    link->q = lanes_select(*sound, link->q, starting_coordinate(rig, &mechanism->links[i]));
    link->v = lanes_where(*sound, link->v);
  }
  fgc_place_links(rig);
}

FGC_INLINE void store_coordinates(const fgc_rig *rig) {
  const fgc_mechanism *mechanism = rig->mechanism;
  lanes *words = (lanes *)rig->pack->words;
  for (int i = mechanism->base_count; i < mechanism->link_count; i++) {
    words[mechanism->links[i].position_word] = rig->links[i].q;
    words[mechanism->links[i].speed_word] = rig->links[i].v;
  }
}

FGC_INLINE void show_body(const fgc_lane_link *link, const fgc_mount *mount, fgc_point local,
                          fgc_motion *motion) {
  lane_vector arm = fgc_arm_of(link, local);
  motion->position = vector_add(link->origin, arm);
  motion->velocity = fgc_velocity_at(link->velocity, arm);
  motion->angle = lanes_wrap_angle(link->angle + mount->angle);
  motion->spin = link->velocity.angular;
}

FGC_STAGE void fgc_store_links(fgc_rig *rig) {
  const fgc_mechanism *mechanism = rig->mechanism;
  lane_mask sound = ints_of(-1);
  for (int i = mechanism->base_count; i < mechanism->link_count; i++) {
    sound &= is_sound(&rig->links[i]);
  }
  if (lanes_any(rig->pack->running & ~sound)) {
    stop_runaway_worlds(rig, &sound);
  }
  store_coordinates(rig);
  for (int body = 0; body < rig->block->scene->body_count; body++) {
    const fgc_mount *mount = &mechanism->mounts[body];
    if (!rig->block->scene->bodies[body].scripted) {
      show_body(&rig->links[mount->link], mount, mount->position, &rig->pack->motions[body]);
    }
  }
}

FGC_STAGE void fgc_show_centres(fgc_rig *rig) {
  if (rig->block->scene->has_formulas) {
    store_coordinates(rig); // for an actuator's formulas
  }
  for (int i = 0; i < rig->block->scene->body_count; i++) {
    const fgc_mount *mount = &rig->mechanism->mounts[i];
    const fgc_lane_link *link = &rig->links[mount->link];
    fgc_lane_body *body = &rig->pack->bodies[i];
    if (!body->solid->scripted) {
      show_body(link, mount, mount->centre, body->motion);
      body->heading = fgc_arm_of(link, mount->heading);
    }
    body->free_velocity = body->motion->velocity;
    body->free_spin = body->motion->spin;
  }
}
