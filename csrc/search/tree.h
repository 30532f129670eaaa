// The ancestry of a Wave: one layer of nodes for each iteration, and one node for each walker.
//
// Growing only copies the walkers' arrays. Pruning waits until the tree is read, because a search
// in which nobody clones would need room for every node anyway.
#ifndef FGC_SEARCH_TREE_H
#define FGC_SEARCH_TREE_H

#include "base/memory.h"

typedef struct {
  int width; // walkers
  int action_size, pose_size;
  int depth; // layers so far

  // Each is [layers][width], times the size that it names.
  int32_t *sources; // the parent's place in the layer above; unused in the first layer
  float *actions;
  float *poses;
  float *returns;
  uint8_t *dead;

  int32_t *numbers; // a node's public number, or 0 when it is pruned; set by fgc_tree_number
  int32_t *trail;   // [layers], set by fgc_tree_trace
} fgc_tree;

// Takes room for `layers` layers, once the width and sizes are set.
void fgc_tree_carve(fgc_tree *tree, fgc_arena *arena, int layers);

// Numbers the nodes from 1, by depth: all of them, or only the last layer and its ancestors.
// Returns how many there are with the root, which is number 0.
int fgc_tree_number(fgc_tree *tree, bool pruned);

// Writes each numbered node at its number, leaving the root's place alone.
void fgc_tree_write(const fgc_tree *tree, int32_t *parents, float *actions, float *poses,
                    float *returns, uint8_t *dead);

// Fills `trail` with the nodes from the first layer down to `node`, and returns how many they are.
// Nodes are indices into the arrays above.
int fgc_tree_trace(fgc_tree *tree, int node);

#endif
