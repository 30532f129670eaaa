// Simulates the records of a run again, as they are read.
#ifndef FGC_NATIVE_REPLAY_H
#define FGC_NATIVE_REPLAY_H

#include "input.h"

// The run's scene from one frame on: as it began, or after an edit of its formulas.
typedef struct edition {
  int frame;
  loaded_scene loaded;
  fgc_engine *engine;
  uint32_t *row;
  float *earned; // by term
  struct edition *next;
} edition;

// Starts as zeros.
typedef struct {
  edition *current; // followed by those that have been read and are yet to begin
  int frames;
} replay;

// Takes a HEAD or an EDIT.
void add_edition(replay *run, const fgc_record *record, int physics);

// Prints the first difference, if there is one.
bool play_chunk(replay *run, const fgc_record *chunk);

void end_replay(replay *run);

#endif
