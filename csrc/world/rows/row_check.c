// Rows from outside are checked before the kernel trusts their indices and sizes.
#include "base/error.h"
#include "mechanism/tolerances.h"
#include "physics/tolerances.h"
#include "scene/problem/formulas.h"
#include "world/rows/rows.h"

// rad. A float π, wrapped, is a little more than the true one.
static const float widest_angle = 3.1416F;

static bool all_finite(const float *values, int count) {
  bool finite = true;
  for (int i = 0; i < count; i++) {
    finite &= fgc_is_finite(values[i]);
  }
  return finite;
}

static bool is_in_arena(const fgc_scene *scene, const float *point) {
  fgc_box arena = fgc_box_union((fgc_box){scene->origin, fgc_point_add(scene->origin, scene->size)},
                                scene->walls.bounds);
  return point[0] >= arena.low.x && point[0] <= arena.high.x && point[1] >= arena.low.y &&
         point[1] <= arena.high.y;
}

static bool check_header(const fgc_scene *scene, const uint32_t *row) {
  uint32_t cause = row[FGC_HEADER_DEATH] & ((1 << FGC_DEATH_BODY_SHIFT) - 1);
  uint32_t body = row[FGC_HEADER_DEATH] >> FGC_DEATH_BODY_SHIFT;
  int culprits =
      fgc_died_by_formula(row) ? scene->formulas->first[FGC_PART_COUNT] : scene->body_count;
  if (cause > FGC_DEATH_FORMULA || body >= (uint32_t)culprits || (cause == 0 && body != 0)) {
    return fgc_fail("bad_row", "its cause of death is unknown");
  }
  return true;
}

static bool check_body(const fgc_scene *scene, const uint32_t *words, int body) {
  const float *motion = (const float *)words;
  if (!all_finite(motion, FGC_BODY_FLAGS)) {
    return fgc_fail("bad_row", "body %d has a value that is not finite", body);
  }
  if ((!scene->mechanism && fgc_meets_walls(&scene->bodies[body]) &&
       !fgc_walls_contain(&scene->walls, (fgc_point){motion[FGC_BODY_X], motion[FGC_BODY_Y]})) ||
      fgc_abs(motion[FGC_BODY_ANGLE]) > widest_angle) {
    return fgc_fail("bad_row", "body %d is outside playable space, or its angle is beyond ±π",
                    body);
  }
  uint32_t flags = words[FGC_BODY_FLAGS];
  uint32_t most_count = scene->bodies[body].controlled ? UINT32_MAX : FGC_FRAMES_TO_SLEEP;
  bool delivered = flags & (FGC_FLAG_INACTIVE | FGC_FLAG_LOCKED);
  if (flags >> FGC_FLAG_COUNT_SHIFT > most_count || (delivered && !scene->bodies[body].cargo)) {
    return fgc_fail("bad_row", "body %d has impossible flags", body);
  }
  return true;
}

static bool check_tether(const fgc_scene *scene, const uint32_t *row, int tether) {
  int word = scene->layout.tethers + tether * FGC_TETHER_WORDS;
  int32_t target = (int32_t)row[word + FGC_TETHER_TARGET];
  float length = ((const float *)row)[word + FGC_TETHER_LENGTH];
  bool moved_cable = scene->tethers[tether].cable && row[word] != scene->initial_row[word];
  int32_t least = (int32_t)scene->initial_row[word] == FGC_TETHER_WORLD ? FGC_TETHER_WORLD : -1;
  if (target < least || target >= scene->body_count || target == scene->tethers[tether].source ||
      moved_cable || !(length >= 0 && fgc_is_finite(length))) {
    return fgc_fail("bad_row", "tether %d has an impossible target or length", tether);
  }
  return true;
}

static bool check_pickup(const fgc_scene *scene, const uint32_t *words, int pickup) {
  if (!is_in_arena(scene, (const float *)words) || words[FGC_PICKUP_COOLDOWN] > INT32_MAX) {
    return fgc_fail("bad_row", "pickup %d has an impossible position or cooldown", pickup);
  }
  return true;
}

static bool check_storage(const uint32_t *words, int vehicle) {
  const float *amounts = (const float *)words;
  if (!(amounts[FGC_STORAGE_LOAD] >= 0 && fgc_is_finite(amounts[FGC_STORAGE_LOAD])) ||
      !fgc_is_finite(amounts[FGC_STORAGE_DELIVERED]) || words[FGC_STORAGE_RETURNING] > 1) {
    return fgc_fail("bad_row", "vehicle %d has an impossible load", vehicle);
  }
  return true;
}

static bool check_formula_words(const fgc_scene *scene, const uint32_t *row) {
  const fgc_layout *layout = &scene->layout;
  const uint32_t *goal = row + layout->goal;
  if (layout->goal < layout->impacts &&
      (goal[FGC_GOAL_HELD] > (uint32_t)scene->formulas->goal_frames || goal[FGC_GOAL_MET] > 1)) {
    return fgc_fail("bad_row", "its progress toward the goal is impossible");
  }
  return (all_finite((const float *)row + layout->variables, layout->goal - layout->variables) &&
          all_finite((const float *)row + layout->impacts, layout->words - layout->impacts)) ||
         fgc_fail("bad_row", "a variable, an impact, a sensor or its last action is not finite");
}

bool fgc_is_joint_state(const float *state) {
  return fgc_abs(state[FGC_JOINT_Q]) <= FGC_COORDINATE_LIMIT &&
         fgc_abs(state[FGC_JOINT_V]) <= FGC_SPIN_LIMIT;
}

bool fgc_row_check(const fgc_scene *scene, const uint32_t *row) {
  const fgc_layout *layout = &scene->layout;
  bool valid = check_header(scene, row);
  for (int i = 0; valid && i < scene->body_count; i++) {
    valid = check_body(scene, &row[layout->bodies + i * FGC_BODY_WORDS], i);
  }
  for (int i = 0; valid && i < scene->vehicle_count; i++) {
    valid = row[layout->gates + i] <= INT32_MAX ||
            fgc_fail("bad_row", "vehicle %d has a negative gate count", i);
  }
  for (int i = 0; valid && i < scene->tether_count; i++) {
    valid = check_tether(scene, row, i);
  }
  for (int i = 0; valid && i < scene->pickup_count; i++) {
    valid = check_pickup(scene, &row[layout->pickups + i * FGC_PICKUP_WORDS], i);
  }
  for (int i = 0; valid && scene->storage_capacity > 0 && i < scene->vehicle_count; i++) {
    valid = check_storage(&row[layout->storage + i * FGC_STORAGE_WORDS], i);
  }
  for (int i = 0; valid && i < fgc_joint_count_of(scene); i++) {
    valid = fgc_is_joint_state((const float *)row + layout->joints + i * FGC_JOINT_WORDS) ||
            fgc_fail("bad_row", "joint %d has an impossible value or speed", i);
  }
  if (valid &&
      !all_finite((const float *)row + layout->auxiliary, layout->storage - layout->auxiliary)) {
    return fgc_fail("bad_row", "a plugin's state is not finite");
  }
  return valid && check_formula_words(scene, row);
}
