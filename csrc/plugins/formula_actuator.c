// An actuator that a scene writes itself. Its formulas may read the whole world, which a plugin
// cannot, so this file only declares it; physics/scripts.c applies them.
#include <string.h>

#include "formula/reader.h"
#include "plugins/actuator.h"

static bool add_channel(fgc_actuator_setup *setup, const fgc_settings *settings) {
  const char *name = fgc_setting_text(settings, "name");
  fgc_channel channel = {.low = fgc_setting_number(settings, "low"),
                         .high = fgc_setting_number(settings, "high")};
  if (!*name || strlen(name) >= sizeof channel.name) {
    return fgc_setting_refuse(settings, "name", "it must have 1 to 47 bytes");
  }
  for (int i = 0; i < setup->channel_count; i++) {
    if (strcmp(setup->channels[i].name, name) == 0) {
      return fgc_setting_refuse(settings, "name", "an earlier channel has that name");
    }
  }
  if (!(channel.low < channel.high)) {
    return fgc_setting_refuse(settings, "high", "it must be above low");
  }
  memcpy(channel.name, name, strlen(name) + 1);
  setup->uses[setup->channel_count].rest = fgc_setting_number(settings, "rest");
  fgc_add_channel(setup, channel);
  return true;
}

static bool compile(fgc_actuator_setup *setup) {
  for (int i = 0; i < fgc_setting_count(setup->settings, "channels"); i++) {
    if (!add_channel(setup, fgc_setting_item(setup->settings, "channels", i))) {
      return false;
    }
  }
  return true;
}

static void drive(const void *parameters, const fgc_drive *drives, int count) {
  (void)parameters;
  (void)drives;
  (void)count;
}

// clang-format off
#define FORMULA(key, units, about) \
  {.name = (key), .type = FGC_FIELD_TEXT, .flags = FGC_FORMULA, .text = "0", \
   .high = FGC_MOST_FORMULA_CHARACTERS, .unit = (units), .help = (about)}

static const fgc_field channel_fields[] = {
  {.name = "name", .type = FGC_FIELD_TEXT, .text = "input", .help = "What the formulas call its value."},
  FGC_NUMBER("low", -1, -1e9, 1e9, NULL, "Its least value."),
  FGC_NUMBER("high", 1, -1e9, 1e9, NULL, "Its greatest value."),
  FGC_NUMBER("rest", 0, -1e9, 1e9, NULL, "Its value when nobody drives it, moved into its bounds."),
  FGC_FIELDS_END,
};

static const fgc_field fields[] = {
  FGC_OBJECTS("channels", channel_fields, 1, FGC_MAX_ACTUATOR_CHANNELS, "The vehicle's inputs."),
  FORMULA("forward", "N", "Force along the body's heading."),
  FORMULA("sideways", "N", "Force to its left."),
  FORMULA("force_x", "N", "Force along the arena's x axis."),
  FORMULA("force_y", "N", "Force along the arena's y axis."),
  FORMULA("torque", "N·m", "Counterclockwise."),
  FGC_FIELDS_END,
};
// clang-format on

const fgc_actuator fgc_formula_actuator = {
    .kind = "formula",
    .help = "Declares its own channels, and gives its force and torque as formulas.",
    .fields = fields,
    .compile = compile,
    .drive = drive,
};
