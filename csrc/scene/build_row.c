// Lays out a world's row, and writes the one that every world starts from.
#include <string.h>

#include "base/random.h"
#include "scene/limits.h"
#include "scene/mechanism/stages.h"
#include "scene/problem/build.h"

// Observed values per body, joint, tether and vehicle with storage.
enum {
  BODY_OBSERVATIONS = 7,
  JOINT_OBSERVATIONS = 2,
  TETHER_OBSERVATIONS = 2,
  STORAGE_OBSERVATIONS = 4
};

static void lay_out(fgc_scene *scene, int auxiliary_count) {
  int stores = scene->storage_capacity > 0 ? scene->vehicle_count : 0;
  fgc_layout *layout = &scene->layout;
  layout->bodies = FGC_HEADER_WORDS;
  layout->gates = layout->bodies + scene->body_count * FGC_BODY_WORDS;
  layout->tethers = layout->gates + scene->vehicle_count;
  layout->pickups = layout->tethers + scene->tether_count * FGC_TETHER_WORDS;
  layout->auxiliary = layout->pickups + scene->pickup_count * FGC_PICKUP_WORDS;
  layout->storage = layout->auxiliary + auxiliary_count;
  layout->joints = layout->storage + stores * FGC_STORAGE_WORDS;
  layout->words = layout->joints + fgc_joint_count_of(scene) * FGC_JOINT_WORDS;

  uint32_t shape[] = {layout->bodies,    layout->gates,   layout->tethers, layout->pickups,
                      layout->auxiliary, layout->storage, layout->words};
  scene->layout_hash = (uint32_t)fgc_hash_words(0, shape, sizeof shape / sizeof *shape);
  scene->observation_size += scene->body_count * BODY_OBSERVATIONS + scene->vehicle_count +
                             scene->tether_count * TETHER_OBSERVATIONS +
                             stores * STORAGE_OBSERVATIONS +
                             fgc_joint_count_of(scene) * JOINT_OBSERVATIONS;
}

// Adding zero turns a negative zero positive, as rows require.
static uint32_t word_of(double number) {
  float single = (float)number + 0.0F;
  uint32_t word;
  memcpy(&word, &single, sizeof word);
  return word;
}

static double wrapped(double angle) {
  if (fgc_abs((float)angle) <= (float)FGC_PI) {
    return angle;
  }
  return angle - 2 * FGC_PI * __builtin_floor(angle / (2 * FGC_PI) + 0.5);
}

static void write_body(uint32_t *words, const fgc_value *body) {
  const fgc_value *position = fgc_member(body, "position");
  const fgc_value *velocity = fgc_member(body, "velocity");
  words[FGC_BODY_X] = word_of(position->x);
  words[FGC_BODY_Y] = word_of(position->y);
  words[FGC_BODY_VELOCITY_X] = word_of(velocity->x);
  words[FGC_BODY_VELOCITY_Y] = word_of(velocity->y);
  words[FGC_BODY_ANGLE] = word_of(wrapped(fgc_number_of(body, "angle")));
  words[FGC_BODY_SPIN] = word_of(fgc_number_of(body, "omega"));
}

static void write_row(uint32_t *row, const fgc_build *build) {
  const fgc_scene *scene = build->scene;
  const fgc_value *root = build->compiler.root;
  for (int i = 0; i < scene->body_count; i++) {
    write_body(row + scene->layout.bodies + i * FGC_BODY_WORDS,
               fgc_setting_item(root, "bodies", i));
  }
  for (int i = 0; i < scene->tether_count; i++) {
    const fgc_value *tether = fgc_setting_item(root, "tethers", i);
    uint32_t *words = row + scene->layout.tethers + i * FGC_TETHER_WORDS;
    bool to_world = fgc_setting_flag(tether, "to_world");
    words[FGC_TETHER_TARGET] =
        (uint32_t)(to_world ? FGC_TETHER_WORLD : fgc_setting_integer(tether, "b"));
    words[FGC_TETHER_LENGTH] = word_of(fgc_number_of(tether, "rest_length"));
  }
  for (int i = 0; i < scene->pickup_count; i++) {
    uint32_t *words = row + scene->layout.pickups + i * FGC_PICKUP_WORDS;
    words[FGC_PICKUP_X] = word_of(scene->pickups[i].position.x);
    words[FGC_PICKUP_Y] = word_of(scene->pickups[i].position.y);
  }
  for (int i = 0; i < build->auxiliary_count; i++) {
    row[scene->layout.auxiliary + i] = word_of(build->auxiliary_state[i]);
  }
  for (int i = 0; scene->has_formulas && i < scene->action_size; i++) {
    row[scene->layout.action + i] = word_of(scene->action_rest[i]);
  }
}

bool fgc_build_row(fgc_build *build) {
  fgc_scene *scene = build->scene;
  lay_out(scene, build->auxiliary_count);
  fgc_extend_layout(build);
  if (scene->layout.words > FGC_MOST_ROW_WORDS) {
    return fgc_complain(build->compiler.root, "too_many",
                        "needs %d words of state for its bodies, tethers, pickups, storage, "
                        "plugins and sensors; the limit is %d",
                        scene->layout.words, FGC_MOST_ROW_WORDS);
  }
  scene->initial_row = fgc_scene_memory(build, scene->layout.words, sizeof(uint32_t));
  if (scene->initial_row) {
    write_row(scene->initial_row, build);
    fgc_start_joints(build, scene->initial_row);
  }
  return scene->initial_row != NULL;
}
