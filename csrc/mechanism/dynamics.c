#include "mechanism/dynamics.h"

#include "mechanism/kinematics.h"

// kg or kg·m². Keeps D above zero where two joints of one body come into line.
static const float least_inertia = 1e-14F;

// Of the link's own bodies, whose centre of mass is at `centre` from its origin.
FGC_INLINE fgc_spatial_inertia own_inertia(const fgc_link *shape, lane_vector centre) {
  lanes mass = lanes_of(shape->mass);
  return (fgc_spatial_inertia){.angular = lanes_of(shape->inertia),
                               .mixed = vector_scale(vector_left(centre), mass),
                               .xx = mass,
                               .yy = mass};
}

// How a link's origin would accelerate if no coordinate's speed changed: towards the parent's
// origin as that turns, and sideways as it slides on a turning parent.
FGC_INLINE lane_vector coasting_acceleration(const fgc_link *shape, const fgc_lane_link *link,
                                             lanes parent_spin, lane_vector of_parent) {
  lane_vector result =
      vector_subtract(of_parent, vector_scale(link->offset, parent_spin * parent_spin));
  if (shape->kind == FGC_LINK_SLIDER) {
    result = vector_advance(result, vector_left(link->axis), (parent_spin + parent_spin) * link->v);
  }
  return result;
}

// The bases accelerate upwards, which weighs on every link as gravity would. A scripted one has by
// now been given its velocity for this substep.
FGC_INLINE void load_bases(fgc_rig *rig) {
  lane_vector upwards = vector_of((fgc_point){0, rig->block->scene->downward_gravity});
  rig->work[0].acceleration = upwards;
  for (int i = 1; i < rig->mechanism->base_count; i++) {
    const fgc_motion *motion = &rig->pack->motions[rig->mechanism->links[i].body];
    fgc_spatial velocity = {motion->spin, motion->velocity};
    rig->work[i].acceleration = upwards;
    rig->work[i].start_velocity = velocity;
    rig->work[i].change = spatial_subtract(velocity, rig->links[i].velocity);
  }
}

// Each link starts with its own inertia, and the impulse that would keep it from coasting.
FGC_INLINE void load_links(fgc_rig *rig) {
  const fgc_link *shapes = rig->mechanism->links;
  const fgc_lane_link *links = rig->links;
  fgc_link_work *work = rig->work;
  float step = rig->step;
  for (int i = rig->mechanism->base_count, end = rig->mechanism->link_count; i < end; i++) {
    const fgc_link *shape = &shapes[i];
    const fgc_lane_link *link = &links[i];
    lane_vector acceleration = work[shape->parent].acceleration;
    if (shape->parent > 0) {
      acceleration =
          coasting_acceleration(shape, link, links[shape->parent].velocity.angular, acceleration);
    }
    lane_vector centre = fgc_arm_of(link, shape->centre);
    lanes spin = link->velocity.angular;
    lane_vector lag = vector_subtract(vector_scale(centre, spin * spin), acceleration);
    work[i].acceleration = acceleration;
    work[i].inertia = own_inertia(shape, centre);
    work[i].impulse = fgc_impulse_at(vector_scale(lag, lanes_of(shape->mass * step)), centre);
  }
  for (int i = rig->mechanism->base_count;
       rig->mechanism->has_bounces && i < rig->mechanism->link_count; i++) {
    work[i].start_velocity = spatial_copy(links[i].velocity);
  }
}

// Adds the impulse that would change a lone body's velocity by so much.
FGC_INLINE void push_body(fgc_rig *rig, int body, fgc_spatial change) {
  const fgc_body *masses = &rig->block->scene->bodies[body];
  const fgc_mount *mount = &rig->mechanism->mounts[body];
  if (mount->link >= rig->mechanism->base_count) {
    fgc_spatial impulse = fgc_impulse_at(vector_scale(change.linear, lanes_of(masses->mass)),
                                         fgc_arm_of(&rig->links[mount->link], mount->centre));
    impulse.angular += change.angular * masses->inertia;
    rig->work[mount->link].impulse = spatial_add(rig->work[mount->link].impulse, impulse);
  }
}

// Drag, wells and actuators have acted on each body as if it were alone.
FGC_OUT_OF_LINE void add_body_forces(fgc_rig *rig) {
  for (int i = 0; i < rig->block->scene->body_count; i++) {
    const fgc_lane_body *body = &rig->pack->bodies[i];
    push_body(rig, i,
              (fgc_spatial){body->motion->spin - body->free_spin,
                            vector_subtract(body->motion->velocity, body->free_velocity)});
  }
}

// The spring's, the damper's and the motor's.
FGC_INLINE lanes joint_force(const fgc_link *shape, const fgc_lane_link *link,
                             const lanes *inputs) {
  const fgc_motor *drive = &shape->drive;
  lanes force = shape->preload - link->q * drive->stiffness - link->v * drive->damping;
  if (shape->channel >= 0) {
    lanes limit = lanes_of(drive->limit);
    force += lanes_clamp(inputs[shape->channel] * drive->gain, -limit, limit);
  }
  return force;
}

// Each of these sets the link's scale and coupling, and returns I - W Wᵀ.

// What is left of the spin's row is taken as a product: as a difference it would be all rounding.
FGC_INLINE fgc_spatial_inertia free_hinge(const fgc_link *shape, fgc_link_work *work, float added) {
  fgc_spatial_inertia inertia = work->inertia;
  lanes felt = lanes_max(inertia.angular + added, LITERAL(least_inertia));
  lanes scale = LITERAL(1) / lanes_sqrt(felt);
  lanes signed_scale = scale * shape->sense;
  lane_vector mixed = vector_scale(inertia.mixed, signed_scale);
  lanes kept = scale * scale * added;
  work->scale = scale;
  work->coupling = (fgc_spatial){inertia.angular * signed_scale, mixed};
  return (fgc_spatial_inertia){inertia.angular * kept, vector_scale(inertia.mixed, kept),
                               inertia.xx - mixed.x * mixed.x, inertia.xy - mixed.x * mixed.y,
                               inertia.yy - mixed.y * mixed.y};
}

FGC_INLINE lane_vector linear_momentum(const fgc_spatial_inertia *inertia, lane_vector velocity) {
  return (lane_vector){inertia->xx * velocity.x + inertia->xy * velocity.y,
                       inertia->xy * velocity.x + inertia->yy * velocity.y};
}

FGC_INLINE fgc_spatial_inertia free_slider(lane_vector axis, fgc_link_work *work, float added) {
  fgc_spatial_inertia inertia = work->inertia;
  fgc_spatial momentum = {vector_dot(inertia.mixed, axis), linear_momentum(&inertia, axis)};
  lanes felt = lanes_max(vector_dot(momentum.linear, axis) + added, LITERAL(least_inertia));
  work->scale = LITERAL(1) / lanes_sqrt(felt);
  work->coupling = spatial_scale(momentum, work->scale);
  lanes angular = work->coupling.angular;
  lane_vector linear = work->coupling.linear;
  return (fgc_spatial_inertia){inertia.angular - angular * angular,
                               vector_subtract(inertia.mixed, vector_scale(linear, angular)),
                               inertia.xx - linear.x * linear.x, inertia.xy - linear.x * linear.y,
                               inertia.yy - linear.y * linear.y};
}

// Adds an inertia whose origin is at `offset` from that of the sum.
FGC_INLINE void add_inertia(fgc_spatial_inertia *sum, fgc_spatial_inertia part,
                            lane_vector offset) {
  lane_vector swing = vector_left(offset);
  lane_vector mixed = vector_add(part.mixed, linear_momentum(&part, swing));
  sum->angular += part.angular + vector_dot(swing, vector_add(part.mixed, mixed));
  sum->mixed = vector_add(sum->mixed, mixed);
  sum->xx += part.xx;
  sum->xy += part.xy;
  sum->yy += part.yy;
}

// An impulse from outside takes no time, so then no spring, damper or motor takes part.
FGC_INLINE void sweep_inwards(fgc_rig *rig, bool takes_time) {
  const fgc_link *shapes = rig->mechanism->links;
  const lanes *inputs = rig->pack->inputs;
  fgc_link_work *works = rig->work;
  int base_count = rig->mechanism->base_count;
  for (int i = rig->mechanism->link_count - 1; i >= base_count; i--) {
    const fgc_link *shape = &shapes[i];
    const fgc_lane_link *link = &rig->links[i];
    fgc_link_work *work = &works[i];
    float added = takes_time ? shape->added_inertia : shape->armature;
    fgc_spatial_inertia passed = shape->kind == FGC_LINK_HINGE
                                     ? free_hinge(shape, work, added)
                                     : free_slider(link->axis, work, added);
    lanes taken = fgc_along_joint(shape, link, work->impulse);
    if (takes_time) {
      taken += joint_force(shape, link, inputs) * rig->step;
    }
    lanes share = taken * work->scale;
    rig->shares[i] = share;
    if (shape->parent >= base_count) {
      fgc_link_work *parent = &works[shape->parent];
      add_inertia(&parent->inertia, passed, link->offset);
      parent->impulse =
          spatial_add(parent->impulse, fgc_pass_inwards(link, work, work->impulse, share));
    }
  }
}

// Leaves every share and every base's change at zero, ready for the next impulses.
FGC_STAGE void fgc_spread_shares(fgc_rig *rig) {
  const fgc_link *shapes = rig->mechanism->links;
  fgc_lane_link *links = rig->links;
  fgc_link_work *work = rig->work;
  lanes *shares = rig->shares;
  int base_count = rig->mechanism->base_count;
  for (int i = base_count, end = rig->mechanism->link_count; i < end; i++) {
    fgc_lane_link *link = &links[i];
    fgc_spatial change = {0};
    lanes gained = shares[i];
    if (shapes[i].parent > 0) {
      change = work[shapes[i].parent].change;
      change.linear = fgc_velocity_at(change, link->offset);
      gained -= spatial_dot(work[i].coupling, change);
    }
    gained *= work[i].scale;
    if (shapes[i].kind == FGC_LINK_HINGE) {
      change.angular += gained * shapes[i].sense;
    } else {
      change.linear = vector_advance(change.linear, link->axis, gained);
    }
    work[i].change = change;
    link->v += gained;
    link->velocity = spatial_add(link->velocity, change);
    shares[i] = lanes_of(0);
  }
  for (int i = 1; i < base_count; i++) {
    links[i].velocity = spatial_add(links[i].velocity, work[i].change);
    work[i].change = (fgc_spatial){0};
  }
}

FGC_STAGE void fgc_accelerate_links(fgc_rig *rig) {
  load_bases(rig);
  load_links(rig);
  if (rig->mechanism->has_body_forces) {
    add_body_forces(rig);
  }
  sweep_inwards(rig, true);
  fgc_spread_shares(rig);
}

void fgc_absorb_pushes(fgc_rig *rig) {
  const fgc_mechanism *mechanism = rig->mechanism;
  for (int i = mechanism->base_count; i < mechanism->link_count; i++) {
    const fgc_link *shape = &mechanism->links[i];
    rig->work[i].inertia = own_inertia(shape, fgc_arm_of(&rig->links[i], shape->centre));
    rig->work[i].impulse = (fgc_spatial){0};
  }
  for (int i = 0; i < rig->block->scene->body_count; i++) {
    const fgc_motion *motion = &rig->pack->motions[i];
    fgc_spatial pushed = {motion->spin, motion->velocity};
    push_body(rig, i, spatial_subtract(pushed, fgc_carried_velocity(rig, i)));
  }
  sweep_inwards(rig, false);
  fgc_spread_shares(rig);
  fgc_place_links(rig);
}
