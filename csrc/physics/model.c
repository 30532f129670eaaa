#include "physics/model.h"

#include "physics/tolerances.h"

static fgc_face face_between(fgc_point start, fgc_point end) {
  fgc_point span = fgc_point_subtract(end, start);
  float length = fgc_max(fgc_point_length(span), FGC_NEGLIGIBLE_LENGTH);
  fgc_point normal = {span.y / length, -span.x / length};
  return (fgc_face){start, end, normal, fgc_point_dot(normal, start), length};
}

static fgc_solid solid_of(const fgc_body *body, double substep, fgc_face *faces) {
  float core_radius = body->radius;
  for (int i = 0; i < body->vertex_count; i++) {
    faces[i] = face_between(body->vertices[i], body->vertices[(i + 1) % body->vertex_count]);
    core_radius = fgc_min(core_radius, faces[i].offset);
  }
  float yields = body->scripted ? 0 : 1;
  return (fgc_solid){
      .radius = body->radius,
      .core_radius = core_radius,
      .inverse_mass = yields / body->mass,
      .inverse_inertia = yields / body->inertia,
      .speed_kept = (float)fgc_exp(-yields * body->drag * substep),
      .spin_kept = (float)fgc_exp(-yields * body->angular_drag * substep),
      .restitution = body->restitution,
      .friction = body->friction,
      .faces = faces,
      .face_count = body->vertex_count,
      .controlled = body->controlled,
      .cargo = body->cargo,
      .scripted = body->scripted,
      .meets_bodies = body->solid,
      .meets_walls = fgc_meets_walls(body),
      .can_sleep = !body->controlled && !body->hook && !body->scripted,
      .oriented = body->controlled || body->vertex_count > 0,
  };
}

fgc_model *fgc_model_create(fgc_arena *arena, const fgc_scene *scene) {
  int face_count = 0;
  for (int i = 0; i < scene->body_count; i++) {
    face_count += scene->bodies[i].vertex_count;
  }
  fgc_model *model = FGC_TAKE(arena, fgc_model, 1);
  fgc_solid *solids = FGC_TAKE(arena, fgc_solid, scene->body_count);
  fgc_face *faces = FGC_TAKE(arena, fgc_face, face_count);
  if (!model) {
    return NULL;
  }
  *model = (fgc_model){
      .scene = scene,
      .solids = solids,
      .physics = FGC_PHYSICS_VERSION,
      .has_gravity = scene->downward_gravity != 0 || scene->well_count > 0,
      .substep_rate = 1 / scene->substep_seconds,
      .centre_skin = fgc_max(FGC_CENTRE_SKIN, 2 * scene->walls.rounding),
      .settled_speed = FGC_SETTLED_ACCELERATION * scene->substep_seconds,
      .resting_speed = FGC_RESTING_ACCELERATION * scene->frame_seconds,
  };
  for (int i = 0; i < scene->body_count; i++) {
    solids[i] = solid_of(&scene->bodies[i], scene->substep_seconds, faces);
    solids[i].can_sleep &= !scene->mechanism;
    faces += solids[i].face_count;
  }
  return model;
}
