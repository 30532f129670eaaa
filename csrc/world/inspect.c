// What acts on a world now. It runs the kernel's own stages on a copy in the lanes.
#include "base/error.h"
#include "mechanism/constraints.h"
#include "mechanism/kinematics.h"
#include "mechanism/step.h"
#include "physics/collision/contacts.h"
#include "physics/forces.h"
#include "physics/frame.h"
#include "physics/rest.h"
#include "physics/tethers.h"
#include "world/problem/problem.h"
#include "world/rows/rows.h"

// m. Contacts this near are shown, so that one can be seen coming.
static const float nearby_gap = 0.25F;

typedef struct {
  float *lines;
  int capacity, count;
} line_list;

typedef struct {
  int kind, a, b;
  fgc_point point, vector;
  float magnitude;
} inspected;

static void add_line(line_list *list, inspected line) {
  const float columns[FGC_INSPECT_COLUMNS] = {(float)line.kind, (float)line.a, (float)line.b,
                                              line.point.x,     line.point.y,  line.vector.x,
                                              line.vector.y,    line.magnitude};
  for (int i = 0; list->count < list->capacity && i < FGC_INSPECT_COLUMNS; i++) {
    list->lines[list->count * FGC_INSPECT_COLUMNS + i] = columns[i] + 0.0F;
  }
  list->count++;
}

static void add_force(line_list *list, int kind, const fgc_lane_body *body, int other,
                      fgc_point force) {
  fgc_point centre = vector_lane(&body->motion->position, 0);
  add_line(list, (inspected){kind, body->index, other, centre, force, fgc_point_length(force)});
}

// Loads a world into the first lane, with every body awake.
static void load_world(fgc_engine *engine, int world, const float *action) {
  const fgc_scene *scene = engine->scene;
  fgc_block *block = fgc_load_alone(engine, world, fgc_engine_row(engine, world));
  fgc_pack *pack = &block->packs[0];
  pack->running = (lane_mask){-1};
  for (int i = 0; i < scene->action_size; i++) {
    pack->action[i] = lanes_of(action ? action[i] : scene->action_rest[i]);
  }
  fgc_prepare_action(scene, pack);
  fgc_begin_frame(block);
  FOR_EACH_BODY(body, block) {
    fgc_set_moving(scene, body, body->present);
    body->near_wall = true;
  }
}

// An actuator's force is read from the change of velocity that it makes, which is then undone.
static void list_forces(fgc_block *block, line_list *list) {
  const fgc_scene *scene = block->scene;
  FOR_EACH_BODY(body, block) {
    body->free_velocity = body->motion->velocity;
    body->free_spin = body->motion->spin;
  }
  fgc_drive_vehicles(block);
  FOR_EACH_BODY(body, block) {
    lane_vector driven = vector_subtract(body->motion->velocity, body->free_velocity);
    lane_vector acceleration = vector_advance(fgc_gravity_at(scene, body->motion->position), driven,
                                              lanes_of(block->model->substep_rate));
    body->motion->velocity = body->free_velocity;
    body->motion->spin = body->free_spin;
    if (body->present[0] && !body->solid->scripted) {
      fgc_point force =
          fgc_point_scale(vector_lane(&acceleration, 0), scene->bodies[body->index].mass);
      add_force(list, FGC_INSPECT_FORCE, body, -1, force);
    }
  }
}

// Lists made for stepping do not reach as far as an inspection looks.
static void forget_edge_lists(fgc_block *block) {
  FOR_EACH_BODY(body, block) {
    if (body->nearby_edges) {
      body->nearby_edges->radius_squared = lanes_of(0);
    }
  }
}

static void list_contacts(fgc_block *block, line_list *list) {
  const fgc_pack *pack = &block->packs[0];
  block->touch_gap = nearby_gap;
  forget_edge_lists(block);
  fgc_find_pair_contacts(block);
  fgc_find_wall_contacts(block);
  for (const fgc_contact *contact = pack->contacts; contact < pack->contacts + pack->contact_count;
       contact++) {
    const fgc_touch *touch = &contact->touch;
    bool from_hull = contact->a->solid->face_count > 0;
    lane_vector lever = {touch->depth, from_hull ? -touch->arms[0] : lanes_of(0)};
    lane_vector point =
        vector_add(contact->a->motion->position, vector_rotate(lever, touch->normal));
    add_line(list, (inspected){FGC_INSPECT_CONTACT, contact->a->index,
                               contact->b ? contact->b->index : -1, vector_lane(&point, 0),
                               vector_lane(&touch->normal, 0), touch->gaps[0][0]});
  }
  fgc_forget_contacts(block);
  block->touch_gap = FGC_SLOP;
}

static void list_tethers(const fgc_block *block, line_list *list) {
  const fgc_scene *scene = block->scene;
  const fgc_pack *pack = &block->packs[0];
  for (int i = 0; i < scene->tether_count; i++) {
    const fgc_lane_body *source = &pack->bodies[scene->tethers[i].source];
    int target = (*fgc_tether_target(scene, pack, i))[0];
    if (target >= 0 && source->present[0] && pack->bodies[target].present[0]) {
      fgc_pull pull = fgc_tether_pull(scene, pack, i, target);
      float tension = -pull.impulse[0] * block->model->substep_rate;
      add_force(list, FGC_INSPECT_TETHER, source, target,
                fgc_point_scale(vector_lane(&pull.direction, 0), tension));
    }
  }
}

static void list_meeting(void *list, int a, int b, const fgc_meeting_point *meeting) {
  add_line(list, (inspected){FGC_INSPECT_CONTACT, a, b, vector_lane(&meeting->point, 0),
                             vector_lane(&meeting->normal, 0), meeting->gap[0]});
}

// A tether's force depends on all the rest, so it takes a substep's solve.
static void list_mechanism(fgc_rig *rig, line_list *list) {
  fgc_take_pack(rig, 0);
  fgc_load_links(rig);
  fgc_show_centres(rig);
  list_forces(rig->block, list);
  fgc_watch_contacts(rig, nearby_gap, list_meeting, list);
  fgc_push_bodies(rig);
  fgc_drive_vehicles(rig->block);
  fgc_find_speeds(rig);
  for (const fgc_lane_tie *tie = rig->ties; tie < rig->ties + rig->tie_count; tie++) {
    fgc_point force = fgc_point_scale(vector_lane(&tie->direction, 0),
                                      tie->constraint->impulses[0][0] * rig->rate);
    add_line(list, (inspected){FGC_INSPECT_TETHER, rig->block->scene->tethers[tie->tether].source,
                               fgc_max_int(tie->target, -1), vector_lane(&tie->point, 0), force,
                               fgc_point_length(force)});
  }
}

int fgc_inspect(fgc_engine *engine, int world, const float *action, float *lines, int capacity) {
  if (!fgc_check_worlds(engine, world, 1)) {
    return -1;
  }
  for (int i = 0; action && i < engine->scene->action_size; i++) {
    if (!fgc_is_finite(action[i])) {
      fgc_fail("bad_action", "The action is not finite in channel %d", i);
      return -1;
    }
  }
  fgc_block *block = &engine->workspaces[0].block;
  line_list list = {.capacity = capacity};
  list.lines = lines;
  load_world(engine, world, action);
  if (engine->scene->mechanism) {
    list_mechanism(&engine->workspaces[0].rig, &list);
    return list.count;
  }
  list_forces(block, &list);
  list_contacts(block, &list);
  list_tethers(block, &list);
  return list.count;
}
