#include "physics/scripts.h"

#include "physics/collision/nearest_wall.h"
#include "physics/frame.h"

_Static_assert((int)FGC_MACHINE_PACKS == (int)FGC_MOST_PACKS, "A register holds a block");

// m. Beyond any arena.
static const float farthest_wall = 1e9F;

// The grid knows the edges near most points of the arena, and the tree answers for the rest.
static void measure_walls(const void *context, const lane_vector *point, lanes *distance) {
  const fgc_walls *walls = context;
  lane_quad cell = gather_cells(walls, *point);
  lane_ints first = (lane_ints)cell.words[2];
  lane_mask listed = (first != 0) & (point->x >= walls->bounds.low.x) &
                     (point->x <= walls->bounds.high.x) & (point->y >= walls->bounds.low.y) &
                     (point->y <= walls->bounds.high.y);
  lanes found = vector_length(offset_from_list(walls, first, (lane_ints)cell.words[3], *point));
  FOR_EACH_LANE(lane, ~listed & lanes_finite(point->x + point->y)) {
    found[lane] = fgc_walls_distance(walls, vector_lane(point, lane), farthest_wall);
  }
  *distance = found;
}

void fgc_create_machine(fgc_block *block, fgc_arena *arena) {
  const fgc_formulas *formulas = block->scene->formulas;
  fgc_machine *machine = &block->machine;
  machine->registers = FGC_TAKE(arena, fgc_register, formulas->graph.count);
  machine->walls = &block->scene->walls;
  machine->measure_walls = measure_walls;
  block->path_ends = FGC_TAKE(arena, fgc_register, fgc_count_of(formulas, FGC_PART_PATH));
  for (int i = 0; i < block->pack_capacity; i++) {
    machine->rows[i] = block->packs[i].words;
  }
  if (machine->registers) {
    fgc_load_constants(&formulas->graph, machine->registers);
  }
}

void fgc_blame_formula(fgc_block *block, const fgc_formula *formula, int pack,
                       const lane_mask *faulty) {
  int index = (int)(formula - block->scene->formulas->list);
  fgc_kill(&block->packs[pack], *faulty, FGC_DEATH_FORMULA, index);
}

static void shift_time(fgc_block *block, int frames) {
  FOR_EACH_PACK(pack, block) {
    pack->words[FGC_HEADER_TICK] = (lane_ints)((lane_bits)pack->words[FGC_HEADER_TICK] + frames);
  }
}

static fgc_register *end_of(const fgc_block *block, const fgc_formula *path) {
  return block->path_ends + (path - fgc_first_of(block->scene->formulas, FGC_PART_PATH));
}

// Puts a body where the last program says. One whose path is not finite stays where it is.
static fgc_motion *place(fgc_block *block, const fgc_formula *path, int pack) {
  fgc_motion *motion = &block->packs[pack].motions[path->body];
  lanes *pose[FGC_PATH_FORMULAS] = {&motion->position.x, &motion->position.y, &motion->angle};
  for (int i = 0; i < FGC_PATH_FORMULAS; i++) {
    lanes value = fgc_value_of(block, &path[i], pack);
    *pose[i] = fgc_finite_or(block, &path[i], pack, value, *pose[i]);
  }
  motion->angle = lanes_wrap_angle(motion->angle);
  return motion;
}

static void note_end(fgc_block *block, const fgc_formula *path, int pack) {
  const fgc_motion *motion = place(block, path, pack);
  fgc_register *end = end_of(block, path);
  end[FGC_PATH_X][pack] = motion->position.x;
  end[FGC_PATH_Y][pack] = motion->position.y;
  end[FGC_PATH_ANGLE][pack] = motion->angle;
}

// A move too fast for any body is a jump, made at the frame's end.
static void set_out(fgc_block *block, const fgc_formula *path, int pack) {
  fgc_motion *motion = place(block, path, pack);
  fgc_register *end = end_of(block, path);
  lanes rate = lanes_of(block->scene->frame_rate);
  lane_vector target = {end[FGC_PATH_X][pack], end[FGC_PATH_Y][pack]};
  lane_vector velocity = vector_scale(vector_subtract(target, motion->position), rate);
  lane_mask possible = vector_length_squared(velocity) < FGC_SPEED_LIMIT * FGC_SPEED_LIMIT;
  motion->velocity = vector_where(possible, velocity);
  motion->spin = lanes_wrap_angle(end[FGC_PATH_ANGLE][pack] - motion->angle) * rate;
}

static void arrive(fgc_block *block, const fgc_formula *path, int pack) {
  fgc_motion *motion = &block->packs[pack].motions[path->body];
  fgc_register *end = end_of(block, path);
  motion->position = (lane_vector){end[FGC_PATH_X][pack], end[FGC_PATH_Y][pack]};
  motion->angle = end[FGC_PATH_ANGLE][pack];
}

static void for_each_path(fgc_block *block,
                          void (*act)(fgc_block *block, const fgc_formula *path, int pack)) {
  FOR_EACH_GROUP(path, block->scene->formulas, FGC_PART_PATH, FGC_PATH_FORMULAS) {
    for (int pack = 0; pack < block->pack_count; pack++) {
      act(block, path, pack);
    }
  }
}

void fgc_set_out_on_paths(fgc_block *block) {
  const fgc_formulas *formulas = block->scene->formulas;
  if (fgc_count_of(formulas, FGC_PART_PATH) == 0) {
    return;
  }
  shift_time(block, 1);
  fgc_run_formulas(block, formulas->paths);
  shift_time(block, -1);
  for_each_path(block, note_end);
  fgc_run_formulas(block, formulas->paths);
  for_each_path(block, set_out);
}

void fgc_arrive_on_paths(fgc_block *block) {
  for_each_path(block, arrive);
}

FGC_INLINE void push(fgc_block *block, const fgc_formula *pushes, int pack) {
  const fgc_body *body = &block->scene->bodies[pushes->body];
  fgc_lane_body *pushed = &block->packs[pack].bodies[pushes->body];
  lanes values[FGC_PUSH_FORMULAS];
  for (int i = 0; i < FGC_PUSH_FORMULAS; i++) {
    values[i] = fgc_finite_value_of(block, &pushes[i], pack);
  }
  lane_vector own = {values[FGC_PUSH_FORWARD], values[FGC_PUSH_SIDEWAYS]};
  lane_vector force = vector_add(vector_rotate(own, pushed->heading),
                                 (lane_vector){values[FGC_PUSH_X], values[FGC_PUSH_Y]});
  float substep = block->scene->substep_seconds;
  fgc_motion *motion = pushed->motion;
  motion->velocity = vector_advance(motion->velocity, force, lanes_of(substep / body->mass));
  motion->spin += values[FGC_PUSH_TORQUE] * (substep / body->inertia);
}

void fgc_push_by_formulas(fgc_block *block) {
  const fgc_formulas *formulas = block->scene->formulas;
  if (fgc_count_of(formulas, FGC_PART_ACTUATOR) == 0) {
    return;
  }
  fgc_run_formulas(block, formulas->pushes);
  FOR_EACH_GROUP(pushes, formulas, FGC_PART_ACTUATOR, FGC_PUSH_FORMULAS) {
    for (int pack = 0; pack < block->pack_count; pack++) {
      push(block, pushes, pack);
    }
  }
}
