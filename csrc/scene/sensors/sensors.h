// A scene's sensors, and the inputs of a policy. Every reading is a node of the graph of formulas.
#ifndef FGC_SCENE_SENSORS_SENSORS_H
#define FGC_SCENE_SENSORS_SENSORS_H

#include "formula/machine.h"

#define FGC_MOST_SENSORS 256 // that a scene declares
#define FGC_MOST_SENSORS_OF_BODY 16
#define FGC_MOST_RAYS 64     // of one sensor
#define FGC_MOST_TARGETS 8   // likewise
#define FGC_LONGEST_DELAY 32 // frames

#define FGC_USUAL_RAYS 7
#define FGC_USUAL_TARGETS 2
#define FGC_USUAL_RANGE 20 // m

typedef enum {
  FGC_SENSOR_RAYS,
  FGC_SENSOR_TARGETS,
  FGC_SENSOR_MOTION,
  FGC_SENSOR_JOINTS,
  FGC_SENSOR_CONTACT,
  FGC_SENSOR_KINDS
} fgc_sensor_kind;

// The `detail` of FGC_OP_SENSE is a sensor's index, shifted, plus one of these.
enum {
  FGC_SENSE_RAY,          // from (a, b) at the angle c: the distance to what it meets
  FGC_SENSE_PLAYABLE,     // 1 if (a, b) is in playable space
  FGC_SENSE_HAULING,      // 1 if a vehicle hauls cargo; the index is the vehicle's
  FGC_SENSE_FIRST_TARGET, // plus a rank: that target's x, and in the next register its y
  FGC_SENSE_SHIFT = 4
};

static inline int fgc_sense_asked(int detail) {
  return detail & ((1 << FGC_SENSE_SHIFT) - 1);
}

typedef struct {
  const char *name;
  fgc_node node;
  float scale; // brings it to about 1 as an input; 0 if it is not one
} fgc_reading;

typedef struct fgc_sensor {
  const char *name;
  fgc_sensor_kind kind;
  int body;
  int joint;   // the only one that it reads, or -1 for all that carry the body or hang from it
  int vehicle; // that the body is, or -1
  int count;   // of rays or targets

  fgc_point position;  // where rays start, in the body's frame
  float angle, spread; // of the middle of their fan, and from its first ray to its last
  float range;
  bool level; // the fan does not turn with the body
  bool sees_walls, sees_bodies;

  float noise; // the standard deviation of each measurement
  int delay;   // frames

  fgc_reading *readings;
  int reading_count;
} fgc_sensor;

// Whether the row keeps its measurements.
static inline bool fgc_remembers(const fgc_sensor *sensor) {
  return sensor->noise > 0 || sensor->delay > 0;
}

// Rays count anticlockwise, so from the body's right to its left.
static inline float fgc_ray_angle(const fgc_sensor *sensor, int ray) {
  float share = sensor->count > 1 ? (float)ray / (float)(sensor->count - 1) - 0.5F : 0;
  return sensor->angle + share * sensor->spread;
}

// A measurement with noise or delay. The row keeps its last `delay` + 1 values, the newest first.
typedef struct {
  fgc_node node;
  int word, delay;
} fgc_sample;

typedef struct {
  fgc_sensor *list; // the scene's own, and then those of the default inputs
  int count, declared_count;
  fgc_reading *inputs;
  int input_count;
  fgc_sample *samples;
  int sample_count;
  fgc_program input_program, sample_program, reading_program;
} fgc_sensors;

#endif
