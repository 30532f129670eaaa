#include "difference.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
  FLOAT_DIGITS = 9
};

// A float is printed with the fewest digits that tell it from its neighbours.
static void print_word(const void *word, bool is_float) {
  int32_t integer = 0;
  float value = 0;
  memcpy(&integer, word, sizeof integer);
  memcpy(&value, word, sizeof value);
  char text[32];
  snprintf(text, sizeof text, "%d", integer);
  for (int digits = 6; is_float && digits <= FLOAT_DIGITS; digits++) {
    snprintf(text, sizeof text, "%.*g", digits, value);
    if (strtof(text, NULL) == value) {
      break;
    }
  }
  fputs(text, stdout);
}

static void print_values(const void *recorded, const void *replayed, bool is_float) {
  fputs(" is ", stdout);
  print_word(recorded, is_float);
  fputs(" in the run and ", stdout);
  print_word(replayed, is_float);
  puts(" when replayed.");
}

static void print_owner(const cJSON *part, int item) {
  const char *name = cJSON_GetStringValue(cJSON_GetArrayItem(member(part, "names"), item));
  printf("%s ", text_of(part, "noun"));
  if (name) {
    printf("%s ", name);
  } else if (strcmp(part->string, "header") != 0) {
    printf("%d ", item);
  }
}

static bool print_part_difference(int frame, const cJSON *part, const uint32_t *recorded,
                                  const uint32_t *replayed) {
  const cJSON *fields = member(part, "fields");
  int start = (int)number_or(part, "start", 0);
  int width = cJSON_GetArraySize(fields);
  int end = start + width * (int)number_or(part, "count", 0);
  for (int word = start; word < end; word++) {
    if (recorded[word] != replayed[word]) {
      const cJSON *field = cJSON_GetArrayItem(fields, (word - start) % width);
      printf("Frame %d differs: ", frame);
      print_owner(part, (word - start) / width);
      fputs(text_of(field, "name"), stdout);
      print_values(&recorded[word], &replayed[word], strcmp(text_of(field, "type"), "float") == 0);
      return true;
    }
  }
  return false;
}

// Causes come before what follows from them: joints, then bodies, and the header last.
void print_row_difference(int frame, const cJSON *description, const uint32_t *recorded,
                          const uint32_t *replayed) {
  const cJSON *header = row_part(description, "header");
  const cJSON *joints = row_part(description, "joints");
  if (joints && print_part_difference(frame, joints, recorded, replayed)) {
    return;
  }
  for (const cJSON *part = header->next; part; part = part->next) {
    if (print_part_difference(frame, part, recorded, replayed)) {
      return;
    }
  }
  print_part_difference(frame, header, recorded, replayed);
}

bool print_reward_difference(int frame, const cJSON *description, const float *recorded,
                             const float *replayed) {
  const cJSON *term = NULL;
  cJSON_ArrayForEach(term, member(description, "terms")) {
    if (*recorded != *replayed) {
      printf("Frame %d differs: reward %s", frame, text_of(term, "name"));
      print_values(recorded, replayed, true);
      return true;
    }
    recorded++;
    replayed++;
  }
  return false;
}
