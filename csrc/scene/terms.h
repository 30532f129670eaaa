// The built-in reward terms: what each is called, and which tasks count it.
#ifndef FGC_SCENE_TERMS_H
#define FGC_SCENE_TERMS_H

#include "scene/scene.h"

typedef struct {
  const char *name;
  const char *label; // on a slider or a plot
  const char *help;
  const char *group; // the object of a scene that holds its weight, or NULL when none does
  bool penalty;
  unsigned tasks; // a bit for each fgc_task that counts it
} fgc_term_facts;

extern const fgc_term_facts fgc_terms[FGC_TERM_COUNT];

static inline bool fgc_task_counts(fgc_task task, int term) {
  return fgc_terms[term].tasks >> task & 1;
}

// Whether the task counts a term, and the scene has something for it to pay for.
bool fgc_term_can_pay(const fgc_scene *scene, int term);

#endif
