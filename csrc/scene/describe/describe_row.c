// Names every word of a row (scene/layout.h), for the programs that read rows.
#include "scene/describe/describe.h"
#include "scene/limits.h"
#include "scene/problem/formulas.h"

typedef struct {
  const char *name;
  const char *type;
} row_field;

// A run of like items.
typedef struct {
  const char *name;
  const char *noun; // for one item
  const row_field *fields;
  int width;
} row_part;

#define PART(name, noun, fields) ((row_part){name, noun, fields, sizeof(fields) / sizeof *(fields)})

static const row_field header_fields[FGC_HEADER_WORDS] = {
    [FGC_HEADER_TICK] = {"tick", "int"},
    [FGC_HEADER_RANDOM_LOW] = {"random_low", "int"},
    [FGC_HEADER_RANDOM_HIGH] = {"random_high", "int"},
    [FGC_HEADER_GATES] = {"gates", "int"},
    [FGC_HEADER_PICKUPS] = {"pickups", "int"},
    [FGC_HEADER_DELIVERIES] = {"deliveries", "int"},
    [FGC_HEADER_CATCHES] = {"catches", "int"},
    [FGC_HEADER_DEATH] = {"death", "int"},
};

static const row_field body_fields[FGC_BODY_WORDS] = {
    [FGC_BODY_X] = {"x", "float"},           [FGC_BODY_Y] = {"y", "float"},
    [FGC_BODY_VELOCITY_X] = {"vx", "float"}, [FGC_BODY_VELOCITY_Y] = {"vy", "float"},
    [FGC_BODY_ANGLE] = {"angle", "float"},   [FGC_BODY_SPIN] = {"omega", "float"},
    [FGC_BODY_FLAGS] = {"flags", "int"},
};

static const row_field gate_fields[] = {{"gates", "int"}};

static const row_field tether_fields[FGC_TETHER_WORDS] = {
    [FGC_TETHER_TARGET] = {"target", "int"},
    [FGC_TETHER_LENGTH] = {"length", "float"},
};

static const row_field pickup_fields[FGC_PICKUP_WORDS] = {
    [FGC_PICKUP_X] = {"x", "float"},
    [FGC_PICKUP_Y] = {"y", "float"},
    [FGC_PICKUP_COOLDOWN] = {"cooldown", "int"},
};

static const row_field value_fields[] = {{"value", "float"}};

static const row_field storage_fields[FGC_STORAGE_WORDS] = {
    [FGC_STORAGE_LOAD] = {"load", "float"},
    [FGC_STORAGE_RETURNING] = {"returning", "int"},
    [FGC_STORAGE_DELIVERED] = {"delivered", "float"},
    [FGC_STORAGE_CYCLES] = {"cycles", "int"},
};

static const row_field joint_fields[FGC_JOINT_WORDS] = {
    [FGC_JOINT_Q] = {"q", "float"},
    [FGC_JOINT_V] = {"v", "float"},
};

static const row_field goal_fields[FGC_GOAL_WORDS] = {
    [FGC_GOAL_HELD] = {"held", "int"},
    [FGC_GOAL_MET] = {"met", "int"},
};

static const char *const death_causes[] = {
    "",
    [FGC_DEATH_WALL] = "wall",
    [FGC_DEATH_BODY] = "body",
    [FGC_DEATH_NUMERICAL] = "numerical",
    [FGC_DEATH_PLUGIN] = "plugin",
    [FGC_DEATH_FAILED] = "failed",
    [FGC_DEATH_FORMULA] = "formula",
};

static void write_strings(fgc_text *out, const char *key, const char *const *strings, int count) {
  fgc_write_key(out, key);
  fgc_write(out, "[");
  for (int i = 0; i < count; i++) {
    fgc_write_comma(out);
    fgc_write_quoted(out, strings[i], 0);
  }
  fgc_write(out, "]");
}

// `names` is NULL when the items go by their index.
static void write_part(fgc_text *out, row_part part, int start, int count,
                       const char *const *names) {
  fgc_write_key(out, part.name);
  fgc_write_format(out, "{\"noun\":\"%s\",\"start\":%d,\"count\":%d,\"fields\":[", part.noun, start,
                   count);
  for (const row_field *field = part.fields; field < part.fields + part.width; field++) {
    fgc_write_comma(out);
    fgc_write_format(out, "{\"name\":\"%s\",\"type\":\"%s\"}", field->name, field->type);
  }
  fgc_write(out, "]");
  if (names) {
    write_strings(out, "names", names, count);
  }
  fgc_write(out, "}");
}

static void write_joints(fgc_text *out, const fgc_scene *scene) {
  const char *names[FGC_MOST_JOINTS];
  int count = fgc_joint_count_of(scene);
  for (int i = 0; i < count; i++) {
    names[i] = scene->mechanism->joints[i].name;
  }
  write_part(out, PART("joints", "joint", joint_fields), scene->layout.joints, count, names);
}

static void write_formula_parts(fgc_text *out, const fgc_scene *scene) {
  const fgc_layout *at = &scene->layout;
  const char *names[FGC_MOST_VARIABLES];
  int count = 0;
  FOR_EACH_FORMULA(variable, scene->formulas, FGC_PART_VARIABLES) {
    names[count++] = variable->name;
  }
  write_part(out, PART("variables", "variable", value_fields), at->variables, count, names);
  write_part(out, PART("goal", "goal", goal_fields), at->goal, at->goal < at->impacts, NULL);
  write_part(out, PART("impacts", "impact", value_fields), at->impacts, scene->body_count, NULL);
  write_part(out, PART("action", "channel", value_fields), at->action, scene->action_size, NULL);
  int samples = fgc_first_sample_word(scene);
  if (samples < at->words) {
    write_part(out, PART("samples", "sensor sample", value_fields), samples, at->words - samples,
               NULL);
  }
}

static void write_parts(fgc_text *out, const fgc_scene *scene) {
  const fgc_layout *at = &scene->layout;
  int plugin_words = at->storage - at->auxiliary;
  int stores = scene->storage_capacity > 0 ? scene->vehicle_count : 0;
  write_part(out, PART("header", "world", header_fields), 0, 1, NULL);
  write_part(out, PART("bodies", "body", body_fields), at->bodies, scene->body_count, NULL);
  write_part(out, PART("gates", "vehicle", gate_fields), at->gates, scene->vehicle_count, NULL);
  write_part(out, PART("tethers", "tether", tether_fields), at->tethers, scene->tether_count, NULL);
  write_part(out, PART("pickups", "pickup", pickup_fields), at->pickups, scene->pickup_count, NULL);
  write_part(out, PART("auxiliary", "plugin state", value_fields), at->auxiliary, plugin_words,
             NULL);
  write_part(out, PART("storage", "vehicle", storage_fields), at->storage, stores, NULL);
  write_joints(out, scene);
  if (scene->has_formulas) {
    write_formula_parts(out, scene);
  }
}

void fgc_describe_row(fgc_text *out, const fgc_build *build) {
  const fgc_layout *layout = &build->scene->layout;
  fgc_write_format(out,
                   ",\"layout\":{\"bodies\":%d,\"gates\":%d,\"tethers\":%d,\"pickups\":%d,"
                   "\"auxiliary\":%d,\"storage\":%d,\"words\":%d}",
                   layout->bodies, layout->gates, layout->tethers, layout->pickups,
                   layout->auxiliary, layout->storage, layout->words);
  fgc_write(out, ",\"row\":{\"parts\":{");
  write_parts(out, build->scene);
  fgc_write_format(out,
                   "},\"flags\":{\"inactive\":%d,\"locked\":%d,\"touchingWall\":%d,"
                   "\"touchingBody\":%d},\"countShift\":%d,\"framesToSleep\":%d,\"deathShift\":%d",
                   FGC_FLAG_INACTIVE, FGC_FLAG_LOCKED, FGC_FLAG_TOUCHING_WALL,
                   FGC_FLAG_TOUCHING_BODY, FGC_FLAG_COUNT_SHIFT, FGC_FRAMES_TO_SLEEP,
                   FGC_DEATH_BODY_SHIFT);
  write_strings(out, "deaths", death_causes, sizeof death_causes / sizeof *death_causes);
  fgc_write(out, "}");
}
