// The field table: a body's sensors.
#include "scene/fields/fields.h"

#include "scene/sensors/sensors.h"

// clang-format off
const fgc_field fgc_sensor_fields[] = {
  FIELD("name", TEXT, "For formulas and inputs.", .flags = FGC_OPTIONAL, .text = "its kind", NAME_LENGTH),
  FIELD("kind", TEXT, "What it reads.", .text = "rays", .choices = "rays|targets|motion|joints|contact"),
  FIELD("count", INTEGER, "Of rays, or of up to " FGC_SPELL(FGC_MOST_TARGETS) " targets.",
        .flags = FGC_OPTIONAL, .text = FGC_SPELL(FGC_USUAL_RAYS) " rays; " FGC_SPELL(FGC_USUAL_TARGETS) " targets",
        RANGE(1, FGC_MOST_RAYS)),
  FGC_NUMBER("range", FGC_USUAL_RANGE, 0.001, 10000, "m", "What a ray reads if it meets nothing."),
  FGC_NUMBER("spread", FGC_PI, 0, 7, "rad", "From the first ray to the last."),
  FGC_NUMBER("angle", 0, -7, 7, "rad", "Of the middle of the fan."),
  FGC_POINT("position", 0, 0, FGC_LARGEST_SIDE, "m", "Where rays start, in the body's frame."),
  FGC_FLAG("level", false, "The fan does not turn with the body."),
  FIELD("sees", TEXT, "What stops a ray.", .text = "all", .choices = "all|walls|bodies"),
  FGC_NUMBER("noise", 0, 0, 10000, NULL, "Standard deviation, in each reading's unit."),
  FGC_INTEGER("delay", 0, 0, FGC_LONGEST_DELAY, "Frames by which readings are late."),
  FGC_FIELDS_END,
};
// clang-format on
