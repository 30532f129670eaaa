#ifndef FGC_NATIVE_FMC_SETTINGS_H
#define FGC_NATIVE_FMC_SETTINGS_H

#include "input.h"

// FMC's settings as the fgc command resolves them. Later sources win: the defaults, the resolved
// scene's controller_defaults, and each --set KEY=VALUE. Ranges are left to fgc_wave_create.
fgc_wave_settings fmc_settings(const cJSON *scene, const native_arguments *arguments);

// The settings that a checkpoint holds.
fgc_wave_settings saved_fmc_settings(const cJSON *saved);

#endif
