// The words at the end of a row that let every formula be read from the row alone.
#include "base/random.h"
#include "scene/problem/build.h"
#include "scene/sensors/build.h"

static bool has_formulas(const fgc_build *build) {
  const fgc_scene *scene = build->scene;
  bool found = fgc_present(fgc_member(build->compiler.root, "problem"));
  for (int i = 0; i < scene->body_count; i++) {
    found |= scene->bodies[i].scripted;
  }
  for (int i = 0; i < scene->vehicle_count; i++) {
    found |= scene->vehicles[i].actuator == &fgc_formula_actuator;
  }
  for (int i = 0; i < build->sensor_count; i++) {
    found |= fgc_remembers(&build->sensors[i]) || build->sensors[i].kind == FGC_SENSOR_CONTACT;
  }
  return found;
}

// Each sensor's shape counts, so that one's history is never read as another's.
static void add_samples(const fgc_build *build) {
  fgc_scene *scene = build->scene;
  for (int i = 0; i < build->sensor_count; i++) {
    const fgc_sensor *sensor = &build->sensors[i];
    if (fgc_remembers(sensor)) {
      scene->layout.words += fgc_measurement_count(scene, sensor) * (sensor->delay + 1);
      uint32_t shape[] = {sensor->body, sensor->kind, sensor->delay, scene->layout.words};
      scene->layout_hash =
          (uint32_t)fgc_hash_words(scene->layout_hash, shape, sizeof shape / sizeof *shape);
    }
  }
}

// The variables' names count, so that a row is never read with two of them exchanged.
static uint32_t extend_hash(const fgc_scene *scene, const fgc_value *variables) {
  uint64_t hash = fgc_hash_add(scene->layout_hash, (uint64_t)scene->layout.words);
  for (int i = 0; i < variables->count; i++) {
    hash = fgc_hash_text(hash, variables->members[i]->key);
  }
  return (uint32_t)fgc_mix(hash);
}

void fgc_extend_layout(fgc_build *build) {
  fgc_scene *scene = build->scene;
  fgc_layout *layout = &scene->layout;
  const fgc_value *variables = fgc_problem_part(build->compiler.root, "variables");
  bool has_goal = fgc_present(fgc_problem_part(build->compiler.root, "goal"));
  scene->has_formulas = has_formulas(build);
  layout->variables = layout->words;
  layout->goal = layout->variables + variables->count;
  layout->impacts = layout->goal + (has_goal ? FGC_GOAL_WORDS : 0);
  layout->action = layout->impacts + (scene->has_formulas ? scene->body_count : 0);
  layout->words = layout->action + (scene->has_formulas ? scene->action_size : 0);
  add_samples(build);
  if (scene->has_formulas) {
    scene->layout_hash = extend_hash(scene, variables);
  }
}
