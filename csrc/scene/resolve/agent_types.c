// Inheritance, from parent type to child type to body. It is shallow: a field replaces the whole
// inherited field, except that visuals are merged one level further.
#include <string.h>

#include "scene/limits.h"
#include "scene/reading/suggest.h"
#include "scene/stages.h"

typedef enum {
  WAITING,
  OPEN,
  RESOLVED
} progress;

// Both objects have the same table, so their members line up.
static void inherit(fgc_value *heir, const fgc_value *source) {
  for (int i = 0; i < heir->count; i++) {
    fgc_value *own = heir->members[i];
    bool merged_apart = strcmp(own->key, "visual") == 0;
    if (!merged_apart && own->origin != FGC_AUTHORED &&
        source->members[i]->origin == FGC_AUTHORED) {
      heir->members[i] = source->members[i];
    }
  }
}

static void inherit_visual(fgc_value *heir, const fgc_value *source) {
  fgc_value *visual = fgc_member(heir, "visual");
  const fgc_value *inherited = fgc_member(source, "visual");
  inherit(visual, inherited);
  if (inherited->origin == FGC_AUTHORED) {
    visual->origin = FGC_AUTHORED;
  }
}

static fgc_value *find_type(const fgc_value *types, const fgc_value *name) {
  fgc_value *type = fgc_member(types, name->text);
  if (fgc_present(type)) {
    return type;
  }
  fgc_suggestion suggestion = {.written = name->text};
  for (int i = 0; i < types->count; i++) {
    fgc_offer(&suggestion, NULL, types->members[i]->key);
  }
  fgc_refuse(name, "unknown_type", "it must name an entry of this scene's agent_types%s",
             fgc_hint(&suggestion, types->compiler));
  return NULL;
}

static bool resolve_type(const fgc_value *types, fgc_value *type, progress *progresses) {
  if (progresses[type->index] == RESOLVED) {
    return true;
  }
  fgc_value *physics = fgc_member(type, "physics");
  fgc_value *label = fgc_member(type, "label");
  const fgc_value *extends = fgc_member(type, "extends");
  if (progresses[type->index] == OPEN) {
    return fgc_refuse(extends, "cyclic_type", "that leads back to this type, in a cycle");
  }
  if (fgc_present(fgc_member(physics, "agent_type"))) {
    return fgc_refuse(fgc_member(physics, "agent_type"), "misplaced_key",
                      "a type names its parent with \"extends\", beside \"physics\"");
  }
  progresses[type->index] = OPEN;
  if (!fgc_present(label)) {
    label->origin = FGC_DEFAULTED;
    label->text = type->key;
  }
  inherit_visual(type, physics);
  fgc_member(physics, "visual")->origin = FGC_ABSENT;
  if (fgc_present(extends)) {
    fgc_value *parent = find_type(types, extends);
    if (!parent || !resolve_type(types, parent, progresses)) {
      return false;
    }
    inherit(physics, fgc_member(parent, "physics"));
    inherit_visual(type, parent);
  }
  progresses[type->index] = RESOLVED;
  return true;
}

bool fgc_apply_agent_types(fgc_value *root) {
  const fgc_value *types = fgc_member(root, "agent_types");
  progress progresses[FGC_MOST_AGENT_TYPES] = {WAITING};
  for (int i = 0; i < types->count; i++) {
    if (!resolve_type(types, types->members[i], progresses)) {
      return false;
    }
  }
  const fgc_value *bodies = fgc_member(root, "bodies");
  for (int i = 0; i < bodies->count && !fgc_compiler_done(root->compiler); i++) {
    fgc_value *body = bodies->members[i];
    const fgc_value *name = fgc_member(body, "agent_type");
    const fgc_value *type = fgc_present(name) ? find_type(types, name) : NULL;
    if (type) {
      inherit(body, fgc_member(type, "physics"));
      inherit_visual(body, type);
    }
  }
  return fgc_compiler_ok(root->compiler);
}
