// The field table: scenery, readouts, goals and advice for controllers.
#include "scene/display/places.h"
#include "scene/fields/fields.h"

#define SCORE_METRICS "reward|deliveries|pickups|gates|catches"

// clang-format off
static const fgc_field start_fields[] = {
  FIELD("position", POINT, "Centre of the line.",
        .flags = FGC_REQUIRED, WITHIN(FGC_LARGEST_COORDINATE), .unit = "m"),
  FGC_NUMBER("angle", 0, -10000, 10000, "rad", "Direction of travel across it."),
  FGC_FIELDS_END,
};

static const fgc_field sponsor_fields[] = {
  FIELD("position", POINT, "Centre of the emblem.",
        .flags = FGC_REQUIRED, WITHIN(FGC_LARGEST_COORDINATE), .unit = "m"),
  FIELD("size", NUMBER, "Length of its side.",
        .flags = FGC_ABOVE_LOW, .fallback = {11}, RANGE(0, 100), .unit = "m"),
  FGC_FIELDS_END,
};

const fgc_field fgc_environment_fields[] = {
  FIELD("kind", TEXT, "Registered scenery. A circuit needs a boundary, a centerline and a width.",
        .flags = FGC_COSMETIC | FGC_OPEN, .text = "arena", .choices = "arena|circuit", NAME_LENGTH),
  FIELD("flight", FLAG, "Makes y the altitude: gravity pulls down, and the view is from the side.",
        .flags = FGC_OPTIONAL, .text = "true if a vehicle is flight_capable"),
  FGC_NUMBER("downward_gravity", 9.81, 0, 1000, "m/s²", "Acts only in flight."),
  FIELD("centerline", LIST, "A closed line painted along a circuit.",
        .flags = DESCRIPTIVE, RANGE(3, 4096), .unit = "m", ITEM(POINT, WITHIN(FGC_LARGEST_COORDINATE))),
  FIELD("width", NUMBER, "Of a circuit's markings. Its walls are the boundary and holes.",
        .flags = DESCRIPTIVE, RANGE(1, 100), .unit = "m"),
  FIELD("start", OBJECT, "A painted start line.", .flags = DESCRIPTIVE, .fields = start_fields),
  FIELD("sponsor", OBJECT, "A painted emblem.", .flags = DESCRIPTIVE, .fields = sponsor_fields),
  FGC_FIELDS_END,
};

static const fgc_field score_fields[] = {
  FIELD("metric", TEXT, "What is counted. An unknown metric reads as zero.",
        .flags = FGC_OPTIONAL | FGC_OPEN, .choices = SCORE_METRICS),
  FIELD("label", TEXT, "Its caption.", .flags = FGC_OPTIONAL),
  FIELD("divisor", NUMBER, "The score is the metric over this, rounded down.",
        .flags = FGC_ABOVE_LOW, .fallback = {1}, RANGE(0, FGC_LARGEST_FLOAT)),
  FGC_FIELDS_END,
};

static const fgc_field progress_fields[] = {
  FIELD("metric", TEXT, "What is counted.", .flags = FGC_OPTIONAL | FGC_OPEN, .choices = SCORE_METRICS),
  FIELD("label", TEXT, "Its caption.", .flags = FGC_OPTIONAL),
  FIELD("cycle", INTEGER, "The readout runs from 1 to this, and starts again.",
        .flags = FGC_REQUIRED, RANGE(1, 1e9)),
  FGC_FIELDS_END,
};

static const fgc_field camera_fields[] = {
  FIELD("follow", TEXT, "The name of a body that the shot travels with.", .flags = FGC_OPTIONAL, NAME_LENGTH),
  FIELD("center", POINT, "The middle of the shot, at the start.",
        .flags = FGC_OPTIONAL, WITHIN(FGC_LARGEST_COORDINATE), .unit = "m"),
  FIELD("size", POINT, "The least width and height in view.",
        .flags = FGC_OPTIONAL, RANGE(0.01, FGC_LARGEST_SIDE), .unit = "m"),
  FGC_FIELDS_END,
};

const fgc_field fgc_presentation_fields[] = {
  FIELD("task_label", TEXT, "Names the task above the view.", .flags = FGC_OPTIONAL),
  FIELD("score", OBJECT, "The main readout.", .flags = FGC_OPTIONAL, .fields = score_fields),
  FIELD("progress", OBJECT, "A readout that cycles, such as the next gate.",
        .flags = FGC_OPTIONAL, .fields = progress_fields),
  FIELD("trace", LIST, "Names of the bodies, or points on them, whose futures are drawn.",
        .flags = FGC_OPTIONAL, RANGE(1, FGC_MOST_NAMED_TRACES), ITEM(TEXT, RANGE(0, 2 * FGC_MOST_NAME_CHARACTERS + 1)),
        .text = "the vehicles, or else the end of each chain of joints"),
  FIELD("mark", LIST, "Names of the points that get a crosshair.",
        .flags = FGC_OPTIONAL, RANGE(0, FGC_MOST_POINTS), ITEM(TEXT, RANGE(0, 2 * FGC_MOST_NAME_CHARACTERS + 1)),
        .text = "the points of the arena"),
  FIELD("camera", OBJECT, "The shot that the scene opens on.", .flags = FGC_OPTIONAL, .fields = camera_fields),
  FGC_FIELDS_END,
};

const fgc_field fgc_evaluation_fields[] = {
  FIELD("metric", TEXT, "What an episode is judged by. It needs a target.",
        .flags = FGC_OPTIONAL | FGC_OPEN, .choices = "deliveries|pickups|gates|survival|reward"),
  FIELD("target", NUMBER, "The value that counts as success. Survival is in frames.",
        .flags = FGC_OPTIONAL | FGC_ABOVE_LOW, RANGE(0, FGC_LARGEST_FLOAT)),
  FIELD("max_frames", INTEGER, "Where an episode stops if it has not succeeded.",
        .flags = FGC_OPTIONAL, RANGE(1, 1e9)),
  FGC_FIELDS_END,
};

static const fgc_field source_fields[] = {
  FIELD("url", TEXT, "The preview links the first source, if this is HTTPS.", .flags = FGC_OPTIONAL),
  FGC_FIELDS_END,
};

const fgc_field fgc_circuit_fields[] = {
  FIELD("id", TEXT, "Its entry in the list of circuits.", .flags = FGC_OPTIONAL),
  FIELD("name", TEXT, "Its name in the preview.", .flags = FGC_OPTIONAL),
  FIELD("description", TEXT, "A note on the circuit.", .flags = FGC_OPTIONAL),
  FIELD("difficulty", TEXT, "Anything else shows as unrated.",
        .flags = FGC_OPTIONAL | FGC_OPEN, .choices = "Easy|Medium|Hard"),
  FIELD("direction", TEXT, "A label; gates do not check it.",
        .flags = FGC_OPTIONAL | FGC_OPEN, .choices = "clockwise|counterclockwise"),
  FIELD("sources", LIST, "Where the layout comes from.",
        .flags = FGC_OPTIONAL, RANGE(0, 1000), ITEM(OBJECT, .flags = FGC_OPEN, .fields = source_fields)),
  FGC_FIELDS_END,
};

// The controllers know the ranges of their own settings, and check them.
const fgc_field fgc_controller_fields[] = {
  FIELD("algorithm", TEXT, "The id of the controller to start with.", .flags = FGC_OPTIONAL),
  FIELD("horizon", INTEGER, "Actions looked ahead, for FMC and Wave Jump.",
        .flags = FGC_OPTIONAL, RANGE(1, 1e9)),
  FIELD("frames", INTEGER, "Frames per action, for FMC and Wave Jump.",
        .flags = FGC_OPTIONAL, RANGE(1, 1e9)),
  FIELD("elites", INTEGER, "Walkers kept from cloning, for FMC and Wave Jump.",
        .flags = FGC_OPTIONAL, RANGE(0, 1e9)),
  FGC_FIELDS_END,
};
// clang-format on
