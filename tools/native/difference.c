#include "difference.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
  MOST_FIELDS = 8,
  FLOAT_DIGITS = 9
};

// A part of the row (scene/layout.h), between two offsets that the description names.
typedef struct {
  const char *noun;
  const char *start; // NULL for the header
  const char *end;
  const char *types; // a letter for each field: f for a float, i for an integer
  const char *fields[MOST_FIELDS];
} row_part;

// Bodies come first, because a difference elsewhere mostly follows from theirs.
static const row_part PARTS[] = {
    {"body", "bodies", "gates", "ffffffi", {"x", "y", "vx", "vy", "angle", "omega", "flags"}},
    {"vehicle", "gates", "tethers", "i", {"gates"}},
    {"tether", "tethers", "pickups", "if", {"target", "length"}},
    {"pickup", "pickups", "auxiliary", "ffi", {"x", "y", "cooldown"}},
    {"plugin state", "auxiliary", "storage", "f", {"value"}},
    {"vehicle", "storage", "words", "fifi", {"load", "returning", "delivered", "cycles"}},
    {"world",
     NULL,
     "bodies",
     "iiiiiiii",
     {"tick", "random_low", "random_high", "gates", "pickups", "deliveries", "catches", "death"}},
};

// A float is printed with the fewest digits that tell it from its neighbours.
static void print_word(const void *word, char type) {
  int32_t integer = 0;
  float value = 0;
  memcpy(&integer, word, sizeof integer);
  memcpy(&value, word, sizeof value);
  char text[32];
  snprintf(text, sizeof text, "%d", integer);
  for (int digits = 6; type == 'f' && digits <= FLOAT_DIGITS; digits++) {
    snprintf(text, sizeof text, "%.*g", digits, value);
    if (strtof(text, NULL) == value) {
      break;
    }
  }
  fputs(text, stdout);
}

static void print_values(const void *recorded, const void *replayed, char type) {
  fputs(" is ", stdout);
  print_word(recorded, type);
  fputs(" in the run and ", stdout);
  print_word(replayed, type);
  puts(" when replayed.");
}

void print_row_difference(int frame, const cJSON *layout, const uint32_t *recorded,
                          const uint32_t *replayed) {
  for (const row_part *part = PARTS; part < PARTS + sizeof PARTS / sizeof *PARTS; part++) {
    int start = part->start ? (int)number_or(layout, part->start, 0) : 0;
    int end = (int)number_or(layout, part->end, 0);
    int width = (int)strlen(part->types);
    for (int word = start; word < end; word++) {
      if (recorded[word] == replayed[word]) {
        continue;
      }
      int field = (word - start) % width;
      printf("Frame %d differs: %s ", frame, part->noun);
      if (part->start) {
        printf("%d ", (word - start) / width);
      }
      fputs(part->fields[field], stdout);
      print_values(&recorded[word], &replayed[word], part->types[field]);
      return;
    }
  }
}

bool print_reward_difference(int frame, const float *recorded, const float *replayed) {
  for (int term = 0; term < FGC_TERM_COUNT; term++) {
    if (recorded[term] != replayed[term]) {
      printf("Frame %d differs: reward %s", frame, fgc_term_name(term));
      print_values(&recorded[term], &replayed[term], 'f');
      return true;
    }
  }
  return false;
}
