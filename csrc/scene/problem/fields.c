// The field table: a scene's own problem, and a body's path.
#include "scene/fields/fields.h"

#include "api/engine.h"
#include "formula/reader.h"

// clang-format off
#define FORMULA_TEXT(other_flags) .flags = FGC_FORMULA | (other_flags), .high = FGC_MOST_FORMULA_CHARACTERS
#define FORMULAS(most) RANGE(0, most), ITEM(TEXT, FORMULA_TEXT(0))
#define ENTRIES(most, members) RANGE(0, most), ITEM(OBJECT, .fields = (members))

static const fgc_field parameter_fields[] = {
  FIELD("value", NUMBER, "What it is until a slider or a program changes it.",
        .flags = FGC_REQUIRED, WITHIN(FGC_LARGEST_FLOAT)),
  FIELD("range", LIST, "The ends of its slider.",
        .flags = FGC_OPTIONAL, .text = "from 0 to twice the value", RANGE(2, 2),
        ITEM(NUMBER, WITHIN(FGC_LARGEST_FLOAT))),
  FGC_FIELDS_END,
};

static const fgc_field variable_fields[] = {
  FIELD("start", TEXT, "Its value after a reset.", .text = "0", FORMULA_TEXT(0)),
  FIELD("next", TEXT, "Its value after each frame.", .text = "it keeps its value", FORMULA_TEXT(FGC_OPTIONAL)),
  FGC_FIELDS_END,
};

#define PAYMENT \
  FIELD("reward", TEXT, "Paid times the weight. Give this or a cost.", FORMULA_TEXT(FGC_OPTIONAL)), \
  FIELD("cost", TEXT, "Charged times the weight.", FORMULA_TEXT(FGC_OPTIONAL)), \
  FIELD("weight", NUMBER, "How much it counts.", .flags = FGC_COSMETIC, .fallback = {1}, RANGE(0, FGC_MAX_WEIGHT))

static const fgc_field term_fields[] = {PAYMENT, FGC_FIELDS_END};

static const fgc_field hint_fields[] = {
  PAYMENT,
  FGC_FLAG("final", false, "Paid once, at the end of a rollout, and not every frame."),
  FGC_FIELDS_END,
};

static const fgc_field goal_fields[] = {
  FIELD("when", TEXT, "The condition to meet.", FORMULA_TEXT(FGC_REQUIRED)),
  FGC_NUMBER("hold", 0, 0, 100000, "s", "How long it must hold on end. One frame is the least."),
  FGC_FIELDS_END,
};

const fgc_field fgc_problem_fields[] = {
  FIELD("look_ahead", NUMBER, "How far ahead the default controller should plan.",
        .flags = DESCRIPTIVE | FGC_ABOVE_LOW, RANGE(0, 1000), .unit = "s"),
  FIELD("parameters", MAP, "Named numbers that can change during a run.",
        .flags = FGC_COSMETIC, ENTRIES(FGC_MOST_PARAMETERS, parameter_fields)),
  FIELD("start", MAP, "What each reset sets, in order, under keys such as ship.x.",
        FORMULAS(FGC_MOST_STARTS)),
  FIELD("let", MAP, "Named formulas for the others to use, in any order.", FORMULAS(FGC_MOST_DEFINITIONS)),
  FIELD("variables", MAP, "Named numbers that a world remembers.",
        ENTRIES(FGC_MOST_VARIABLES, variable_fields)),
  FIELD("terms", MAP, "What every frame pays.", ENTRIES(FGC_MOST_OWN_TERMS, term_fields)),
  FIELD("hints", MAP, "Terms that only planners see. No reported reward includes them.",
        .flags = FGC_COSMETIC, ENTRIES(FGC_MOST_HINTS, hint_fields)),
  FIELD("fail", MAP, "Named conditions that end the world.", FORMULAS(FGC_MOST_FAILURES)),
  FIELD("goal", OBJECT, "What counts as success. Meeting it does not end the world.",
        .flags = FGC_OPTIONAL, .fields = goal_fields),
  FIELD("observe", MAP, "What a policy sees, in place of the standard observation.",
        .flags = FGC_COSMETIC, FORMULAS(FGC_MOST_OWN_OBSERVATIONS)),
  FGC_FIELDS_END,
};

const fgc_field fgc_path_fields[] = {
  FIELD("x", TEXT, "Of its centre.", .text = "that of its position", .unit = "m", FORMULA_TEXT(FGC_OPTIONAL)),
  FIELD("y", TEXT, "Of its centre.", .text = "that of its position", .unit = "m", FORMULA_TEXT(FGC_OPTIONAL)),
  FIELD("angle", TEXT, "Its heading.", .text = "its angle", .unit = "rad", FORMULA_TEXT(FGC_OPTIONAL)),
  FGC_FIELDS_END,
};
// clang-format on
