#include "base/nearest_name.h"

#include <string.h>

#include "base/maths.h"

enum {
  LONGEST_NAME = 48, // bytes; longer ones get no suggestion
  SHORTEST_STEM = 4,
  EDIT_COST = 2,
  STEM_COST = 5, // between two and three edits
  NESTED_COST = 1,
};

// Ignores case, and takes hyphens and spaces for underscores.
static int folded(char character) {
  if (character == '-' || character == ' ') {
    return '_';
  }
  return character >= 'A' && character <= 'Z' ? character - 'A' + 'a' : character;
}

// The fewest insertions, deletions, substitutions and swaps of neighbours that turn one into the
// other.
static int edit_distance(const char *a, int a_length, const char *b, int b_length) {
  int table[LONGEST_NAME + 1][LONGEST_NAME + 1];
  for (int i = 0; i <= a_length; i++) {
    for (int j = 0; j <= b_length; j++) {
      if (i == 0 || j == 0) {
        table[i][j] = i + j;
        continue;
      }
      int best = fgc_min_int(table[i - 1][j], table[i][j - 1]) + 1;
      best = fgc_min_int(best, table[i - 1][j - 1] + (folded(a[i - 1]) != folded(b[j - 1])));
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        best = fgc_min_int(best, table[i - 2][j - 2] + 1);
      }
      table[i][j] = best;
    }
  }
  return table[a_length][b_length];
}

// Below zero when the two are not alike.
static int difference(const char *written, const char *name) {
  if (strlen(written) > LONGEST_NAME || strlen(name) > LONGEST_NAME) {
    return -1;
  }
  int written_length = (int)strlen(written);
  int name_length = (int)strlen(name);
  int edits = edit_distance(written, written_length, name, name_length);
  if (edits <= (fgc_min_int(written_length, name_length) + 1) / 3) {
    return edits * EDIT_COST;
  }
  // As "gate_reward" holds "gate", "gusting_wind" holds "wind" and "position" starts with "pos".
  bool shares_stem = (name_length >= SHORTEST_STEM && strstr(written, name)) ||
                     (written_length >= SHORTEST_STEM && strstr(name, written)) ||
                     (written_length >= 3 && strstr(name, written) == name);
  return shares_stem ? STEM_COST : -1;
}

void fgc_offer(fgc_suggestion *suggestion, const char *owner, const char *name) {
  int cost = difference(suggestion->written, name);
  if (cost < 0) {
    return;
  }
  cost += owner ? NESTED_COST : 0;
  if (!suggestion->nearest || cost < suggestion->cost) {
    *suggestion = (fgc_suggestion){suggestion->written, owner, name, cost};
  }
}
