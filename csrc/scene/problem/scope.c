#include "scene/problem/scope.h"

#include <string.h>

static const char SELF[] = "self";

// Some neighbours in the sorted list of names.
typedef struct {
  const fgc_named *first, *end;
} namesakes;

static namesakes find_named(const fgc_formulas *formulas, const char *name) {
  const fgc_named *first = formulas->names;
  const fgc_named *last = first + formulas->name_count;
  for (const fgc_named *end = last; first < end;) {
    const fgc_named *middle = first + (end - first) / 2;
    if (strcmp(middle->name, name) < 0) {
      first = middle + 1;
    } else {
      end = middle;
    }
  }
  namesakes found = {first, first};
  while (found.end < last && strcmp(found.end->name, name) == 0) {
    found.end++;
  }
  return found;
}

static bool is_thing(const fgc_named *named) {
  return named->kind >= FGC_NAME_BODY;
}

static void offer_properties(fgc_suggestion *suggestion, const fgc_property *list) {
  for (; list->name; list++) {
    fgc_offer(suggestion, NULL, list->name);
  }
}

// Returns the body's channel of the suggestion's name, or else -1, having offered the others.
static int find_channel(const fgc_scene *scene, int body, fgc_suggestion *suggestion) {
  for (int i = 0; i < scene->vehicle_count; i++) {
    const fgc_vehicle *vehicle = &scene->vehicles[i];
    for (int j = 0; vehicle->body == body && j < vehicle->channel_count; j++) {
      const char *name = scene->formulas->channels[vehicle->first_channel + j].name;
      if (strcmp(name, suggestion->written) == 0) {
        return vehicle->first_channel + j;
      }
      fgc_offer(suggestion, NULL, name);
    }
  }
  return -1;
}

// NULL for any other thing.
static const fgc_sensor *sensor_of(const fgc_scope *scope, const fgc_named *thing) {
  return thing->kind == FGC_NAME_SENSOR ? &scope->scene->formulas->sensors.list[thing->sensor]
                                        : NULL;
}

// Returns the reading of the suggestion's name, or else NULL, having offered the others.
static const fgc_reading *find_reading(const fgc_sensor *sensor, fgc_suggestion *suggestion) {
  for (int i = 0; sensor && i < sensor->reading_count; i++) {
    if (strcmp(sensor->readings[i].name, suggestion->written) == 0) {
      return &sensor->readings[i];
    }
    fgc_offer(suggestion, NULL, sensor->readings[i].name);
  }
  return NULL;
}

static bool is_carried(const fgc_named *thing) {
  return thing->kind == FGC_NAME_POINT || thing->kind == FGC_NAME_SENSOR;
}

static void require_senses(fgc_scope *scope, const fgc_written_name *name) {
  if (!scope->scene->has_formulas) {
    fgc_fault(&scope->parser.reader, name->at, "not_kept",
              "only a scene with a problem keeps \"%s\"", name->text);
  }
}

static fgc_node read_channel(fgc_scope *scope, const fgc_written_name *name, int channel) {
  require_senses(scope, name);
  return fgc_word_node(scope->parser.graph, scope->scene->layout.action + channel);
}

static fgc_node read_property(fgc_scope *scope, const fgc_written_name *name,
                              const fgc_property *property, fgc_named thing) {
  if (property->sensed) {
    require_senses(scope, name);
  }
  return property->build(&(fgc_subject){scope->scene, scope->parser.graph, thing}, property->which);
}

static fgc_node refuse_name(fgc_scope *scope, fgc_suggestion *suggestion, bool wants_thing) {
  const fgc_formulas *formulas = scope->scene->formulas;
  const fgc_written_name *name = &scope->parser.reference.names[0];
  for (int i = 0; i < formulas->name_count; i++) {
    if (!wants_thing || is_thing(&formulas->names[i])) {
      fgc_offer(suggestion, NULL, formulas->names[i].name);
    }
  }
  fgc_fault_unknown(&scope->parser.reader, name->at, suggestion, "there is no \"%s\"", name->text);
  return FGC_ZERO_NODE;
}

static fgc_node read_value(fgc_scope *scope, const fgc_named *value) {
  const fgc_scene *scene = scope->scene;
  if (value->kind == FGC_NAME_PARAMETER) {
    return (fgc_node)(FGC_FIRST_PARAMETER_NODE + value->index);
  }
  if (value->kind == FGC_NAME_VARIABLE) {
    return fgc_word_node(scope->parser.graph, scene->layout.variables + value->index);
  }
  if (scope->defined && !scope->defined[value->index]) {
    scope->awaited = value->index;
    fgc_fault(&scope->parser.reader, scope->parser.reference.names[0].at, "undefined",
              "\"%s\" has a fault of its own", value->name);
  }
  return fgc_first_of(scene->formulas, FGC_PART_LET)[value->index].node;
}

static fgc_node resolve_bare_name(fgc_scope *scope, const fgc_written_name *name) {
  fgc_suggestion suggestion = {.written = name->text};
  int channel = scope->self < 0 ? -1 : find_channel(scope->scene, scope->self, &suggestion);
  if (channel >= 0) {
    return read_channel(scope, name, channel);
  }
  const fgc_property *constant = fgc_find_constant(name->text);
  if (constant) {
    return read_property(scope, name, constant, (fgc_named){0});
  }
  namesakes found = find_named(scope->scene->formulas, name->text);
  if (found.first == found.end) {
    offer_properties(&suggestion, fgc_constants);
    return refuse_name(scope, &suggestion, false);
  }
  if (!is_thing(found.first)) {
    return read_value(scope, found.first);
  }
  const char *example = fgc_properties[found.first->kind]->name;
  const fgc_sensor *sensor = sensor_of(scope, found.first);
  example = sensor && sensor->reading_count > 0 ? sensor->readings->name : example;
  fgc_fault(&scope->parser.reader, name->at, "needs_property",
            "\"%s\" is a %s, not a number; add a property, such as .%s", name->text,
            fgc_kind_names[found.first->kind], example ? example : "q");
  return FGC_ZERO_NODE;
}

static bool find_item(fgc_scope *scope, fgc_named *item) {
  const fgc_reference *reference = &scope->parser.reference;
  const fgc_written_name *name = &reference->names[0];
  fgc_reader *reader = &scope->parser.reader;
  fgc_suggestion suggestion = {.written = name->text};
  for (int i = 0; fgc_named_list_at(scope->scene, i).key; i++) {
    fgc_named_list list = fgc_named_list_at(scope->scene, i);
    if (strcmp(list.key, name->text) != 0) {
      fgc_offer(&suggestion, NULL, list.key);
    } else if (reference->index < list.count) {
      *item = fgc_item_of(list, reference->index);
      return true;
    } else {
      fgc_fault(reader, name->at, "bad_index",
                "there is no %s[%d]; the list has %d, counted from 0", list.key, reference->index,
                list.count);
    }
  }
  fgc_fault_unknown(reader, name->at, &suggestion, "there is no list \"%s\"", name->text);
  return false;
}

static void require_only_one(fgc_scope *scope, namesakes things, const fgc_named *thing) {
  if (thing + 1 < things.end && thing[1].kind == thing->kind) {
    fgc_fault(&scope->parser.reader, scope->parser.reference.names[0].at, "ambiguous_name",
              "more than one %s is called \"%s\"; %s", fgc_kind_names[thing->kind], thing->name,
              is_carried(thing) ? "put its body's name and a dot before it"
                                : "rename one, or use its index");
  }
}

// The last name of the reference, as a property of the first of `things` that has it.
static fgc_node resolve_property(fgc_scope *scope, namesakes things) {
  const fgc_reference *reference = &scope->parser.reference;
  const fgc_written_name *name = &reference->names[reference->count - 1];
  fgc_suggestion suggestion = {.written = name->text};
  for (const fgc_named *thing = things.first; thing < things.end; thing++) {
    const fgc_property *property = fgc_find_property(fgc_properties[thing->kind], name->text);
    if (property) {
      require_only_one(scope, things, thing);
      return read_property(scope, name, property, *thing);
    }
    bool is_body = thing->kind == FGC_NAME_BODY;
    int channel = is_body ? find_channel(scope->scene, thing->index, &suggestion) : -1;
    if (channel >= 0) {
      require_only_one(scope, things, thing);
      return read_channel(scope, name, channel);
    }
    const fgc_reading *reading = find_reading(sensor_of(scope, thing), &suggestion);
    if (reading) {
      require_only_one(scope, things, thing);
      return reading->node;
    }
    offer_properties(&suggestion, fgc_properties[thing->kind]);
  }
  fgc_fault_unknown(&scope->parser.reader, name->at, &suggestion, "this %s has no property \"%s\"",
                    fgc_kind_names[things.first->kind], name->text);
  return FGC_ZERO_NODE;
}

static bool is_point_of(const fgc_named *point, const fgc_named *owner) {
  return owner->kind == FGC_NAME_BODY && is_carried(point) && point->index == owner->index;
}

// ship.nose.x, or ship.eyes.ray1
static fgc_node resolve_point(fgc_scope *scope, namesakes owners) {
  const fgc_formulas *formulas = scope->scene->formulas;
  const fgc_written_name *name = &scope->parser.reference.names[1];
  require_only_one(scope, owners, owners.first);
  namesakes points = find_named(formulas, name->text);
  for (const fgc_named *point = points.first; point < points.end; point++) {
    if (is_point_of(point, owners.first)) {
      return resolve_property(scope, (namesakes){point, point + 1});
    }
  }
  fgc_suggestion suggestion = {.written = name->text};
  for (int i = 0; i < formulas->name_count; i++) {
    if (is_point_of(&formulas->names[i], owners.first)) {
      fgc_offer(&suggestion, NULL, formulas->names[i].name);
    }
  }
  fgc_fault_unknown(&scope->parser.reader, name->at, &suggestion, "this %s has no point \"%s\"",
                    fgc_kind_names[owners.first->kind], name->text);
  return FGC_ZERO_NODE;
}

// The things that the reference starts with; none after a fault. `unnamed` is room for one.
static namesakes find_things(fgc_scope *scope, fgc_named *unnamed) {
  const fgc_written_name *name = &scope->parser.reference.names[0];
  if (scope->parser.reference.index >= 0) {
    return (namesakes){unnamed, unnamed + find_item(scope, unnamed)};
  }
  if (scope->self >= 0 && strcmp(name->text, SELF) == 0) {
    *unnamed = (fgc_named){.kind = FGC_NAME_BODY, .index = scope->self};
    return (namesakes){unnamed, unnamed + 1};
  }
  namesakes found = find_named(scope->scene->formulas, name->text);
  bool is_value = found.first < found.end && !is_thing(found.first);
  found.first += is_value;
  if (found.first == found.end && (is_value || fgc_find_constant(name->text))) {
    fgc_fault(&scope->parser.reader, name->at, "not_a_thing",
              "\"%s\" is a number, not a body, point or zone", name->text);
  } else if (found.first == found.end) {
    refuse_name(scope, &(fgc_suggestion){.written = name->text}, true);
  }
  return found;
}

static fgc_node resolve(fgc_parser *parser) {
  fgc_scope *scope = (fgc_scope *)parser;
  const fgc_reference *reference = &parser->reference;
  if (reference->count == 1 && reference->index < 0) {
    return resolve_bare_name(scope, &reference->names[0]);
  }
  fgc_named unnamed = {.kind = FGC_NAME_BODY};
  namesakes things = find_things(scope, &unnamed);
  if (reference->count == 1) {
    fgc_fault_unexpected(&parser->reader, "a property, such as .x,");
  }
  if (parser->reader.code || things.first == things.end) {
    return FGC_ZERO_NODE;
  }
  return reference->count == 2 ? resolve_property(scope, things) : resolve_point(scope, things);
}

void fgc_scope_begin(fgc_scope *scope, const fgc_scene *scene, fgc_graph *graph) {
  *scope = (fgc_scope){.parser = {.graph = graph, .random_word = -1, .resolve = resolve},
                       .scene = scene,
                       .self = -1,
                       .awaited = -1};
}
