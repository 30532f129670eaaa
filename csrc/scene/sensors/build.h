// The compiler's stages for sensors and inputs.
#ifndef FGC_SCENE_SENSORS_BUILD_H
#define FGC_SCENE_SENSORS_BUILD_H

#include "scene/problem/scope.h"
#include "scene/stages.h"

// What brings a reading to about 1.
#define FGC_PER_SPEED 0.1F     // s/m, and s/rad
#define FGC_PER_DISTANCE 0.05F // 1/m

extern const char *const fgc_sensor_kinds[FGC_SENSOR_KINDS];

// Checks the scene's own sensors and lists them in the build, before the row is laid out.
bool fgc_read_sensors(fgc_build *build);

// How many of a sensor's readings are measured, and so have noise and delay.
int fgc_measurement_count(const fgc_scene *scene, const fgc_sensor *sensor);

// Whether a sensor of joints reads one.
bool fgc_reads_joint(const fgc_scene *scene, const fgc_sensor *sensor, int joint);

// Gives the scene's own sensors their readings, before any formula is read.
bool fgc_begin_sensors(fgc_build *build);

// Lists the inputs, after every formula is read.
void fgc_list_inputs(fgc_build *build);

// Adds a sensor to the scene's list, with its readings.
const fgc_sensor *fgc_add_sensor(fgc_build *build, const fgc_sensor *settings);

// What a formula would read as a property of a body or a joint.
fgc_node fgc_property_node(const fgc_scene *scene, fgc_name_kind kind, int index, const char *name);

// The way from a body to a place: ahead of it, and to its left.
void fgc_see_from(const fgc_scene *scene, int body, const fgc_node place[2], fgc_node seen[2]);

void fgc_describe_sensors(fgc_text *out, const fgc_scene *scene);

// A formatted text that lasts as long as the scene.
FGC_FORMAT(2) const char *fgc_scene_format(fgc_build *build, const char *format, ...);

#endif
