#include "physics/block.h"

#include "physics/scripts.h"
#include "physics/thorough/island.h"

enum {
  NEIGHBOURS_PER_BODY = 48
};

static int all_pairs(const fgc_scene *scene) {
  return scene->body_count * (scene->body_count - 1) / 2;
}

static int neighbour_capacity(const fgc_scene *scene) {
  return fgc_min_int(all_pairs(scene), NEIGHBOURS_PER_BODY * scene->body_count);
}

static int count_hulls(const fgc_scene *scene) {
  int hulls = 0;
  for (int i = 0; i < scene->body_count; i++) {
    hulls += scene->bodies[i].vertex_count > 0;
  }
  return hulls;
}

// A pack holds a contact for each pair that touches in any of its worlds.
int fgc_contact_capacity(const fgc_scene *scene, int worlds) {
  int hulls = count_hulls(scene);
  int pairs =
      fgc_min_int(all_pairs(scene), worlds * scene->body_count * FGC_MOST_PAIR_CONTACTS / 2);
  return pairs + hulls * FGC_MOST_WALL_CONTACTS + (scene->body_count - hulls) * 2;
}

static void link_bodies(const fgc_block *block, fgc_pack *pack, fgc_edge_list *edge_lists) {
  for (int i = 0; i < block->scene->body_count; i++) {
    fgc_lane_body *body = &pack->bodies[i];
    body->index = i;
    body->motion = &pack->motions[i];
    body->solid = &block->model->solids[i];
    if (body->solid->face_count > 0) {
      body->nearby_edges = edge_lists++;
    }
  }
}

static void link_drives(const fgc_block *block, const fgc_pack *pack, int pack_index) {
  const fgc_scene *scene = block->scene;
  for (int i = 0; i < scene->vehicle_count; i++) {
    const fgc_vehicle *vehicle = &scene->vehicles[i];
    block->drives[i * block->pack_capacity + pack_index] = (fgc_drive){
        .motion = &pack->motions[vehicle->body],
        .heading = &pack->bodies[vehicle->body].heading,
        .inputs = &pack->inputs[vehicle->first_channel],
        .state = (lanes *)&pack->words[scene->layout.auxiliary + vehicle->first_state],
    };
  }
}

static void create_pack(fgc_block *block, fgc_arena *arena, int index, fgc_block_shape shape) {
  const fgc_scene *scene = block->scene;
  fgc_pack *pack = &block->packs[index];
  pack->words = FGC_TAKE(arena, lane_ints, shape.row_stride);
  pack->action = FGC_TAKE(arena, lanes, scene->action_size);
  pack->inputs = FGC_TAKE(arena, lanes, scene->action_size);
  pack->neighbours.anchors = FGC_TAKE(arena, lane_vector, scene->body_count);
  pack->neighbours.capacity = neighbour_capacity(scene);
  pack->neighbours.pairs = FGC_TAKE(arena, fgc_body_pair, pack->neighbours.capacity);
  int contact_capacity = fgc_contact_capacity(scene, shape.worlds_per_pack);
  pack->contacts = FGC_TAKE(arena, fgc_contact, contact_capacity);
  pack->open_contacts = FGC_TAKE(arena, fgc_contact *, contact_capacity);
  pack->contact_bodies = FGC_TAKE(arena, fgc_lane_body *, scene->body_count);
  pack->strains =
      index == 0 ? FGC_TAKE(arena, fgc_strain, scene->body_count) : block->packs[0].strains;
  fgc_edge_list *edge_lists = FGC_TAKE(arena, fgc_edge_list, count_hulls(scene));
  if (!block->model) {
    return;
  }
  pack->motions = (fgc_motion *)&pack->words[scene->layout.bodies];
  pack->bodies = &block->bodies[(ptrdiff_t)index * scene->body_count];
  link_bodies(block, pack, edge_lists);
  link_drives(block, pack, index);
}

void fgc_block_create(fgc_block *block, fgc_arena *arena, const fgc_scene *scene,
                      const fgc_model *model, fgc_block_shape shape) {
  block->model = model;
  block->scene = scene;
  block->touch_gap = FGC_SLOP;
  block->pack_capacity = shape.packs;
  block->bodies = FGC_TAKE(arena, fgc_lane_body, shape.packs * scene->body_count);
  block->drives = FGC_TAKE(arena, fgc_drive, shape.packs * scene->vehicle_count);
  block->extents = FGC_TAKE(arena, fgc_body_extent, scene->body_count);
  block->unsorted_pairs = FGC_TAKE(arena, fgc_body_pair, neighbour_capacity(scene));
  block->pair_starts = FGC_TAKE(arena, int, scene->body_count + 1);
  block->island = fgc_island_create(arena, scene);
  for (int i = 0; model && i < scene->body_count; i++) {
    block->extents[i].body = i;
  }
  for (int i = 0; i < shape.packs; i++) {
    create_pack(block, arena, i, shape);
  }
  fgc_create_machine(block, arena);
}
