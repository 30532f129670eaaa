#include "world/trace.h"

#include "base/clock.h"
#include "base/text.h"
#include "world/workspace.h"

static const struct {
  const char *name, *unit;
} stages[FGC_STAGE_COUNT] = {
    [FGC_STAGE_BEGIN] = {"begin", "world-frames"},
    [FGC_STAGE_FORCES] = {"forces", "awake body-substeps"},
    [FGC_STAGE_ACTUATORS] = {"actuators", "vehicle-substeps"},
    [FGC_STAGE_TETHERS] = {"tethers", "attached tether-substeps"},
    [FGC_STAGE_MOTION] = {"motion", "awake body-substeps"},
    [FGC_STAGE_PAIR_CONTACTS] = {"pair_contacts", "contacts"},
    [FGC_STAGE_WALL_CONTACTS] = {"wall_contacts", "contacts"},
    [FGC_STAGE_SOLVER] = {"solver", "contacts"},
    [FGC_STAGE_CORRECTION] = {"correction", "touching body-substeps"},
    [FGC_STAGE_REWARDS] = {"rewards", "vehicle-frames"},
    [FGC_STAGE_MECHANICS] = {"mechanics", "world-frames"},
    [FGC_STAGE_EXTENSIONS] = {"extensions", "extension-frames"},
    [FGC_STAGE_PROBLEM] = {"problem", "world-frames"},
};

static int count_awake(const fgc_scene *scene, const fgc_pack *pack) {
  int count = 0;
  for (int i = 0; i < scene->body_count; i++) {
    count += lanes_count(pack->bodies[i].moving);
  }
  return count;
}

static int count_attached(const fgc_scene *scene, const fgc_pack *pack) {
  int count = 0;
  for (int i = 0; i < scene->tether_count; i++) {
    count += lanes_count(pack->running & (*fgc_tether_target(scene, pack, i) >= 0));
  }
  return count;
}

static int count_contacts(const fgc_pack *pack, bool on_walls) {
  int count = 0;
  for (int i = 0; i < pack->contact_count; i++) {
    if ((pack->contacts[i].b == NULL) == on_walls) {
      count += lanes_count(pack->contacts[i].touch.live);
    }
  }
  return count;
}

static int count_touching(const fgc_pack *pack) {
  int count = 0;
  for (int i = 0; i < pack->contact_body_count; i++) {
    count += lanes_count(pack->contact_bodies[i]->contact_count > 0);
  }
  return count;
}

// Only what happens in a world is counted, never what culling skips, so every build agrees.
static int count_work(const fgc_scene *scene, const fgc_pack *pack, fgc_stage stage) {
  int worlds = lanes_count(pack->running);
  switch (stage) {
  case FGC_STAGE_FORCES:
  case FGC_STAGE_MOTION:
    return count_awake(scene, pack);
  case FGC_STAGE_ACTUATORS:
  case FGC_STAGE_REWARDS:
    return worlds * scene->vehicle_count;
  case FGC_STAGE_TETHERS:
    return count_attached(scene, pack);
  case FGC_STAGE_PAIR_CONTACTS:
  case FGC_STAGE_WALL_CONTACTS:
    return count_contacts(pack, stage == FGC_STAGE_WALL_CONTACTS);
  case FGC_STAGE_SOLVER:
    return count_contacts(pack, true) + count_contacts(pack, false);
  case FGC_STAGE_CORRECTION:
    return count_touching(pack);
  case FGC_STAGE_EXTENSIONS:
    return worlds * scene->extension_count;
  default:
    return worlds;
  }
}

void fgc_trace_stage(fgc_trace_totals *totals, const fgc_block *block, fgc_stage stage) {
  bool timed = totals->mode == FGC_TRACE_TIMES;
  if (timed) {
    totals->milliseconds[stage] += fgc_milliseconds() - totals->stage_began;
  }
  for (int i = 0; i < block->pack_count; i++) {
    totals->work[stage] += count_work(block->scene, &block->packs[i], stage);
  }
  if (timed) {
    totals->stage_began = fgc_milliseconds();
  }
}

void fgc_set_trace(fgc_engine *engine, int mode) {
  bool known = mode == FGC_TRACE_WORK || mode == FGC_TRACE_TIMES;
  for (int i = 0; i < engine->threads; i++) {
    engine->workspaces[i].trace =
        (fgc_trace_totals){.mode = known ? (fgc_trace_mode)mode : FGC_TRACE_OFF};
  }
}

char *fgc_trace(const fgc_engine *engine) {
  int stage_count = engine->scene->has_problem ? FGC_STAGE_COUNT : FGC_STAGE_PROBLEM;
  fgc_text text = {0};
  for (int stage = 0; stage < stage_count; stage++) {
    double work = 0;
    double milliseconds = 0;
    for (int i = 0; i < engine->threads; i++) {
      work += engine->workspaces[i].trace.work[stage];
      milliseconds += engine->workspaces[i].trace.milliseconds[stage];
    }
    fgc_text_format(&text, "%c{\"name\":\"%s\",\"unit\":\"%s\",\"work\":%.0f",
                    stage == 0 ? '[' : ',', stages[stage].name, stages[stage].unit, work);
    if (engine->workspaces[0].trace.mode == FGC_TRACE_TIMES) {
      // A whole number with an exponent reads the same in every locale.
      fgc_text_format(&text, ",\"ms\":%.0fe-6", milliseconds * 1e6);
    }
    fgc_text_format(&text, "}");
  }
  fgc_text_format(&text, "]");
  return fgc_text_finish(&text);
}
