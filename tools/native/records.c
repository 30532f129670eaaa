#include "records.h"

#include <float.h>
#include <math.h>

loaded_scene embedded_scene(const fgc_record *record) {
  return compile_scene(array_values(record, "scene"), array_rows(record, "scene"),
                       "the file's scene");
}

float to_float(double value) {
  if (!(fabs(value) <= FLT_MAX)) {
    quit("the number %g is out of range", value);
  }
  return (float)value;
}

void set_weights(fgc_engine *engine, const double *weights) {
  for (int term = 0; term < fgc_term_count(engine); term++) {
    require(fgc_set_weight(engine, term, to_float(weights[term])));
  }
}
