// From a formula's text to a node of the graph. What its names mean is the caller's business.
#ifndef FGC_FORMULA_PARSER_H
#define FGC_FORMULA_PARSER_H

#include "formula/graph.h"
#include "formula/reader.h"

#define FGC_MOST_FORMULA_LEVELS 64

enum {
  FGC_MOST_REFERENCE_NAMES = 3
};

// Names joined by dots, the first perhaps with an index: pad, ship.x, bodies[2].nose.x.
typedef struct {
  fgc_written_name names[FGC_MOST_REFERENCE_NAMES];
  int count;
  int index; // or -1
} fgc_reference;

typedef struct fgc_parser fgc_parser;

struct fgc_parser {
  // Given.
  fgc_graph *graph;
  int random_word; // the row's random state, or -1 where nothing may be drawn
  // The value of `reference`. It reports what it cannot find to `reader`.
  fgc_node (*resolve)(fgc_parser *parser);

  fgc_reader reader;
  fgc_reference reference; // the last one read
  int level;
};

// Afterwards `parser->reader.code` is NULL, or says why the node means nothing.
fgc_node fgc_parse_formula(fgc_parser *parser, const char *text);

#endif
