// A small scene in which every part of the row changes: hulls, hooks, pickups, storage and plugins.
#ifndef FGC_TESTS_BUSY_SCENE_H
#define FGC_TESTS_BUSY_SCENE_H

#include "fgc.h"

enum {
  BUSY_ACTION_SIZE = 5
};

static inline fgc_scene *busy_scene(void) {
  static const char text[] =
      "{\"task\": \"harvest\", \"size\": [12, 8], \"environment\": {\"flight\": true},"
      "\"holes\": [[[5, 1], [7, 1], [6, 3]]], \"respawn_seconds\": 0.1,"
      "\"bodies\": ["
      " {\"position\": [3, 5], \"angle\": 1.2, \"controlled\": true, \"thrust\": 30,"
      "  \"actuator\": {\"kind\": \"lagged_motor\"}},"
      " {\"position\": [8, 4], \"controlled\": true, \"actuator\": {\"kind\": \"kart\"},"
      "  \"vertices\": [[0.6, 0], [-0.4, 0.4], [-0.4, -0.4]]},"
      " {\"position\": [2, 2], \"cargo\": true, \"respawn\": true, \"mass\": 0.2,"
      "  \"vertices\": [[-0.5, -0.4], [0.5, -0.4], [0.5, 0.4], [-0.5, 0.4]]},"
      " {\"position\": [9, 1], \"cargo\": true}],"
      "\"tethers\": [{\"a\": 0, \"automatic\": true}, {\"a\": 3, \"b\": 1, \"break_force\": 40}],"
      "\"bases\": [{\"position\": [3.5, 1]}],"
      "\"gates\": [{\"position\": [4, 6]}, {\"position\": [9, 2]}],"
      "\"pickups\": [{\"position\": [8, 3]}, {\"position\": [3, 6]}],"
      "\"cargo\": {\"capacity\": 1}, \"refineries\": [{\"position\": [9, 1], \"radius\": 2}],"
      "\"extensions\": [{\"kind\": \"gusting_wind\"}]}";
  return fgc_scene_create(text, sizeof text - 1);
}

#endif
