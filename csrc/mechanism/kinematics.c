#include "mechanism/kinematics.h"

#include "base/lane_maths.h"
#include "physics/frame.h"

FGC_INLINE void place_base(fgc_lane_link *link, const fgc_motion *motion) {
  link->angle = lanes_wrap_angle(motion->angle);
  link->heading = lanes_direction(link->angle);
  link->origin = motion->position;
  link->velocity = (fgc_spatial){motion->spin, motion->velocity};
}

FGC_INLINE void place_link(const fgc_link *shape, fgc_lane_link *link,
                           const fgc_lane_link *parent) {
  lanes moved = link->q - shape->reference;
  lane_vector offset = fgc_arm_of(parent, shape->offset);
  fgc_spatial velocity = parent->velocity;
  if (shape->kind == FGC_LINK_HINGE) {
    link->angle = parent->angle + moved * shape->sense;
    link->heading = lanes_direction(link->angle);
    velocity.linear = fgc_velocity_at(velocity, offset);
    velocity.angular += link->v * shape->sense;
  } else {
    lane_vector axis = fgc_arm_of(parent, shape->axis);
    link->axis = axis;
    link->angle = parent->angle;
    link->heading = parent->heading;
    offset = vector_advance(offset, axis, moved);
    velocity.linear = vector_advance(fgc_velocity_at(velocity, offset), axis, link->v);
  }
  link->offset = offset;
  link->origin = vector_add(parent->origin, offset);
  link->velocity = velocity;
}

// The same for a link on the world, which neither turns nor moves.
FGC_INLINE void place_root(const fgc_link *shape, fgc_lane_link *link) {
  lanes moved = link->q - shape->reference;
  lane_vector offset = vector_of(shape->offset);
  if (shape->kind == FGC_LINK_HINGE) {
    link->angle = moved * shape->sense;
    link->heading = lanes_direction(link->angle);
    link->velocity = (fgc_spatial){.angular = link->v * shape->sense};
  } else {
    link->axis = vector_of(shape->axis);
    link->heading = vector_of((fgc_point){1, 0});
    offset = vector_advance(offset, link->axis, moved);
    link->velocity = (fgc_spatial){.linear = vector_scale(link->axis, link->v)};
  }
  link->origin = offset;
}

FGC_STAGE void fgc_place_links(fgc_rig *rig) {
  const fgc_link *shapes = rig->mechanism->links;
  fgc_lane_link *links = rig->links;
  int base_count = rig->mechanism->base_count;
  for (int i = 1; i < base_count; i++) {
    place_base(&links[i], &rig->pack->motions[shapes[i].body]);
  }
  for (int i = base_count, end = rig->mechanism->link_count; i < end; i++) {
    if (shapes[i].parent == 0) {
      place_root(&shapes[i], &links[i]);
    } else {
      place_link(&shapes[i], &links[i], &links[shapes[i].parent]);
    }
  }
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
