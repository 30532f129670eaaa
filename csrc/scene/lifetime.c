// Who owns a scene, and the memory that goes with it.
#include <stdatomic.h>
#include <string.h>

#include "scene/arena/build_walls.h"
#include "scene/problem/formulas.h"
#include "scene/stages.h"

// Keeps what follows it aligned as fgc_allocate left it.
typedef union allocation {
  union allocation *previous;
  char padding[64];
} allocation;

// The scene comes first, so a pointer to it is a pointer to this.
typedef struct {
  fgc_scene scene;
  atomic_int references;
  allocation *allocations;
} owned_scene;

fgc_scene *fgc_scene_allocate(void) {
  owned_scene *owned = fgc_allocate(sizeof *owned);
  if (owned) {
    atomic_init(&owned->references, 1);
  }
  return (fgc_scene *)owned;
}

void *fgc_scene_memory(fgc_build *build, int count, size_t size) {
  owned_scene *owned = (owned_scene *)build->scene;
  allocation *header = fgc_allocate(sizeof *header + (size_t)count * size);
  if (!header) {
    build->compiler.out_of_memory = true;
    return NULL;
  }
  header->previous = owned->allocations;
  owned->allocations = header;
  return header + 1;
}

const char *fgc_scene_text(fgc_build *build, const char *text) {
  size_t size = strlen(text) + 1;
  char *copy = fgc_scene_memory(build, 1, size);
  return copy ? memcpy(copy, text, size) : "";
}

fgc_scene *fgc_scene_retain(fgc_scene *scene) {
  if (scene) {
    atomic_fetch_add(&((owned_scene *)scene)->references, 1);
  }
  return scene;
}

void fgc_scene_release(fgc_scene *scene) {
  owned_scene *owned = (owned_scene *)scene;
  if (!owned || atomic_fetch_sub(&owned->references, 1) > 1) {
    return;
  }
  fgc_walls_free(&scene->walls);
  if (scene->formulas) {
    fgc_graph_end(&scene->formulas->graph);
  }
  while (owned->allocations) {
    allocation *header = owned->allocations;
    owned->allocations = header->previous;
    fgc_release(header);
  }
  fgc_release(owned);
}
