// Cuts the solid shapes into convex pieces on their links, and lists the pairs that may touch.
#include "scene/mechanism/split.h"
#include "scene/mechanism/stages.h"

typedef struct {
  int layers, touches;
} contact_filter;

typedef struct {
  fgc_mechanism *mechanism;
  contact_filter *filters; // [piece]; NULL while the pieces are only counted
  fgc_piece next;          // what the pieces of the shape at hand share
  contact_filter next_filter;
} piece_builder;

static fgc_place middle_of(const fgc_outline *outline) {
  fgc_box box = fgc_box_around(place_rounded(outline->points[0]), 0);
  for (int i = 1; i < outline->count; i++) {
    box = fgc_box_union(box, fgc_box_around(place_rounded(outline->points[i]), 0));
  }
  return (fgc_place){(box.low.x + box.high.x) / 2, (box.low.y + box.high.y) / 2};
}

static void write_piece(const piece_builder *builder, const fgc_outline *outline) {
  fgc_mechanism *mechanism = builder->mechanism;
  fgc_piece piece = builder->next;
  const fgc_mount *mount = &mechanism->mounts[piece.body];
  fgc_frame frame = {{mount->position.x, mount->position.y}, mount->angle};
  fgc_place middle = middle_of(outline);
  piece.first_vertex = mechanism->vertex_count;
  piece.vertex_count = outline->count;
  piece.centre = place_rounded(place_out_of(frame, middle));
  for (int i = 0; i < outline->count; i++) {
    fgc_place point = outline->points[i];
    piece.bound = fgc_max(piece.bound, (float)place_distance(point, middle) + piece.radius);
    mechanism->vertices[piece.first_vertex + i] = place_rounded(place_out_of(frame, point));
    if (outline->count > 1) {
      fgc_place normal = place_normal(point, fgc_outline_point(outline, i + 1));
      mechanism->normals[piece.first_vertex + i] = place_rounded(place_rotate(normal, frame.angle));
    }
  }
  mechanism->has_bounces |= piece.restitution > 0;
  mechanism->pieces[mechanism->piece_count] = piece;
  builder->filters[mechanism->piece_count] = builder->next_filter;
}

static void add_piece(void *context, const fgc_outline *outline) {
  const piece_builder *builder = context;
  if (builder->filters) {
    write_piece(builder, outline);
  }
  builder->mechanism->piece_count++;
  builder->mechanism->vertex_count += outline->count;
}

static void add_shape(piece_builder *builder, const fgc_value *shape, const fgc_value *body) {
  const fgc_value *rubbing = fgc_present(fgc_member(shape, "friction")) ? shape : body;
  builder->next.radius = fgc_setting_number(shape, "radius");
  builder->next.friction = fgc_setting_number(rubbing, "friction");
  builder->next.touches_walls = fgc_setting_flag(shape, "touches_walls");
  builder->next_filter =
      (contact_filter){fgc_setting_integer(shape, "layers"), fgc_setting_integer(shape, "touches")};
  fgc_split_outline(fgc_outline_of(fgc_member(shape, "outline")), add_piece, builder);
}

// A body without shapes is its hull, or else its circle.
static void add_plain_body(piece_builder *builder, const fgc_value *body) {
  fgc_outline outline = fgc_outline_of(fgc_member(body, "vertices"));
  builder->next.radius = outline.count > 0 ? 0 : fgc_setting_number(body, "radius");
  builder->next.friction = fgc_setting_number(body, "friction");
  builder->next.touches_walls = true;
  builder->next_filter = (contact_filter){1, 1};
  outline.count = fgc_max_int(outline.count, 1);
  add_piece(builder, &outline);
}

static void add_body(piece_builder *builder, const fgc_value *body) {
  const fgc_value *shapes = fgc_member(body, "shapes");
  builder->next = (fgc_piece){.body = body->index,
                              .link = builder->mechanism->mounts[body->index].link,
                              .restitution = fgc_setting_number(body, "restitution")};
  if (shapes->count == 0) {
    add_plain_body(builder, body);
  }
  for (int i = 0; i < shapes->count; i++) {
    if (fgc_setting_flag(shapes->members[i], "solid")) {
      add_shape(builder, shapes->members[i], body);
    }
  }
}

static void add_bodies(piece_builder *builder, const fgc_value *bodies) {
  fgc_mechanism *mechanism = builder->mechanism;
  mechanism->piece_count = 0;
  mechanism->vertex_count = 0;
  for (int i = 0; i < bodies->count && mechanism->piece_count <= FGC_MOST_PIECES; i++) {
    if (fgc_setting_flag(bodies->members[i], "solid")) {
      add_body(builder, bodies->members[i]);
    }
  }
}

// Whether a is jointed to b, or welded to a body that is jointed to the moving link that b is on.
static bool hangs_from(const fgc_mechanism *mechanism, int a, int b) {
  int leader = mechanism->links[mechanism->mounts[a].link].body;
  int parent = leader >= 0 ? mechanism->parents[leader] : -1;
  int link = mechanism->mounts[b].link;
  return mechanism->parents[a] == b ||
         (parent >= 0 && link >= mechanism->base_count && mechanism->mounts[parent].link == link);
}

static bool may_touch(const piece_builder *builder, int first, int second) {
  const fgc_mechanism *mechanism = builder->mechanism;
  const fgc_piece *a = &mechanism->pieces[first];
  const fgc_piece *b = &mechanism->pieces[second];
  contact_filter of_a = builder->filters[first];
  contact_filter of_b = builder->filters[second];
  bool either_moves = a->link >= mechanism->base_count || b->link >= mechanism->base_count;
  return either_moves && a->link != b->link &&
         ((of_a.layers & of_b.touches) || (of_b.layers & of_a.touches)) &&
         !hangs_from(mechanism, a->body, b->body) && !hangs_from(mechanism, b->body, a->body);
}

static bool list_pairs(fgc_build *build, const piece_builder *builder) {
  fgc_mechanism *mechanism = builder->mechanism;
  const fgc_value *excluded = fgc_member(build->compiler.root, "no_contact");
  int bodies = build->scene->body_count;
  int pieces = mechanism->piece_count;
  bool *apart = fgc_scratch(&build->compiler, (size_t)bodies * bodies, sizeof *apart);
  mechanism->pairs = fgc_scene_memory(build, pieces * (pieces - 1) / 2, sizeof(fgc_piece_pair));
  if (!fgc_compiler_ok(&build->compiler)) {
    return false;
  }
  for (int i = 0; i < excluded->count; i++) {
    int a = fgc_setting_integer(excluded->members[i], "a_index");
    int b = fgc_setting_integer(excluded->members[i], "b_index");
    apart[a * bodies + b] = apart[b * bodies + a] = true;
  }
  for (int a = 0; a < pieces; a++) {
    for (int b = a + 1; b < pieces; b++) {
      if (may_touch(builder, a, b) &&
          !apart[mechanism->pieces[a].body * bodies + mechanism->pieces[b].body]) {
        mechanism->pairs[mechanism->pair_count++] = (fgc_piece_pair){a, b};
      }
    }
  }
  return true;
}

bool fgc_build_pieces(fgc_build *build) {
  fgc_mechanism *mechanism = build->scene->mechanism;
  const fgc_value *bodies = fgc_member(build->compiler.root, "bodies");
  piece_builder builder = {.mechanism = mechanism};
  add_bodies(&builder, bodies);
  if (mechanism->piece_count > FGC_MOST_PIECES) {
    return fgc_complain(
        bodies, "too_many",
        "have solid shapes that make more than %d convex pieces, which is the limit",
        FGC_MOST_PIECES);
  }
  builder.filters = fgc_scratch(&build->compiler, mechanism->piece_count, sizeof(contact_filter));
  mechanism->pieces = fgc_scene_memory(build, mechanism->piece_count, sizeof(fgc_piece));
  mechanism->vertices = fgc_scene_memory(build, mechanism->vertex_count, sizeof(fgc_point));
  mechanism->normals = fgc_scene_memory(build, mechanism->vertex_count, sizeof(fgc_point));
  if (!fgc_compiler_ok(&build->compiler)) {
    return false;
  }
  add_bodies(&builder, bodies);
  return list_pairs(build, &builder);
}
