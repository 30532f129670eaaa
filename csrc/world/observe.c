// The observation vector, which is a world's state scaled to about one, and a policy's inputs.
#include "base/lane_maths.h"
#include "task/storage.h"
#include "world/inputs.h"
#include "world/problem/problem.h"

static const float typical_speed = 20; // m/s
static const float typical_spin = 10;  // rad/s

// Each of these appends to `values` and returns the new end. `scale` is 1 over the arena's longer
// side.

static lanes *observe_bodies(const fgc_scene *scene, const fgc_pack *pack, float scale,
                             lanes *values) {
  for (const fgc_motion *body = pack->motions; body < pack->motions + scene->body_count; body++) {
    lane_vector heading = lanes_direction(body->angle);
    *values++ = body->position.x * scale;
    *values++ = body->position.y * scale;
    *values++ = body->velocity.x * (1 / typical_speed);
    *values++ = body->velocity.y * (1 / typical_speed);
    *values++ = heading.x;
    *values++ = heading.y;
    *values++ = body->spin * (1 / typical_spin);
  }
  return values;
}

static lanes *observe_gates_and_tethers(const fgc_scene *scene, const fgc_pack *pack, float scale,
                                        lanes *values) {
  for (int i = 0; i < scene->vehicle_count; i++) {
    *values++ = lanes_from_ints(pack->words[scene->layout.gates + i]);
  }
  for (int i = 0; i < scene->tether_count; i++) {
    *values++ = lanes_from_ints(*fgc_tether_target(scene, pack, i) + 1);
    *values++ = *fgc_tether_length(scene, pack, i) * scale;
  }
  return values;
}

static lane_vector offset_to_refinery(const fgc_scene *scene, lane_vector position) {
  lane_vector nearest = vector_subtract(vector_of(scene->refineries[0].position), position);
  for (int i = 1; i < scene->refinery_count; i++) {
    lane_vector offset = vector_subtract(vector_of(scene->refineries[i].position), position);
    nearest = vector_select(vector_length_squared(offset) < vector_length_squared(nearest), offset,
                            nearest);
  }
  return nearest;
}

static lanes *observe_storage(const fgc_scene *scene, const fgc_pack *pack, float scale,
                              lanes *values) {
  for (int i = 0; scene->storage_capacity > 0 && i < scene->vehicle_count; i++) {
    const fgc_storage *storage = fgc_storage_of(scene, pack, i);
    lane_vector offset = offset_to_refinery(scene, pack->motions[scene->vehicles[i].body].position);
    *values++ = storage->load / (float)scene->storage_capacity;
    *values++ = lanes_from_ints(storage->returning);
    *values++ = offset.x * scale;
    *values++ = offset.y * scale;
  }
  return values;
}

// A joint with limits runs from -1 to 1 between them, as does a hinge over one turn.
static lanes observe_coordinate(const fgc_mechanism *mechanism, const fgc_joint *joint, lanes q,
                                float scale) {
  if (joint->limited && joint->low < joint->high) {
    return (q - (joint->low + joint->high) / 2) * (2 / (joint->high - joint->low));
  }
  bool turns = mechanism->links[joint->link].kind == FGC_LINK_HINGE;
  return turns ? lanes_wrap_angle(q) * (float)(1 / FGC_PI) : q * scale;
}

static lanes *observe_joints(const fgc_scene *scene, const fgc_pack *pack, float scale,
                             lanes *values) {
  for (int i = 0; i < fgc_joint_count_of(scene); i++) {
    const lanes *state = (const lanes *)&pack->words[scene->layout.joints + i * FGC_JOINT_WORDS];
    *values++ = observe_coordinate(scene->mechanism, &scene->mechanism->joints[i],
                                   state[FGC_JOINT_Q], scale);
    *values++ = state[FGC_JOINT_V] * (1 / typical_spin);
  }
  return values;
}

static void observe_extensions(const fgc_workspace *workspace, const fgc_pack *pack,
                               lanes *values) {
  const fgc_scene *scene = workspace->block.scene;
  for (int i = 0; i < scene->extension_count; i++) {
    const fgc_installed_extension *installed = &scene->extensions[i];
    if (installed->extension->observe) {
      fgc_world_view view = fgc_view_for(workspace, pack, installed);
      view.action = NULL;
      view.random = NULL;
      installed->extension->observe(installed->parameters, &view, values);
    }
    values += installed->observation_count;
  }
}

fgc_block *fgc_load_worlds(const fgc_engine *engine, int first) {
  fgc_block *block = &engine->workspaces[0].block;
  lane_ints worlds = {0};
  for (int lane = 0; lane < FGC_LANES; lane++) {
    worlds[lane] = fgc_min_int(first + lane, engine->worlds - 1);
  }
  lane_ints offsets = worlds * (engine->row_stride * (int)sizeof(uint32_t));
  fgc_use_packs(block, 1);
  fgc_load_rows(&block->packs[0], engine->rows, &offsets, engine->row_stride);
  fgc_load_parameters(engine, block, 0, &worlds);
  return block;
}

static const lanes *observe_state(const fgc_engine *engine, int first) {
  const fgc_scene *scene = engine->scene;
  fgc_workspace *workspace = &engine->workspaces[0];
  const fgc_pack *pack = fgc_load_worlds(engine, first)->packs;
  float scale = 1 / fgc_max(scene->size.x, scene->size.y);
  lanes *values = observe_bodies(scene, pack, scale, workspace->observations);
  values = observe_gates_and_tethers(scene, pack, scale, values);
  values = observe_storage(scene, pack, scale, values);
  values = observe_joints(scene, pack, scale, values);
  observe_extensions(workspace, pack, values);
  return workspace->observations;
}

// Looking never ends a world, so a value that is not finite reads as 0.
FGC_STAGE void fgc_fill_inputs(const fgc_workspace *workspace, lanes *inputs) {
  const fgc_block *block = &workspace->block;
  const fgc_sensors *sensors = &block->scene->formulas->sensors;
  fgc_run_formulas(block, sensors->input_program);
  for (int pack = 0; pack < block->pack_count; pack++) {
    for (int i = 0; i < sensors->input_count; i++) {
      const fgc_reading *input = &sensors->inputs[i];
      lanes value = block->machine.registers[input->node][pack] * input->scale;
      *inputs++ = lanes_where(lanes_finite(value), value) + 0.0F;
    }
  }
}

static const lanes *observe_inputs(const fgc_engine *engine, int first) {
  fgc_load_worlds(engine, first);
  fgc_fill_inputs(engine->workspaces, engine->workspaces[0].observations);
  return engine->workspaces[0].observations;
}

typedef const lanes *pack_observer(const fgc_engine *engine, int first);

static pack_observer *observer_of(const fgc_scene *scene) {
  return fgc_count_of(scene->formulas, FGC_PART_OBSERVE) > 0 ? observe_inputs : observe_state;
}

static void observe_all(const fgc_engine *engine, pack_observer *observe, int size,
                        float *observations) {
  for (int first = 0; first < engine->worlds; first += FGC_LANES) {
    const lanes *values = observe(engine, first);
    for (int lane = 0; lane < FGC_LANES && first + lane < engine->worlds; lane++) {
      for (int i = 0; i < size; i++) {
        *observations++ = values[i][lane];
      }
    }
  }
}

void fgc_observe(fgc_engine *engine, float *observations) {
  observe_all(engine, observer_of(engine->scene), fgc_observation_size(engine), observations);
}

void fgc_observe_state(fgc_engine *engine, float *observations) {
  observe_all(engine, observe_state, engine->scene->observation_size, observations);
}

int fgc_input_count(const fgc_engine *engine) {
  return fgc_input_count_of(engine->scene);
}

const char *fgc_input_name(const fgc_engine *engine, int input) {
  bool exists = input >= 0 && input < fgc_input_count(engine);
  return exists ? fgc_input_name_of(engine->scene, input) : NULL;
}

void fgc_read_inputs(fgc_engine *engine, float *inputs) {
  observe_all(engine, observe_inputs, fgc_input_count(engine), inputs);
}
