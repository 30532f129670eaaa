#include "world/guidance.h"

#include "base/error.h"
#include "world/problem/problem.h"

static const float greatest_setting = 1e6F;

static bool check_setting(const char *name, float value) {
  return (value >= 0 && value <= greatest_setting) ||
         fgc_fail("bad_setting", "%s must be from 0 to %g, not %g.", name, greatest_setting, value);
}

static bool set_up_guide(fgc_engine *engine) {
  engine->guide = fgc_guide_create(engine->scene, engine->threads);
  for (int thread = 0; engine->guide && thread < engine->threads; thread++) {
    fgc_workspace *workspace = &engine->workspaces[thread];
    workspace->navigators = engine->guide->navigators + thread * FGC_MOST_PACKS;
    for (int pack = 0; pack < FGC_MOST_PACKS; pack++) {
      workspace->navigators[pack].ledger = &workspace->ledgers[pack];
    }
  }
  return engine->guide != NULL;
}

bool fgc_prepare_guidance(fgc_engine *engine, const fgc_guidance *guidance) {
  return check_setting("guidance", guidance->weight) &&
         check_setting("death_cost", guidance->death_cost) &&
         check_setting("momentum_bonus", guidance->momentum_bonus) &&
         check_setting("nose_down_cost", guidance->nose_down_cost) &&
         check_setting("wall_factor", guidance->wall_factor) &&
         (guidance->weight == 0 || engine->guide || set_up_guide(engine));
}

const char *fgc_guidance_warning(fgc_engine *engine, const fgc_guidance *guidance,
                                 const uint32_t *row) {
  if (guidance->weight == 0) {
    return NULL;
  }
  fgc_load_alone(engine, 0, row)->packs[0].running = (lane_mask){-1};
  fgc_ledger_open(&engine->workspaces[0].ledgers[0]);
  return fgc_route_trouble(&engine->workspaces[0].navigators[0]);
}
