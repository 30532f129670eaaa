// A scene's compiled formulas, and the names that they can use. Every formula is a function of one
// row and the parameters, so it can be read on any row.
#ifndef FGC_SCENE_PROBLEM_FORMULAS_H
#define FGC_SCENE_PROBLEM_FORMULAS_H

#include "formula/graph.h"
#include "scene/scene.h"
#include "scene/sensors/sensors.h"

// Where a formula is written. The list of formulas is in this order.
typedef enum {
  FGC_PART_LET,
  FGC_PART_VARIABLES, // each one's `next`
  FGC_PART_TERMS,
  FGC_PART_HINTS,
  FGC_PART_FAIL,
  FGC_PART_GOAL,
  FGC_PART_OBSERVE,
  FGC_PART_START,    // the block's, then each variable's
  FGC_PART_PATH,     // FGC_PATH_FORMULAS for each scripted body
  FGC_PART_ACTUATOR, // FGC_PUSH_FORMULAS for each vehicle with a formula actuator
  FGC_PART_COUNT
} fgc_part;

enum {
  FGC_PATH_X,
  FGC_PATH_Y,
  FGC_PATH_ANGLE,
  FGC_PATH_FORMULAS
};

enum {
  FGC_PUSH_FORWARD,
  FGC_PUSH_SIDEWAYS,
  FGC_PUSH_X,
  FGC_PUSH_Y,
  FGC_PUSH_TORQUE,
  FGC_PUSH_FORMULAS
};

typedef struct {
  const char *name;
  const char *path; // in the scene's document
  fgc_node node;
  int word;            // that a variable or a start sets
  int body;            // that a path or an actuator moves
  float sign;          // of a term or hint: -1 for a cost
  bool final;          // of a hint
  fgc_program program; // of a start, which runs on its own
} fgc_formula;

// Of two things with one name and one property, the earlier kind has it.
typedef enum {
  FGC_NAME_PARAMETER,
  FGC_NAME_LET,
  FGC_NAME_VARIABLE,
  FGC_NAME_BODY, // from here on they are things, which have properties
  FGC_NAME_JOINT,
  FGC_NAME_POINT,
  FGC_NAME_ZONE,
  FGC_NAME_SENSOR,
  FGC_NAME_KINDS
} fgc_name_kind;

typedef struct {
  const char *name;
  fgc_name_kind kind;
  int index;       // in its list; for a point or a sensor, its body, or -1 if it is the arena's
  fgc_point place; // of a point, in its body's frame
  const fgc_zone *zone; // of a zone
  int sensor;           // of a sensor: its place among them
} fgc_named;

typedef struct fgc_formulas {
  fgc_graph graph;  // parameter i is node FGC_FIRST_PARAMETER_NODE + i
  fgc_named *names; // sorted by name, and then by kind
  int name_count;
  fgc_channel *channels; // [action_size]
  float *parameters;     // [parameter_count], as the scene gives them
  int parameter_count;

  fgc_formula *list;
  int first[FGC_PART_COUNT + 1]; // each part's first formula, and then their number
  int goal_frames;               // on end, for which its condition must hold
  uint64_t goal_hash;            // equal for goals that ask the same

  fgc_program frame;         // terms, failures, the goal and the variables
  fgc_program planned_frame; // the same, and the hints that are paid every frame
  fgc_program final_hints, paths, pushes;
  fgc_program readouts; // all but the variables and starts, which may draw random numbers

  fgc_sensors sensors;
} fgc_formulas;

enum {
  FGC_FIRST_PARAMETER_NODE = 1
};

// The body that a word of the row belongs to, or -1.
static inline int fgc_body_of_word(const fgc_scene *scene, int word) {
  bool in_bodies = word >= scene->layout.bodies && word < scene->layout.gates;
  return in_bodies ? (word - scene->layout.bodies) / FGC_BODY_WORDS : -1;
}

// The sensors' samples end the row.
static inline int fgc_first_sample_word(const fgc_scene *scene) {
  return scene->layout.action + (scene->has_formulas ? scene->action_size : 0);
}

static inline bool fgc_sets_words(fgc_part part) {
  return part == FGC_PART_VARIABLES || part == FGC_PART_START;
}

static inline const fgc_formula *fgc_first_of(const fgc_formulas *formulas, fgc_part part) {
  return formulas->list + formulas->first[part];
}

static inline int fgc_count_of(const fgc_formulas *formulas, fgc_part part) {
  return formulas->first[part + 1] - formulas->first[part];
}

// Visits every `step`th formula of a part.
#define FOR_EACH_GROUP(formula, formulas, part, step)                                              \
  for (const fgc_formula *(formula) = fgc_first_of(formulas, part),                                \
                         *part_end = fgc_first_of(formulas, (part) + 1);                           \
       (formula) < part_end; (formula) += (step))

#define FOR_EACH_FORMULA(formula, formulas, part) FOR_EACH_GROUP(formula, formulas, part, 1)

#endif
