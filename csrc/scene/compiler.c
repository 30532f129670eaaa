#include "scene/compiler.h"

#include <cJSON.h>
#include <stdlib.h>
#include <string.h>

enum {
  BLOCK_BYTES = 64 << 10
};

struct fgc_scratch_block {
  struct fgc_scratch_block *previous;
  size_t used, capacity;
  _Alignas(8) unsigned char bytes[];
};

void fgc_compiler_begin(fgc_compiler *compiler) {
  *compiler = (fgc_compiler){.nothing = {.compiler = compiler}};
}

void fgc_compiler_end(fgc_compiler *compiler) {
  cJSON_Delete(compiler->json);
  while (compiler->scratch) {
    struct fgc_scratch_block *block = compiler->scratch;
    compiler->scratch = block->previous;
    free(block);
  }
}

void *fgc_scratch(fgc_compiler *compiler, size_t count, size_t size) {
  size_t bytes = (count * size + 7) & ~(size_t)7;
  struct fgc_scratch_block *block = compiler->scratch;
  if (!block || block->capacity - block->used < bytes) {
    size_t capacity = bytes > BLOCK_BYTES ? bytes : BLOCK_BYTES;
    block = calloc(1, sizeof *block + capacity);
    if (!block) {
      compiler->out_of_memory = true;
      return NULL;
    }
    block->previous = compiler->scratch;
    block->capacity = capacity;
    compiler->scratch = block;
  }
  void *memory = block->bytes + block->used;
  block->used += bytes;
  return memory;
}

const char *fgc_keep(fgc_compiler *compiler, fgc_text *text) {
  size_t size = text->length + 1;
  char *finished = fgc_text_finish(text);
  char *kept = finished ? fgc_scratch(compiler, size, 1) : NULL;
  if (kept) {
    memcpy(kept, finished, size);
  } else {
    compiler->out_of_memory = true;
  }
  fgc_release(finished);
  return kept ? kept : "";
}
