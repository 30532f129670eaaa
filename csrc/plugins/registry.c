#include "plugins/registry.h"

#include <string.h>

#include "base/error.h"

enum {
  MOST_PLUGINS = 64
};

extern const fgc_actuator fgc_car_actuator;
extern const fgc_actuator fgc_lagged_motor_actuator;
extern const fgc_extension fgc_gusting_wind_extension;

// A built-in plugin is a file in this folder and an entry here. Both lists end at their first NULL.
static const fgc_actuator *actuators[MOST_PLUGINS + 1] = {
    &fgc_vector_actuator,       //
    &fgc_kart_actuator,         //
    &fgc_holonomic_actuator,    //
    &fgc_thrusters_actuator,    //
    &fgc_lagged_motor_actuator, //
    &fgc_no_actuator,           //
    &fgc_formula_actuator,      //
    &fgc_car_actuator,
};

static const fgc_extension *extensions[MOST_PLUGINS + 1] = {
    &fgc_gusting_wind_extension,
};

const fgc_actuator *fgc_actuator_at(int index) {
  return index >= 0 && index < MOST_PLUGINS ? actuators[index] : NULL;
}

const fgc_extension *fgc_extension_at(int index) {
  return index >= 0 && index < MOST_PLUGINS ? extensions[index] : NULL;
}

// The place of that kind, or else the first free place.
static int actuator_place(const char *kind) {
  int place = 0;
  while (actuators[place] && strcmp(actuators[place]->kind, kind) != 0) {
    place++;
  }
  return place;
}

static int extension_place(const char *kind) {
  int place = 0;
  while (extensions[place] && strcmp(extensions[place]->kind, kind) != 0) {
    place++;
  }
  return place;
}

const fgc_actuator *fgc_find_actuator(const char *kind) {
  return actuators[actuator_place(kind)];
}

const fgc_extension *fgc_find_extension(const char *kind) {
  return extensions[extension_place(kind)];
}

static bool check_place(int place, bool taken, const char *kind) {
  if (taken) {
    return fgc_fail("bad_plugin", "The kind \"%s\" is already registered", kind);
  }
  return place < MOST_PLUGINS ||
         fgc_fail("bad_plugin", "There is no room for \"%s\": the limit is %d", kind, MOST_PLUGINS);
}

bool fgc_register_actuator(const fgc_actuator *actuator) {
  if (!actuator || !actuator->kind || !*actuator->kind || !actuator->compile || !actuator->drive) {
    return fgc_fail("bad_plugin", "An actuator needs a kind and its compile and drive functions");
  }
  int place = actuator_place(actuator->kind);
  if (!check_place(place, actuators[place] != NULL, actuator->kind)) {
    return false;
  }
  actuators[place] = actuator;
  return true;
}

bool fgc_register_extension(const fgc_extension *extension) {
  if (!extension || !extension->kind || !*extension->kind || !extension->compile) {
    return fgc_fail("bad_plugin", "A world extension needs a kind and its compile function");
  }
  int place = extension_place(extension->kind);
  if (!check_place(place, extensions[place] != NULL, extension->kind)) {
    return false;
  }
  extensions[place] = extension;
  return true;
}
