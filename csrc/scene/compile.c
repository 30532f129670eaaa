// From the bytes of a scene file to a compiled scene, stage by stage.
#include <cJSON.h>
#include <string.h>

#include "base/error.h"
#include "scene/display/places.h"
#include "scene/mechanism/stages.h"
#include "scene/problem/build.h"
#include "scene/reading/parse.h"
#include "scene/reading/read.h"
#include "scene/sensors/build.h"

static bool resolve(fgc_value *root) {
  return fgc_check_hulls(root) &&       //
         fgc_outline_shapes(root) &&    //
         fgc_apply_agent_types(root) && //
         fgc_check_rings(root) &&       //
         fgc_check_references(root) &&  //
         fgc_resolve_joints(root) &&    //
         fgc_check_display(root) &&     //
         fgc_check_problem(root) &&     //
         fgc_derive_defaults(root);
}

static bool keep_controller_defaults(fgc_build *build) {
  const cJSON *json = fgc_member(build->compiler.root, "controller_defaults")->json;
  if (!cJSON_IsObject(json)) {
    return true;
  }
  fgc_text out = {0};
  fgc_write_json(&out, json);
  const char *text = fgc_keep(&build->compiler, &out);
  char *kept = fgc_scene_memory(build, (int)strlen(text) + 1, 1);
  build->scene->controller_defaults = kept ? memcpy(kept, text, strlen(text) + 1) : NULL;
  return kept != NULL;
}

static bool assemble(fgc_build *build) {
  return keep_controller_defaults(build) && //
         fgc_build_walls(build) &&          //
         fgc_add_hooks(build) &&            //
         fgc_build_world(build) &&          //
         fgc_build_mechanism(build) &&      //
         fgc_install_plugins(build) &&      //
         fgc_read_sensors(build) &&         //
         fgc_build_row(build) &&            //
         fgc_build_formulas(build) &&       //
         fgc_build_places(build);
}

bool fgc_compile(fgc_build *build, const char *bytes, size_t length) {
  *build = (fgc_build){.scene = fgc_scene_allocate()};
  fgc_compiler *compiler = &build->compiler;
  fgc_compiler_begin(compiler);
  compiler->out_of_memory = !build->scene;
  if (!build->scene || !fgc_parse(compiler, bytes, length) || !fgc_read_scene(compiler) ||
      !resolve(compiler->root) || !assemble(build)) {
    return false;
  }
  build->scene->identity = fgc_scene_identity(compiler->root);
  return true;
}

void fgc_build_end(fgc_build *build) {
  fgc_scene_release(build->scene);
  fgc_compiler_end(&build->compiler);
}

fgc_scene *fgc_scene_create(const char *text, size_t length) {
  fgc_build build;
  fgc_scene *scene = fgc_compile(&build, text, length) ? fgc_scene_retain(build.scene) : NULL;
  const fgc_diagnostic *error = &build.compiler.errors.items[0];
  if (!scene && build.compiler.out_of_memory) {
    fgc_fail("out_of_memory", "Out of memory while compiling the scene");
  } else if (!scene) {
    fgc_fail(error->code, "%s", error->message);
  }
  fgc_build_end(&build);
  return scene;
}
