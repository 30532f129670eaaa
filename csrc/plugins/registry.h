// The actuators and world extensions that scenes may name.
#ifndef FGC_PLUGINS_REGISTRY_H
#define FGC_PLUGINS_REGISTRY_H

#include "plugins/actuator.h"
#include "plugins/extension.h"

// For a program that is compiled with the engine. The plugin must outlive every scene, and be
// registered before any thread compiles one.
// Refuses an incomplete plugin, a kind that is taken, and more than 64 of either sort.
bool fgc_register_actuator(const fgc_actuator *actuator);
bool fgc_register_extension(const fgc_extension *extension);

// Built-in plugins come first. NULL past the last.
const fgc_actuator *fgc_actuator_at(int index);
const fgc_extension *fgc_extension_at(int index);

// NULL when there is none.
const fgc_actuator *fgc_find_actuator(const char *kind);
const fgc_extension *fgc_find_extension(const char *kind);

#endif
