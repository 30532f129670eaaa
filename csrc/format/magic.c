#include "format/magic.h"

#include "base/error.h"

#include <string.h>

enum {
  MAGIC_BYTES = 4
};

typedef struct {
  const char *start;
  const char *what;
} signature;

static const signature SIGNATURES[] = {
    {"FGLS", "a saved state (.fgcs)"},
    {"FGLP", "a planner checkpoint (.fgcp)"},
    {"FGLR", "a recorded run (.fgcrec)"},
    {"FGCS", "a state saved by the fractal-control lab, another program with its own formats"},
    {"FGCR", "a run saved by the fractal-control lab, another program with its own formats"},
    {"{\"format\":\"fgc", "a run as JSON (.fgclab), which `fgc export` converts"},
    {"{", "JSON text"},
    {"\x1f\x8b", "a gzip archive"},
    {"PK\x03\x04", "a zip archive"},
};

static const char *identify(const uint8_t *bytes, size_t size) {
  for (size_t i = 0; i < sizeof SIGNATURES / sizeof *SIGNATURES; i++) {
    size_t length = strlen(SIGNATURES[i].start);
    if (size >= length && memcmp(bytes, SIGNATURES[i].start, length) == 0) {
      return SIGNATURES[i].what;
    }
  }
  return NULL;
}

static bool mentions(const uint8_t *bytes, size_t size, const char *text) {
  size_t length = strlen(text);
  for (size_t i = 0; i + length <= size; i++) {
    if (memcmp(bytes + i, text, length) == 0) {
      return true;
    }
  }
  return false;
}

bool fgc_check_magic(const uint8_t *bytes, size_t size, const char *magic) {
  const char *wanted = identify((const uint8_t *)magic, MAGIC_BYTES);
  if (size == 0) {
    return fgc_fail("truncated_file", "The file is empty; expected %s.", wanted);
  }
  if (memcmp(bytes, magic, size < MAGIC_BYTES ? size : MAGIC_BYTES) == 0) {
    return size >= MAGIC_BYTES || fgc_fail("truncated_file", "The file is truncated.");
  }
  const char *found = identify(bytes, size);
  if (bytes[0] == '{' && mentions(bytes, size, "fractal-control")) {
    found = "JSON saved by the fractal-control lab, another program with its own formats";
  }
  if (!found) {
    return fgc_fail("foreign_file", "The file is not %s.", wanted);
  }
  return fgc_fail("foreign_file", "Expected %s, but the file is %s.", wanted, found);
}
