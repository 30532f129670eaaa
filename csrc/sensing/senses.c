#include "sensing/senses.h"

#include "physics/scripts.h"
#include "sensing/ranking.h"
#include "sensing/rays.h"

static void sense_in_lane(const fgc_block *block, fgc_register *registers,
                          const fgc_instruction *instruction, int pack, int lane) {
  const fgc_scene *scene = block->scene;
  int index = instruction->detail >> FGC_SENSE_SHIFT;
  int what = fgc_sense_asked(instruction->detail);
  float value;
  if (what == FGC_SENSE_PLAYABLE) {
    fgc_point place = {registers[instruction->inputs[0]][pack][lane],
                       registers[instruction->inputs[1]][pack][lane]};
    value = fgc_walls_contain(&scene->walls, place);
  } else if (what == FGC_SENSE_HAULING) {
    value = fgc_hauled_cargo(scene, &block->packs[pack], index, lane) >= 0;
  } else {
    int vehicle = scene->formulas->sensors.list[index].vehicle;
    fgc_point target =
        fgc_ranked_target(scene, &block->packs[pack], vehicle, what - FGC_SENSE_FIRST_TARGET, lane);
    value = target.x + 0.0F;
    registers[instruction->result + 1][pack][lane] = target.y + 0.0F;
  }
  registers[instruction->result][pack][lane] = value;
}

// The machine may be a copy of the block's, with registers of its own.
static void sense(const fgc_machine *machine, const fgc_instruction *instruction, int pack) {
  const fgc_block *block = machine->world;
  fgc_register *registers = machine->registers;
  if (fgc_sense_asked(instruction->detail) != FGC_SENSE_RAY) {
#pragma GCC unroll 1
    for (int lane = 0; lane < FGC_LANES; lane++) {
      sense_in_lane(block, registers, instruction, pack, lane);
    }
    return;
  }
  const fgc_sensor *sensor =
      &block->scene->formulas->sensors.list[instruction->detail >> FGC_SENSE_SHIFT];
  fgc_ray ray = {
      .origin = {registers[instruction->inputs[0]][pack], registers[instruction->inputs[1]][pack]},
      .length = lanes_of(sensor->range)};
  fgc_find_direction(&registers[instruction->inputs[2]][pack], &ray.direction);
  fgc_cast_ray(block->scene, &block->packs[pack], sensor, &ray);
  registers[instruction->result][pack] = ray.length + 0.0F;
}

void fgc_connect_senses(fgc_block *block) {
  block->machine.world = block;
  block->machine.sense = sense;
}

void fgc_sample_sensors(fgc_block *block, bool start) {
  const fgc_sensors *sensors = &block->scene->formulas->sensors;
  fgc_run_formulas(block, sensors->sample_program);
  for (int pack = 0; pack < block->pack_count; pack++) {
    for (int i = 0; i < sensors->sample_count; i++) {
      const fgc_sample *sample = &sensors->samples[i];
      lanes *history = (lanes *)&block->packs[pack].words[sample->word];
      lanes value = block->machine.registers[sample->node][pack];
      value = lanes_where(lanes_finite(value), value);
      for (int age = sample->delay; age > 0; age--) {
        history[age] = start ? value : history[age - 1];
      }
      history[0] = value;
    }
  }
}
