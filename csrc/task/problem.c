#include "task/problem.h"

#include "physics/frame.h"
#include "physics/scripts.h"

FGC_INLINE void pay_terms(fgc_block *block, fgc_ledger *ledgers) {
  int index = FGC_TERM_COUNT;
  FOR_EACH_FORMULA(term, block->scene->formulas, FGC_PART_TERMS) {
    lanes weight = lanes_of(term->sign * ledgers->weights[index]);
    for (int pack = 0; pack < block->pack_count; pack++) {
      lanes reward = fgc_value_of(block, term, pack) * weight;
      reward = fgc_finite_or(block, term, pack, reward, lanes_of(0));
      ledgers[pack].frame_reward += reward;
      ledgers[pack].terms[index] += reward;
    }
    index++;
  }
}

// A hint never changes a world. One that is not finite spoils the score, which rules its future
// out.
static void pay_hints(const fgc_block *block, fgc_ledger *ledgers, bool final) {
  const float *weights = ledgers->weights + block->scene->term_count;
  FOR_EACH_FORMULA(hint, block->scene->formulas, FGC_PART_HINTS) {
    float weight = hint->sign * *weights++;
    for (int pack = 0; hint->final == final && weight != 0 && pack < block->pack_count; pack++) {
      ledgers[pack].hints += fgc_value_of(block, hint, pack) * weight;
    }
  }
}

FGC_INLINE void test_failures(fgc_block *block) {
  const fgc_formulas *formulas = block->scene->formulas;
  FOR_EACH_FORMULA(failure, formulas, FGC_PART_FAIL) {
    for (int pack = 0; pack < block->pack_count; pack++) {
      lane_mask failed = fgc_finite_value_of(block, failure, pack) != 0;
      fgc_kill(&block->packs[pack], failed, FGC_DEATH_FAILED, (int)(failure - formulas->list));
    }
  }
}

// A world does not meet its goal in the frame that ends it.
FGC_INLINE void test_goal(fgc_block *block) {
  const fgc_formulas *formulas = block->scene->formulas;
  FOR_EACH_FORMULA(goal, formulas, FGC_PART_GOAL) {
    for (int pack = 0; pack < block->pack_count; pack++) {
      lane_ints *row = block->packs[pack].words;
      lane_ints *words = row + block->scene->layout.goal;
      lane_mask holds = fgc_finite_value_of(block, goal, pack) != 0;
      holds &= row[FGC_HEADER_DEATH] == 0;
      lane_ints held = words[FGC_GOAL_HELD];
      words[FGC_GOAL_HELD] = holds & (held - (held < formulas->goal_frames));
      words[FGC_GOAL_MET] |= (words[FGC_GOAL_HELD] == formulas->goal_frames) & 1;
    }
  }
}

// A variable that decays would otherwise end as a slow denormal number.
FGC_INLINE void step_variables(fgc_block *block) {
  FOR_EACH_FORMULA(variable, block->scene->formulas, FGC_PART_VARIABLES) {
    for (int pack = 0; pack < block->pack_count; pack++) {
      lanes *word = (lanes *)&block->packs[pack].words[variable->word];
      lanes next = fgc_finite_or(block, variable, pack, fgc_value_of(block, variable, pack), *word);
      *word = lanes_where(lanes_abs(next) >= __FLT_MIN__, next);
    }
  }
}

FGC_STAGE void fgc_judge_frame(fgc_block *block, fgc_ledger *ledgers, bool with_hints) {
  const fgc_formulas *formulas = block->scene->formulas;
  fgc_run_formulas(block, with_hints ? formulas->planned_frame : formulas->frame);
  pay_terms(block, ledgers);
  if (with_hints) {
    pay_hints(block, ledgers, false);
  }
  test_failures(block);
  test_goal(block);
  step_variables(block);
}

void fgc_pay_final_hints(const fgc_block *block, fgc_ledger *ledgers) {
  fgc_run_formulas(block, block->scene->formulas->final_hints);
  pay_hints(block, ledgers, true);
}
