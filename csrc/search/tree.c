#include "search/tree.h"

void fgc_tree_carve(fgc_tree *tree, fgc_arena *arena, int layers) {
  uint64_t nodes = (uint64_t)layers * (uint64_t)tree->width;
  tree->sources = FGC_TAKE(arena, int32_t, nodes);
  tree->actions = FGC_TAKE(arena, float, tree->action_size *nodes);
  tree->poses = FGC_TAKE(arena, float, tree->pose_size *nodes);
  tree->returns = FGC_TAKE(arena, float, nodes);
  tree->dead = FGC_TAKE(arena, uint8_t, nodes);
  tree->numbers = FGC_TAKE(arena, int32_t, nodes);
  tree->trail = FGC_TAKE(arena, int32_t, layers);
}

// Sets `numbers` to 1 for the nodes to keep, and 0 for the rest.
static void mark_kept_nodes(fgc_tree *tree, bool pruned) {
  int width = tree->width;
  int nodes = tree->depth * width;
  int first_kept = pruned && nodes > 0 ? nodes - width : 0;
  for (int node = 0; node < nodes; node++) {
    tree->numbers[node] = node >= first_kept;
  }
  for (int layer = first_kept; layer > 0; layer -= width) {
    int32_t *above = tree->numbers + layer - width;
    for (int node = layer; node < layer + width; node++) {
      above[tree->sources[node]] |= tree->numbers[node];
    }
  }
}

int fgc_tree_number(fgc_tree *tree, bool pruned) {
  mark_kept_nodes(tree, pruned);
  int nodes = tree->depth * tree->width;
  int count = 1;
  for (int node = 0; node < nodes; node++) {
    int kept = tree->numbers[node];
    tree->numbers[node] = kept * count;
    count += kept;
  }
  return count;
}

static int parent_of(const fgc_tree *tree, int node) {
  return (node / tree->width - 1) * tree->width + tree->sources[node];
}

static void copy_floats(float *to, int to_index, const float *from, int from_index, int size) {
  for (int i = 0; i < size; i++) {
    to[to_index * size + i] = from[from_index * size + i];
  }
}

void fgc_tree_write(const fgc_tree *tree, int32_t *parents, float *actions, float *poses,
                    float *returns, uint8_t *dead) {
  int nodes = tree->depth * tree->width;
  for (int node = 0; node < nodes; node++) {
    int number = tree->numbers[node];
    if (number == 0) {
      continue;
    }
    parents[number] = node < tree->width ? 0 : tree->numbers[parent_of(tree, node)];
    copy_floats(actions, number, tree->actions, node, tree->action_size);
    copy_floats(poses, number, tree->poses, node, tree->pose_size);
    returns[number] = tree->returns[node];
    dead[number] = tree->dead[node];
  }
}

int fgc_tree_trace(fgc_tree *tree, int node) {
  int length = node / tree->width + 1;
  for (int layer = length - 1; layer >= 0; layer--) {
    tree->trail[layer] = node;
    node = parent_of(tree, node);
  }
  return length;
}
