// The cost model. Its figures are nanoseconds on one WebAssembly thread of a 2 GHz core, fitted on
// the high side to rollouts of real searches.
#include "scene/mechanism/mechanism.h"
#include "scene/problem/formulas.h"
#include "scene/traits/traits.h"

// For a frame.
static const struct {
  double world, pickup, instruction, posed_body;
} FRAME = {.world = 70, .pickup = 2, .instruction = 0.5, .posed_body = 5};

// For four substeps of free bodies.
static const struct {
  double vehicle, circle, hull, grounded, tether, pair;
} FREE = {
    .vehicle = 10, // beside its shape
    .circle = 90,
    .hull = 220,
    .grounded = 200, // under gravity a loose body lies on a wall, and keeps the solver busy
    .tether = 60,
    .pair = 0.6,
};

// For one substep of a mechanism.
static const struct {
  double link, limit, piece, grounded, pair, tether, grip, thorough_factor;
} JOINTED = {
    .link = 12,
    .limit = 10,
    .piece = 20,
    .grounded = 40,
    .pair = 10,
    .tether = 80,
    .grip = 60,             // of a wheel, or a body that rubs on the floor
    .thorough_factor = 1.5, // on all but the links
};

// For one reading of a sensor.
static const struct {
  double reading, ray_at_walls, ray_at_body, sample;
} SENSING = {.reading = 30, .ray_at_walls = 170, .ray_at_body = 10, .sample = 60};

static double free_bodies_cost(const fgc_scene *scene) {
  int bodies = scene->body_count;
  double cost = FREE.tether * scene->tether_count + FREE.pair * bodies * (bodies - 1) / 2;
  for (const fgc_body *body = scene->bodies; body < scene->bodies + bodies; body++) {
    cost += body->vertex_count > 0 ? FREE.hull : FREE.circle;
    cost += body->controlled ? FREE.vehicle : 0;
    cost += scene->downward_gravity > 0 && !body->controlled && !body->hook ? FREE.grounded : 0;
  }
  return cost * scene->substeps / 4;
}

static double mechanism_cost(const fgc_scene *scene) {
  const fgc_mechanism *mechanism = scene->mechanism;
  double solving = JOINTED.pair * mechanism->pair_count + JOINTED.tether * scene->tether_count +
                   JOINTED.grip * (mechanism->wheel_count + mechanism->skid_count);
  double piece = JOINTED.piece + (scene->downward_gravity > 0 ? JOINTED.grounded : 0);
  for (int i = 0; i < mechanism->piece_count; i++) {
    solving += mechanism->pieces[i].touches_walls ? piece : 0;
  }
  for (int i = 0; i < mechanism->joint_count; i++) {
    const fgc_joint *joint = &mechanism->joints[i];
    solving += JOINTED.limit * (joint->limited + (joint->friction > 0));
  }
  double substep = JOINTED.link * (mechanism->link_count - mechanism->base_count) +
                   solving * (mechanism->thorough ? JOINTED.thorough_factor : 1);
  return substep * scene->substeps + FRAME.posed_body * scene->body_count;
}

static double senses_cost(const fgc_scene *scene, fgc_program program) {
  double cost = 0;
  for (int i = 0; i < program.count; i++) {
    const fgc_instruction *step = &program.instructions[i];
    if (step->operation != FGC_OP_SENSE) {
      continue;
    }
    cost += SENSING.reading;
    if (fgc_sense_asked(step->detail) == FGC_SENSE_RAY) {
      const fgc_sensor *sensor = &scene->formulas->sensors.list[step->detail >> FGC_SENSE_SHIFT];
      cost += SENSING.ray_at_walls * sensor->sees_walls +
              SENSING.ray_at_body * sensor->sees_bodies * scene->body_count;
    }
  }
  return cost;
}

static double sensors_cost(const fgc_scene *scene) {
  const fgc_formulas *formulas = scene->formulas;
  return senses_cost(scene, formulas->planned_frame) +
         senses_cost(scene, formulas->pushes) * scene->substeps +
         senses_cost(scene, formulas->sensors.sample_program) +
         SENSING.sample * formulas->sensors.sample_count;
}

double fgc_frame_cost(const fgc_scene *scene) {
  const fgc_formulas *formulas = scene->formulas;
  int instructions = formulas->planned_frame.count + formulas->paths.count +
                     formulas->pushes.count * scene->substeps;
  double moving = scene->mechanism ? mechanism_cost(scene) : free_bodies_cost(scene);
  double collecting = FRAME.pickup * scene->pickup_count * (scene->vehicle_count + 3) / 4;
  return FRAME.world + moving + collecting + FRAME.instruction * instructions + sensors_cost(scene);
}
