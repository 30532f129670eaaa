// The field table: every key of a scene, with its type, default, range, unit and help.
#ifndef FGC_SCENE_FIELDS_FIELDS_H
#define FGC_SCENE_FIELDS_FIELDS_H

#include "plugins/field.h"
#include "scene/limits.h"

extern const fgc_field fgc_scene_field; // the root object

// Tables that more than one file of the table uses.
extern const fgc_field fgc_body_fields[];
extern const fgc_field fgc_agent_type_fields[];
extern const fgc_field fgc_visual_fields[];
extern const fgc_field fgc_joint_fields[];
extern const fgc_field fgc_shape_fields[];
extern const fgc_field fgc_wheel_fields[];
extern const fgc_field fgc_no_contact_fields[];
extern const fgc_field fgc_environment_fields[];
extern const fgc_field fgc_presentation_fields[];
extern const fgc_field fgc_evaluation_fields[];
extern const fgc_field fgc_circuit_fields[];
extern const fgc_field fgc_controller_fields[];
extern const fgc_field fgc_problem_fields[];
extern const fgc_field fgc_path_fields[];
extern const fgc_field fgc_sensor_fields[];

#define FGC_LARGEST_FLOAT 3.4e38
#define FGC_LARGEST_COORDINATE 1e9 // of places that need not be in the arena
#define FGC_LARGEST_SIDE 4096
#define FGC_LARGEST_JOINT_VALUE 10000

// Shorthands for the tables. What follows the help is any further designators.
// clang-format off
#define FIELD(key, kind, about, ...) {.name = (key), .type = FGC_FIELD_##kind, .help = (about), __VA_ARGS__}
#define ITEM(kind, ...) .item = &(const fgc_field){.type = FGC_FIELD_##kind, __VA_ARGS__}
#define RANGE(least, most) .low = (least), .high = (most)
#define WITHIN(limit) RANGE(-(limit), limit)
#define NAME_LENGTH .high = FGC_MOST_NAME_CHARACTERS
#define NAMED_POINTS(about) \
  FIELD("points", MAP, about, .flags = FGC_OPTIONAL, RANGE(0, FGC_MOST_POINTS), .unit = "m", \
        ITEM(POINT, WITHIN(FGC_LARGEST_COORDINATE)))
// clang-format on

#define DESCRIPTIVE (FGC_OPTIONAL | FGC_COSMETIC)

#endif
