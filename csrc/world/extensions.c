#include "world/extensions.h"

#include "physics/frame.h"

// A world with a non-finite value dies, and the value becomes zero so that its row stays valid.
static lanes require_finite(fgc_pack *pack, lanes value) {
  lane_mask finite = lanes_finite(value);
  fgc_kill(pack, ~finite, FGC_DEATH_PLUGIN, 0);
  return lanes_where(finite, value);
}

static void run_extension(fgc_workspace *workspace, fgc_ledger *ledger,
                          const fgc_installed_extension *installed) {
  if (installed->extension->step) {
    fgc_world_view view = fgc_view_for(workspace, ledger->pack, installed);
    installed->extension->step(installed->parameters, &view);
    fgc_pay(ledger, FGC_TERM_EXTENSION, require_finite(ledger->pack, view.reward));
  }
}

// An extension need not ask whether a body has left the world: its pushes are undone here.
static void hold_inactive_cargo(const fgc_ledger *ledger, bool restore) {
  for (int i = 0; i < ledger->cargo_count; i++) {
    fgc_lane_body *cargo = &ledger->pack->bodies[ledger->cargo[i]];
    fgc_motion *motion = cargo->motion;
    if (restore) {
      lane_mask inactive = (motion->flags & FGC_FLAG_INACTIVE) != 0;
      motion->velocity = vector_select(inactive, cargo->start_velocity, motion->velocity);
      motion->spin = lanes_select(inactive, cargo->start_spin, motion->spin);
    }
    cargo->start_velocity = motion->velocity;
    cargo->start_spin = motion->spin;
  }
}

FGC_OUT_OF_LINE void run_in_pack(fgc_workspace *workspace, fgc_ledger *ledger) {
  const fgc_scene *scene = ledger->scene;
  if (scene->extension_count > 0) {
    hold_inactive_cargo(ledger, false);
    for (int i = 0; i < scene->extension_count; i++) {
      run_extension(workspace, ledger, &scene->extensions[i]);
    }
    hold_inactive_cargo(ledger, true);
    fgc_enforce_limits(ledger->block, ledger->pack);
  }
  lanes *words = (lanes *)ledger->pack->words;
  for (int word = scene->layout.auxiliary; word < scene->layout.storage; word++) {
    words[word] = require_finite(ledger->pack, words[word]);
  }
}

void fgc_run_extensions(fgc_workspace *workspace) {
  const fgc_scene *scene = workspace->block.scene;
  if (scene->extension_count == 0 && scene->layout.auxiliary == scene->layout.storage) {
    return;
  }
  for (int i = 0; i < workspace->block.pack_count; i++) {
    run_in_pack(workspace, &workspace->ledgers[i]);
  }
}
