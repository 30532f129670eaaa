// The scene compiler as a C program meets it.
#include <locale.h>
#include <string.h>

#include "busy_scene.h"
#include "check.h"
#include "scene/scene.h"

static const char TEXT[] = "{\"name\": \"\\u00e9\u706b\", \"metadata\": {\"tiny\": 1.5e-30},"
                           "\"bodies\": [{\"position\": [10.25, 1e1], \"mass\": 0.5}]}";

// Each prefix is an allocation of its own, so ASan sees any read past the given length.
static void every_truncation_is_refused_within_its_bytes(void) {
  for (size_t length = 1; length < sizeof TEXT; length++) {
    char *copy = malloc(length);
    REQUIRE(copy);
    memcpy(copy, TEXT, length);
    fgc_scene *scene = fgc_scene_create(copy, length);
    CHECK((scene != NULL) == (length == sizeof TEXT - 1));
    fgc_scene_release(scene);
    free(copy);
  }
  CHECK(!fgc_scene_create(NULL, 0));
  CHECK(strcmp(fgc_last_error_code(), "syntax") == 0);
}

// The runner makes a locale with a decimal comma, and names it in LC_NUMERIC.
static void a_decimal_comma_locale_changes_nothing(void) {
  char *expected = fgc_describe(TEXT, sizeof TEXT - 1);
  CHECK(strstr(expected, "[10.25,10]") && strstr(expected, "1.5e-30"));
  if (!setlocale(LC_NUMERIC, "") || *localeconv()->decimal_point != ',') {
    puts("skipped: there is no locale with a decimal comma");
  }
  char *described = fgc_describe(TEXT, sizeof TEXT - 1);
  CHECK(strcmp(described, expected) == 0);
  CHECK(setlocale(LC_NUMERIC, "C"));
  fgc_release(described);
  fgc_release(expected);
}

static void tethers_know_their_vehicles(void) {
  fgc_scene *scene = busy_scene();
  REQUIRE(scene && scene->body_count == 5 && scene->tether_count == 3);
  CHECK(scene->bodies[4].hook && scene->tethers[0].source == 4 && scene->tethers[0].vehicle == 0);
  CHECK(scene->tethers[1].vehicle == -1);
  CHECK(scene->tethers[2].cable && scene->tethers[2].vehicle == 0);
  CHECK(scene->vehicles[0].hauling_tether == 0 && scene->vehicles[1].hauling_tether == -1);
  fgc_scene_release(scene);
}

static void a_scene_lives_until_its_last_release(void) {
  fgc_scene *scene = busy_scene();
  fgc_scene *kept = fgc_scene_retain(scene);
  fgc_scene_release(scene);
  CHECK(kept->bodies[1].vertices[0].x == -0.4F);
  fgc_scene_release(kept);
}

int main(void) {
  RUN(every_truncation_is_refused_within_its_bytes);
  RUN(a_decimal_comma_locale_changes_nothing);
  RUN(tethers_know_their_vehicles);
  RUN(a_scene_lives_until_its_last_release);
  return check_summary();
}
