// Telling our files from each other and from files that only look like them.
#ifndef FGC_FORMAT_MAGIC_H
#define FGC_FORMAT_MAGIC_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// True when `bytes` begin with the four letters of `magic`. Otherwise fails, saying what they are.
bool fgc_check_magic(const uint8_t *bytes, size_t size, const char *magic);

#endif
