// The stages that follow reading, in the order in which compile.c runs them. Each returns false
// once it has reported an error.
#ifndef FGC_SCENE_STAGES_H
#define FGC_SCENE_STAGES_H

#include "scene/diagnostics.h"
#include "scene/scene.h"

// A scene under construction.
typedef struct {
  fgc_compiler compiler;
  fgc_scene *scene;
  fgc_channel *channels;  // [scene->action_size], in scratch memory
  fgc_channel_use *uses;  // [scene->action_size], likewise
  float *auxiliary_state; // [auxiliary_count], likewise
  int auxiliary_count;
  struct fgc_sensor *sensors; // [sensor_count]: the scene's own, likewise
  int sensor_count;
} fgc_build;

// These work on the tree of values alone.
bool fgc_check_hulls(fgc_value *root);
bool fgc_apply_agent_types(fgc_value *root);
bool fgc_check_rings(fgc_value *root);
bool fgc_check_references(fgc_value *root);
bool fgc_check_display(fgc_value *root);
bool fgc_derive_defaults(fgc_value *root);

// These fill in the scene.
bool fgc_build_walls(fgc_build *build);
bool fgc_add_hooks(fgc_build *build);
bool fgc_build_world(fgc_build *build);
bool fgc_install_plugins(fgc_build *build);
bool fgc_build_row(fgc_build *build);

uint64_t fgc_scene_identity(const fgc_value *root);

// Warns of what is legal and will surprise.
void fgc_advise(const fgc_build *build);

// Runs every stage but the advice. End it with fgc_build_end, whether or not it succeeds.
bool fgc_compile(fgc_build *build, const char *bytes, size_t length);
void fgc_build_end(fgc_build *build);

// As fgc_describe. For a valid scene, `more` adds the members that a higher layer works out.
typedef void fgc_description_writer(fgc_text *out, const fgc_scene *scene);
char *fgc_describe_with(const char *text, size_t length, fgc_description_writer *more);

// An empty scene with one reference.
fgc_scene *fgc_scene_allocate(void);

// Zeroed, aligned memory that lasts as long as the scene. NULL sets `out_of_memory`.
void *fgc_scene_memory(fgc_build *build, int count, size_t size);

// A copy that lasts as long as the scene. Never NULL.
const char *fgc_scene_text(fgc_build *build, const char *text);

fgc_task fgc_task_of(const fgc_value *root);

// The weight that a resolved scene gives a built-in term.
double fgc_written_weight(const fgc_value *root, int term);

// Works out a body's bounding radius, inertia and model.
void fgc_derive_body(fgc_value *body);

#define FGC_HOOK_RADIUS 0.2 // m

#endif
