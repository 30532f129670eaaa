// A Wave's tree as callers see it, and the replay of its branches.
#include <string.h>

#include "base/error.h"
#include "search/wave.h"

int fgc_wave_tree_size(fgc_wave *wave) {
  int recording = wave->settings.recording;
  if (!wave->begun || recording == FGC_RECORDING_OFF) {
    return 0;
  }
  return fgc_tree_number(&wave->tree, recording == FGC_RECORDING_PRUNED);
}

void fgc_wave_tree(fgc_wave *wave, int32_t *parents, float *actions, float *poses, float *returns,
                   uint8_t *dead) {
  if (fgc_wave_tree_size(wave) == 0) {
    return;
  }
  parents[0] = -1;
  memset(actions, 0, (size_t)wave->action_size * sizeof *actions);
  fgc_read_poses(wave->engine->scene, wave->root, poses);
  returns[0] = 0;
  dead[0] = wave->root[FGC_HEADER_DEATH] != 0;
  fgc_tree_write(&wave->tree, parents, actions, poses, returns, dead);
}

// Leaves the branch to a numbered node in the tree's trail, and returns its length.
static int trace_numbered(fgc_tree *tree, int number) {
  if (number == 0) {
    return 0;
  }
  int node = 0;
  while (tree->numbers[node] != number) {
    node++;
  }
  return fgc_tree_trace(tree, node);
}

bool fgc_wave_replay(fgc_wave *wave, int node, fgc_engine *engine) {
  int count = fgc_wave_tree_size(wave);
  if (node < 0 || node >= count) {
    return fgc_fail("bad_node", "There is no node %d: the search tree has %d.", node, count);
  }
  if (engine == wave->engine || engine->scene->identity != wave->engine->scene->identity) {
    return fgc_fail("bad_engine", "A branch is replayed in another engine of the same scene.");
  }
  int length = trace_numbered(&wave->tree, node);
  if (fgc_frames_left(engine) < (double)length * wave->settings.frames) {
    return fgc_fail("frame_limit", "The branch is longer than the engine's frame limit allows.");
  }
  fgc_set_rows(engine, 0, 1, wave->root);
  for (int slot = 0; slot < length; slot++) {
    const float *action = wave->tree.actions + wave->tree.trail[slot] * wave->action_size;
    fgc_engine_advance(
        engine,
        &(fgc_advance){.count = 1, .slots = 1, .frames = wave->settings.frames, .actions = action});
  }
  return true;
}
