#include "scene/reading/suggest.h"

#include <string.h>

bool fgc_offer_choices(fgc_suggestion *suggestion, fgc_compiler *compiler, const char *choices) {
  size_t written_length = strlen(suggestion->written);
  while (*choices) {
    size_t length = strcspn(choices, "|");
    if (length == written_length && strncmp(choices, suggestion->written, length) == 0) {
      return true;
    }
    char *choice = fgc_scratch(compiler, length + 1, 1);
    if (choice) {
      fgc_offer(suggestion, NULL, memcpy(choice, choices, length));
    }
    choices += length + (choices[length] == '|');
  }
  return false;
}

const char *fgc_hint(const fgc_suggestion *suggestion, fgc_compiler *compiler) {
  fgc_text text = {0};
  const char *owner = suggestion->owner;
  if (suggestion->nearest) {
    fgc_write_format(&text, "; did you mean \"%s%s%s\"?", owner ? owner : "", owner ? "." : "",
                     suggestion->nearest);
  }
  return fgc_keep(compiler, &text);
}
