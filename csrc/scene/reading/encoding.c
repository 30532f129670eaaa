#include <stdint.h>

#include "scene/reading/parse.h"

enum {
  BYTE_ORDER_MARK = 0xFEFF,
  HIGH_SURROGATES = 0xD800,
  LOW_SURROGATES = 0xDC00,
  AFTER_SURROGATES = 0xE000,
  LAST_CHARACTER = 0x10FFFF,
  INVALID = LAST_CHARACTER + 1,
};

typedef struct {
  const unsigned char *at, *end;
  int width; // bytes in a code unit
  bool big_endian;
} decoder;

// JSON starts with a byte order mark or an ASCII character, so the first bytes give the encoding.
static decoder detect(const unsigned char *bytes, size_t length) {
  decoder input = {.at = bytes, .end = bytes + length, .width = 1};
  if (length < 2) {
    return input;
  }
  input.big_endian = bytes[0] == 0 || (bytes[0] == 0xFE && bytes[1] == 0xFF);
  if (input.big_endian || bytes[1] == 0 || (bytes[0] == 0xFF && bytes[1] == 0xFE)) {
    const unsigned char *high_half = input.big_endian ? bytes : bytes + 2;
    input.width = length >= 4 && high_half[0] == 0 && high_half[1] == 0 ? 4 : 2;
  }
  return input;
}

static uint32_t next_unit(decoder *input) {
  if (input->end - input->at < input->width) {
    input->at = input->end;
    return INVALID;
  }
  uint32_t unit = 0;
  for (int i = 0; i < input->width; i++) {
    unit = unit << 8 | input->at[input->big_endian ? i : input->width - 1 - i];
  }
  input->at += input->width;
  return unit;
}

static uint32_t finish_utf8(decoder *input, uint32_t lead) {
  static const uint32_t least[] = {0, 0x80, 0x800, 0x10000};
  if (lead < 0xC0 || lead >= 0xF8) {
    return INVALID;
  }
  int following = 1 + (lead >= 0xE0) + (lead >= 0xF0);
  uint32_t character = lead & (0x3FU >> following);
  for (int i = 0; i < following; i++) {
    uint32_t unit = next_unit(input);
    if (unit >> 6 != 2) {
      return INVALID;
    }
    character = character << 6 | (unit & 0x3F);
  }
  return character >= least[following] ? character : INVALID;
}

static uint32_t next_character(decoder *input) {
  uint32_t character = next_unit(input);
  if (input->width == 1 && character >= 0x80) {
    character = finish_utf8(input, character);
  } else if (input->width == 2 && character >= HIGH_SURROGATES && character < LOW_SURROGATES) {
    uint32_t low = next_unit(input);
    if (low >= LOW_SURROGATES && low < AFTER_SURROGATES) {
      character = 0x10000 + ((character - HIGH_SURROGATES) << 10) + (low - LOW_SURROGATES);
    }
  }
  return character >= HIGH_SURROGATES && character < AFTER_SURROGATES ? INVALID : character;
}

static char *put_utf8(char *out, uint32_t character) {
  static const uint32_t lead[] = {0, 0xC0, 0xE0, 0xF0};
  int following = (character >= 0x80) + (character >= 0x800) + (character >= 0x10000);
  *out++ = (char)(lead[following] | character >> (6 * following));
  while (following-- > 0) {
    *out++ = (char)(0x80 | (character >> (6 * following) & 0x3F));
  }
  return out;
}

const char *fgc_decode(fgc_compiler *compiler, const char *bytes, size_t length) {
  decoder input = detect((const unsigned char *)bytes, length);
  // Two bytes of UTF-16 take at most three of UTF-8.
  char *source = fgc_scratch(compiler, length + (input.width == 2 ? length / 2 : 0) + 1, 1);
  char *out = source;
  while (source && input.at < input.end) {
    uint32_t character = next_character(&input);
    if (character == 0 || character > LAST_CHARACTER) {
      fgc_refuse_source(compiler, source, out, "bad_encoding",
                        "this is not UTF-8 or UTF-16 text; save the file as JSON in UTF-8");
      return NULL;
    }
    if (character != BYTE_ORDER_MARK || out != source) {
      out = put_utf8(out, character);
    }
  }
  return source;
}
