#include "mechanism/rig.h"

// The most that one substep can pose.
typedef struct {
  uint64_t constraints, directions, terms;
} demand;

static int most_contacts(const fgc_mechanism *mechanism) {
  bool any = mechanism->pair_count > 0;
  for (int i = 0; i < mechanism->piece_count; i++) {
    any |= mechanism->pieces[i].touches_walls;
  }
  return any ? FGC_SPARE_CONTACTS + FGC_CONTACTS_PER_PIECE * mechanism->piece_count : 0;
}

// Each of `worlds` may have contacts, and targets of tethers, that the others do not.
static demand demand_of(const fgc_scene *scene, int worlds) {
  enum {
    PER_JOINT = 4, // a servo, dry friction and two limits
    PER_TETHER = 2 // for a pin
  };
  const fgc_mechanism *mechanism = scene->mechanism;
  uint64_t contacts = (uint64_t)worlds * most_contacts(mechanism);
  uint64_t skids = mechanism->skid_count;
  uint64_t others = PER_JOINT * mechanism->joint_count + mechanism->wheel_count +
                    PER_TETHER * scene->tether_count * worlds;
  return (demand){contacts + skids + others, 2 * contacts + 3 * skids + others,
                  fgc_min_int(2 * mechanism->depth, mechanism->link_count)};
}

// A soft constraint adds an unknown of its own.
static fgc_system_size system_size_of(const fgc_scene *scene) {
  const fgc_mechanism *mechanism = scene->mechanism;
  demand most = demand_of(scene, 1);
  int soft = mechanism->joint_count + scene->tether_count;
  fgc_system_size size = {mechanism->link_count + soft, (int)most.directions,
                          (int)(most.directions * most.terms) + soft};
  return mechanism->thorough ? size : (fgc_system_size){0};
}

static void take_pieces(fgc_rig *rig, fgc_arena *arena) {
  const fgc_mechanism *mechanism = rig->mechanism;
  lane_vector *vertices = FGC_TAKE(arena, lane_vector, mechanism->vertex_count);
  lane_vector *normals = FGC_TAKE(arena, lane_vector, mechanism->vertex_count);
  rig->pieces = FGC_TAKE(arena, fgc_lane_piece, mechanism->piece_count);
  for (int i = 0; rig->pieces && i < mechanism->piece_count; i++) {
    const fgc_piece *piece = &mechanism->pieces[i];
    rig->pieces[i].piece = piece;
    rig->pieces[i].vertices = vertices + piece->first_vertex;
    rig->pieces[i].normals = normals + piece->first_vertex;
  }
}

static void take_pack(fgc_rig_pack *pack, fgc_arena *arena, const fgc_mechanism *mechanism) {
  pack->links = FGC_TAKE(arena, fgc_lane_link, mechanism->link_count);
  pack->nearby_edges = FGC_TAKE(arena, fgc_nearby_edges, mechanism->piece_count);
  for (int i = 0; pack->links && i < mechanism->base_count; i++) {
    pack->links[i].heading.x = lanes_of(1);
  }
}

void fgc_rig_create(fgc_rig *rig, fgc_arena *arena, fgc_block *block, fgc_block_shape shape) {
  const fgc_scene *scene = block->scene;
  const fgc_mechanism *mechanism = scene->mechanism;
  demand most = demand_of(scene, shape.worlds_per_pack);
  *rig = (fgc_rig){
      .block = block,
      .mechanism = mechanism,
      .step = scene->substep_seconds,
      .rate = 1 / scene->substep_seconds,
      .contact_margin = FGC_SLOP + FGC_CONTACT_SURPRISE * scene->substep_seconds,
      .allowed_overlap = FGC_ALLOWED_OVERLAP + scene->walls.rounding / 4,
      .least_response = FGC_LEAST_RESPONSE / fgc_max(mechanism->total_mass, 1),
      .most_contacts = most_contacts(mechanism),
  };
  for (int i = mechanism->base_count; i < mechanism->link_count; i++) {
    rig->has_riders |=
        mechanism->links[i].parent > 0 && mechanism->links[i].parent < mechanism->base_count;
  }
  for (int i = 0; i < shape.packs; i++) {
    take_pack(&rig->packs[i], arena, mechanism);
  }
  take_pieces(rig, arena);
  rig->work = FGC_TAKE(arena, fgc_link_work, mechanism->link_count);
  rig->shares = FGC_TAKE(arena, lanes, mechanism->link_count);
  // One more of each, for a constraint that is begun and then found needless.
  rig->constraints = FGC_TAKE(arena, fgc_lane_constraint, most.constraints + 1);
  rig->term_links = FGC_TAKE(arena, int, (most.constraints + 1) * most.terms);
  rig->term_weights = FGC_TAKE(arena, lanes, (most.directions + 3) * most.terms);
  rig->ties = FGC_TAKE(arena, fgc_lane_tie, 2 * scene->tether_count * shape.worlds_per_pack);
  fgc_system_create(&rig->system, arena, system_size_of(scene));
}

uint64_t fgc_rig_memory(const fgc_scene *scene, fgc_block_shape shape) {
  enum {
    LINK_VECTORS = 40,
    PIECE_VECTORS = 12 + 8 * FGC_MOST_LISTED_EDGES,
    CONSTRAINT_VECTORS = 24, // with its tie
    SYSTEM_ITEM_BYTES = 128
  };
  const fgc_mechanism *mechanism = scene->mechanism;
  demand most = demand_of(scene, shape.worlds_per_pack);
  fgc_system_size system = system_size_of(scene);
  uint64_t per_pack = (uint64_t)LINK_VECTORS * mechanism->link_count +
                      (uint64_t)PIECE_VECTORS * mechanism->piece_count;
  uint64_t vectors = shape.packs * per_pack + 4 * (uint64_t)mechanism->vertex_count +
                     most.constraints * CONSTRAINT_VECTORS + 2 * most.directions * most.terms;
  uint64_t doubles = (uint64_t)system.unknowns * system.unknowns + 2 * (uint64_t)system.terms;
  return vectors * 4 * FGC_MAX_LANES + doubles * sizeof(double) +
         (uint64_t)system.constraints * SYSTEM_ITEM_BYTES;
}
