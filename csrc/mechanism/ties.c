// Tethers, ropes and pins, as constraints.
#include "mechanism/constraints.h"

// A tether may pull this much more than its break force, so that the excess can be seen.
static const float breaking_excess = 1.001F;

// A point of a body, or of the world.
typedef struct {
  int link;
  lane_vector arm, point;
} anchor;

static anchor anchor_on(const fgc_rig *rig, int body, fgc_point local) {
  if (body == FGC_TETHER_WORLD) {
    return (anchor){0, vector_of(local), vector_of(local)};
  }
  const fgc_mount *mount = &rig->mechanism->mounts[body];
  const fgc_lane_link *link = &rig->links[mount->link];
  lane_vector turned = vector_rotate(vector_of(local), vector_of(mount->heading));
  lane_vector arm = vector_rotate(vector_add(vector_of(mount->position), turned), link->heading);
  return (anchor){mount->link, arm, vector_add(link->origin, arm)};
}

// One tether, in the lanes where it has one target.
typedef struct {
  int index, target;
  lane_mask live;
  anchor a, b;
} strand;

// Returns the speed that a tether wants for its shortening, and sets the rest of its demand.
//
// A spring's force is taken at the substep's end, which is stable at any stiffness k and damping c:
// with v' the speed of shortening, p = h (k (x - h v') - c v'). With r = c + h k, that is
// v' + p / (h r) = k x / r.
static lanes wanted_speed(const fgc_rig *rig, int index, lanes stretch, fgc_demand *demand) {
  const fgc_tether *tether = &rig->block->scene->tethers[index];
  const fgc_tie *tie = &rig->mechanism->ties[index];
  bool only_pulls = tie->rope && !tie->pin;
  demand->high = lanes_of(tether->break_force * rig->step * breaking_excess + __FLT_MIN__);
  demand->low = only_pulls ? lanes_of(0) : -demand->high;
  if (tie->rigid) {
    return only_pulls ? fgc_least_opening_speed(rig, -stretch) : fgc_recovery_speed(rig, stretch);
  }
  float resistance = fgc_max(tether->damping + rig->step * tether->stiffness, 1e-12F);
  demand->softness = rig->rate / resistance;
  return stretch * (tether->stiffness / resistance);
}

// `direction` is that of the pull on the source.
static void hold(fgc_rig *rig, const strand *held, lane_vector direction, lanes stretch) {
  direction = vector_where(held->live, direction);
  fgc_constraint_end ends[2] = {
      {held->a.link, {fgc_impulse_at(direction, held->a.arm)}},
      {held->b.link, {fgc_impulse_at(vector_negate(direction), held->b.arm)}}};
  lanes speed = spatial_dot(ends[0].impulses[0], rig->links[held->a.link].velocity) +
                spatial_dot(ends[1].impulses[0], rig->links[held->b.link].velocity);
  const fgc_tie *tie = &rig->mechanism->ties[held->index];
  fgc_demand demand = {.live = held->live};
  demand.lack = wanted_speed(rig, held->index, stretch, &demand) - speed;
  if (tie->rope && !tie->pin) {
    demand.live &= stretch - speed * rig->step > (tie->rigid ? -rig->contact_margin : 0);
  }
  if (!lanes_any(demand.live)) {
    return;
  }
  fgc_lane_constraint *constraint = fgc_begin_constraint(rig, FGC_BOUNDED);
  fgc_join_ends(rig, constraint, ends, 1);
  if (fgc_add_bounded(rig, constraint, ends, &demand)) {
    rig->ties[rig->tie_count++] =
        (fgc_lane_tie){held->index, held->target, constraint, held->a.point, direction};
  }
}

static void pose_strand(fgc_rig *rig, int index, int target, const lane_mask *live) {
  const fgc_scene *scene = rig->block->scene;
  const fgc_tie *tie = &rig->mechanism->ties[index];
  strand held = {index, target, *live, anchor_on(rig, scene->tethers[index].source, tie->anchor_a),
                 anchor_on(rig, target, tie->anchor_b)};
  if (target != FGC_TETHER_WORLD) {
    held.live &= rig->pack->bodies[target].present;
  }
  lane_vector span = vector_subtract(held.b.point, held.a.point);
  if (tie->pin) {
    hold(rig, &held, vector_of((fgc_point){1, 0}), span.x);
    hold(rig, &held, vector_of((fgc_point){0, 1}), span.y);
    return;
  }
  lanes length = vector_length(span);
  held.live &= length > FGC_NEGLIGIBLE_LENGTH;
  hold(rig, &held, vector_scale(span, 1 / length),
       length - *fgc_tether_length(scene, rig->pack, index));
}

FGC_STAGE void fgc_pose_tethers(fgc_rig *rig) {
  const fgc_scene *scene = rig->block->scene;
  for (int i = 0; i < scene->tether_count; i++) {
    const lane_ints *targets = fgc_tether_target(scene, rig->pack, i);
    lane_mask pending = rig->pack->bodies[scene->tethers[i].source].present & (*targets != -1);
    while (lanes_any(pending)) {
      lane_mask live;
      int target = fgc_next_target(targets, &pending, &live);
      pose_strand(rig, i, target, &live);
    }
  }
}

void fgc_break_tethers(fgc_rig *rig) {
  const fgc_scene *scene = rig->block->scene;
  for (const fgc_lane_tie *tie = rig->ties; tie < rig->ties + rig->tie_count; tie++) {
    const fgc_tether *tether = &scene->tethers[tie->tether];
    lane_mask broken = lanes_abs(tie->constraint->impulses[0]) > tether->break_force * rig->step;
    if (!tether->cable && lanes_any(broken)) {
      *fgc_tether_target(scene, rig->pack, tie->tether) |= broken; // -1, which is detached
      rig->pack->tether_broke = true;
    }
  }
}
