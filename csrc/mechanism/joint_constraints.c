// The constraints of one joint, and those of the floor under one body.
#include "mechanism/constraints.h"

// One direction at a time, since two would not fit the processor's registers.
FGC_STAGE void fgc_trace_end(const fgc_rig *rig, fgc_lane_constraint *constraint,
                             const fgc_constraint_end *end, int directions) {
  const fgc_link *shapes = rig->mechanism->links;
  const fgc_lane_link *links = rig->links;
  const fgc_link_work *work = rig->work;
  int base_count = rig->mechanism->base_count;
  int first_term = constraint->term_count;
  for (int direction = 0; direction < directions; direction++) {
    fgc_spatial impulse = end->impulses[direction];
    lanes *weight = &constraint->weights[first_term * directions + direction];
    int *term_link = &constraint->links[first_term];
    for (int i = end->link; i >= base_count; i = shapes[i].parent) {
      lanes share = fgc_along_joint(&shapes[i], &links[i], impulse) * work[i].scale;
      impulse = fgc_pass_inwards(&links[i], &work[i], impulse, share);
      *weight = share;
      weight += directions;
      *term_link++ = i;
    }
    constraint->term_count = (int)(term_link - constraint->links);
  }
}

bool fgc_add_bounded(fgc_rig *rig, fgc_lane_constraint *constraint, const fgc_constraint_end *end,
                     const fgc_demand *demand) {
  fgc_trace_end(rig, constraint, end, 1);
  constraint->lacks[0] = demand->lack;
  constraint->low = demand->low;
  constraint->high = demand->high;
  constraint->softness = demand->softness;
  lanes response = fgc_response(constraint, 1, 0, 0) + demand->softness;
  return fgc_keep_constraint(rig, constraint, demand->live, response, 1);
}

// An impulse on the coordinate itself is all the joint's own, and the parent feels its reaction.
static void constrain_joint(fgc_rig *rig, int link, const fgc_demand *demand) {
  fgc_lane_constraint *constraint = fgc_begin_constraint(rig, FGC_BOUNDED);
  const fgc_link_work *work = &rig->work[link];
  constraint->links[0] = link;
  constraint->weights[0] = work->scale;
  constraint->term_count = 1;
  fgc_constraint_end end;
  end.link = rig->mechanism->links[link].parent;
  end.impulses[0] = fgc_pass_inwards(&rig->links[link], work, (fgc_spatial){0}, work->scale);
  fgc_add_bounded(rig, constraint, &end, demand);
}

// Asks for a change of speed, with no more than a force.
FGC_INLINE fgc_demand within_force(const fgc_rig *rig, lane_mask live, lanes lack, float force) {
  lanes most = lanes_of(force * rig->step);
  return (fgc_demand){live, lack, -most, most, 0};
}

// The force is taken at the substep's end: p = h (g u - k (q + h v') - c v'). With r = c + h k,
// that is v' + p / (h r) = (g u - k q) / r: a wanted speed, and a softness.
static void pose_servo(fgc_rig *rig, const fgc_joint *joint) {
  const fgc_lane_link *link = &rig->links[joint->link];
  const fgc_motor *motor = &joint->motor;
  float resistance = motor->damping + rig->step * motor->stiffness;
  lanes force = rig->pack->inputs[joint->channel] * motor->gain - link->q * motor->stiffness;
  fgc_demand demand =
      within_force(rig, rig->pack->running, force / resistance - link->v, motor->limit);
  demand.softness = rig->rate / resistance;
  constrain_joint(rig, joint->link, &demand);
}

FGC_STAGE void fgc_pose_drives(fgc_rig *rig) {
  const fgc_joint *end = rig->mechanism->joints + rig->mechanism->joint_count;
  for (const fgc_joint *joint = rig->mechanism->joints; joint < end; joint++) {
    if (joint->limited_servo) {
      pose_servo(rig, joint);
    }
    if (joint->friction > 0) {
      fgc_demand demand =
          within_force(rig, rig->pack->running, -rig->links[joint->link].v, joint->friction);
      constrain_joint(rig, joint->link, &demand);
    }
  }
}

// One constraint serves whichever limit the joint is heading nearer to. A joint whose limits are
// within its reach of each other gets one for each.
FGC_INLINE void pose_limit(fgc_rig *rig, const fgc_joint *joint, lane_mask live,
                           lane_mask at_high) {
  const fgc_lane_link *link = &rig->links[joint->link];
  lanes gap = lanes_select(at_high, joint->high - link->q, link->q - joint->low);
  lanes opening = fgc_least_opening_speed(rig, gap);
  lanes unbounded = LITERAL(FGC_UNBOUNDED);
  fgc_demand demand = {live, lanes_select(at_high, -opening, opening) - link->v,
                       lanes_where(at_high, -unbounded), lanes_where(~at_high, unbounded), 0};
  constrain_joint(rig, joint->link, &demand);
}

FGC_STAGE void fgc_pose_limits(fgc_rig *rig) {
  const fgc_joint *end = rig->mechanism->joints + rig->mechanism->joint_count;
  float margin = FGC_LIMIT_SURPRISE * rig->step;
  for (const fgc_joint *joint = rig->mechanism->joints; joint < end; joint++) {
    if (!joint->limited) {
      continue;
    }
    const fgc_lane_link *link = &rig->links[joint->link];
    lanes next = link->q + link->v * rig->step;
    lane_mask near_low = rig->pack->running & (lanes_min(next, link->q) < joint->low + margin);
    lane_mask near_high = rig->pack->running & (lanes_max(next, link->q) > joint->high - margin);
    if (lanes_any(near_low | near_high)) {
      pose_limit(rig, joint, near_low | near_high, near_high);
      if (lanes_any(near_low & near_high)) {
        pose_limit(rig, joint, near_low & near_high, ints_of(0));
      }
    }
  }
}

static void pose_wheel(fgc_rig *rig, const fgc_wheel *wheel) {
  fgc_constraint_end end;
  end.link = rig->mechanism->mounts[wheel->body].link;
  const fgc_lane_link *link = &rig->links[end.link];
  end.impulses[0] =
      fgc_impulse_at(fgc_arm_of(link, wheel->axle), fgc_arm_of(link, wheel->position));
  fgc_demand demand = within_force(rig, rig->pack->bodies[wheel->body].present,
                                   -spatial_dot(end.impulses[0], link->velocity), wheel->grip);
  fgc_add_bounded(rig, fgc_begin_constraint(rig, FGC_BOUNDED), &end, &demand);
}

// The two forces, and the torque over the skid's arm, share one limit. So a body that spins fast
// slides easily, as real ones do.
static void pose_skid(fgc_rig *rig, const fgc_skid *skid) {
  const fgc_mount *mount = &rig->mechanism->mounts[skid->body];
  const fgc_lane_link *link = &rig->links[mount->link];
  lane_vector centre = fgc_arm_of(link, mount->centre);
  fgc_constraint_end end = {mount->link,
                            {fgc_impulse_at(vector_of((fgc_point){1, 0}), centre),
                             fgc_impulse_at(vector_of((fgc_point){0, 1}), centre),
                             {.angular = lanes_of(skid->arm)}}};
  fgc_lane_constraint *constraint = fgc_begin_constraint(rig, FGC_DISC);
  fgc_trace_end(rig, constraint, &end, 3);
  // No mixture of the directions responds more than the largest of these sums.
  lanes response = {0};
  for (int i = 0; i < 3; i++) {
    lanes sum = {0};
    for (int j = 0; j < 3; j++) {
      sum += lanes_abs(fgc_response(constraint, 3, i, j));
    }
    response = lanes_max(response, sum);
    constraint->lacks[i] = -spatial_dot(end.impulses[i], link->velocity);
  }
  constraint->high = lanes_of(skid->force * rig->step);
  fgc_keep_constraint(rig, constraint, rig->pack->bodies[skid->body].present, response, 3);
}

FGC_STAGE void fgc_pose_floor(fgc_rig *rig) {
  for (int i = 0; i < rig->mechanism->skid_count; i++) {
    pose_skid(rig, &rig->mechanism->skids[i]);
  }
  for (int i = 0; i < rig->mechanism->wheel_count; i++) {
    pose_wheel(rig, &rig->mechanism->wheels[i]);
  }
}
