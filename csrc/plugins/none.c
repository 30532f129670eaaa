// A vehicle that only the motors of joints move.
#include "plugins/actuator.h"

static bool compile(fgc_actuator_setup *setup) {
  (void)setup;
  return true;
}

static void drive(const void *parameters, const fgc_drive *drives, int count) {
  (void)parameters;
  (void)drives;
  (void)count;
}

static const fgc_field fields[] = {FGC_FIELDS_END};

const fgc_actuator fgc_no_actuator = {
    .kind = "none",
    .help = "Has no channels. It makes a vehicle of a body that motors move, or that is towed.",
    .fields = fields,
    .compile = compile,
    .drive = drive,
};
