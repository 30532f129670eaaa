// What a built-in controller is: a file in methods/, and a line in the list of planner.c.
#ifndef FGC_PLANNER_METHOD_H
#define FGC_PLANNER_METHOD_H

#include "api/planner.h"
#include "planner/options.h"
#include "planner/sizing.h"

typedef struct fgc_method fgc_method;

enum {
  FGC_MOST_MEASURES = 8
};

// Controllers that share a kind of search. api/planner.h describes these operations.
typedef struct {
  const char *name;
  void (*declare)(fgc_options *options);
  const fgc_option *last_options; // optional: listed after the method's own
  // Optional: fits the settings that the family shares to a scene.
  void (*size)(fgc_options *options, const fgc_traits *traits);
  // Optional: the keys of controller_defaults itself that it takes as settings, ended by NULL.
  const char *const *general_advice;
  const char *measures[FGC_MOST_MEASURES];

  // `options` outlive the search.
  void *(*create)(fgc_engine *engine, const fgc_method *method, const fgc_options *options);
  void (*destroy)(void *search);
  bool (*begin)(void *search, const uint8_t *root, size_t size, uint32_t seed);
  int (*advance)(void *search);
  int (*result)(void *search, float *actions, int capacity);
  void (*measure)(const void *search, double *values);
  const char *(*warning)(const void *search); // optional
  bool (*save)(const void *search, fgc_record *record);
  bool (*load)(void *search, const fgc_record *record);
} fgc_family;

struct fgc_method {
  const char *id, *label, *help;
  int since; // the planner version that brought it
  const fgc_family *family;
  const fgc_option *options; // beside the family's; optional, as are the rest
  void (*size)(fgc_options *options, const fgc_traits *traits); // after the family's
  const struct fgc_recipe *recipe;                              // of a shooting method
};

struct fgc_planner {
  fgc_engine *engine;
  const fgc_method *method;
  fgc_options options;
  void *search;
};

// In the order of the page's selector, ended by NULL.
extern const fgc_method *const fgc_methods[];

void fgc_default_options(fgc_options *options, const fgc_method *method);

// The defaults, fitted to the scene's structure, with its general advice.
void fgc_sized_options(fgc_options *options, const fgc_method *method, const fgc_scene *scene);

#endif
