#include "physics/forces.h"

#include "physics/scripts.h"

FGC_STAGE void fgc_apply_gravity_and_drag(fgc_block *block) {
  const fgc_scene *scene = block->scene;
  bool has_gravity = block->model->has_gravity;
  FOR_EACH_BODY(body, block) {
    if (!body->any_moving) {
      continue;
    }
    fgc_motion *motion = body->motion;
    lane_vector velocity = motion->velocity;
    if (has_gravity && !body->solid->scripted) {
      velocity = vector_advance(velocity, fgc_gravity_at(scene, motion->position), body->step);
    }
    motion->velocity = vector_scale(velocity, lanes_of(body->solid->speed_kept));
    motion->spin *= body->solid->spin_kept;
  }
}

void fgc_prepare_action(const fgc_scene *scene, fgc_pack *pack) {
  for (int i = 0; i < scene->action_size; i++) {
    lanes low = lanes_of(scene->action_low[i]);
    pack->action[i] = lanes_clamp(pack->action[i], low, lanes_of(scene->action_high[i]));
    pack->inputs[i] = pack->action[i];
  }
  for (int i = 0; scene->has_formulas && i < scene->action_size; i++) {
    pack->words[scene->layout.action + i] = (lane_ints)pack->action[i];
  }
  for (int i = 0; i < scene->vehicle_count; i++) {
    const fgc_vehicle *vehicle = &scene->vehicles[i];
    if (vehicle->actuator->prepare) {
      vehicle->actuator->prepare(vehicle->parameters, &pack->inputs[vehicle->first_channel]);
    }
  }
}

void fgc_drive_vehicles(fgc_block *block) {
  const fgc_scene *scene = block->scene;
  const fgc_drive *drives = block->drives;
  for (int i = 0; i < scene->vehicle_count; i++) {
    const fgc_vehicle *vehicle = &scene->vehicles[i];
    vehicle->actuator->drive(vehicle->parameters, drives, block->pack_count);
    drives += block->pack_capacity;
  }
  if (scene->has_formulas) {
    fgc_push_by_formulas(block);
  }
}
