// The compiler's stages for mechanisms. Each returns false once it has reported an error.
#ifndef FGC_SCENE_MECHANISM_STAGES_H
#define FGC_SCENE_MECHANISM_STAGES_H

#include <string.h>

#include "scene/mechanism/mechanism.h"
#include "scene/stages.h"

// These work on the tree of values alone.

// Whether the scene has anything that only the mechanisms' physics can do.
bool fgc_is_mechanism(const fgc_value *root);
// Checks each shape, and derives its radius and its outline.
bool fgc_outline_shapes(fgc_value *root);
// Finds the bodies that joints name, checks that they make trees, and derives their defaults.
bool fgc_resolve_joints(fgc_value *root);
// Works out the bounding radius, mass, centre of mass and inertia of a body with shapes.
void fgc_weigh_shapes(fgc_value *body);

// These fill in the scene. The first makes `scene->mechanism`, if it needs one, and calls the rest.
bool fgc_build_mechanism(fgc_build *build);
bool fgc_build_links(fgc_build *build);
bool fgc_build_pieces(fgc_build *build);

// Once the vehicles have their channels, and once the row is laid out.
bool fgc_install_motors(fgc_build *build);
void fgc_start_joints(const fgc_build *build, uint32_t *row);

void fgc_advise_on_mechanism(const fgc_build *build);
void fgc_describe_joints(fgc_text *out, const fgc_build *build);

static inline bool fgc_kind_is(const fgc_value *object, const char *kind) {
  return strcmp(fgc_setting_text(object, "kind"), kind) == 0;
}

#endif
