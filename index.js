// The fgc-lab package. It runs alike in Node, a page and a worker; docs/look-up/javascript.md is its guide.

export {
  actionList,
  branchActions,
  createController,
  decisionSeed,
  describePolicy,
  getController,
  instantiateController,
  listControllers,
  needsPolicy,
  PLANNER_VERSION,
  recommendedSettings,
  registerController,
  resolveController,
  resolveSettings,
  SettingError,
  SHARED_PARAMETERS,
} from "./controllers/index.js";
export { SHOOTING_NEEDS, SHOOTING_PARAMETERS, Shooting } from "./controllers/shooting.js";
export { createEnvironment, registerAgentModel, registerEnvironment } from "./visuals/registry.js";
export { stepWithGuidance } from "./wasm/guidance.js";
export {
  createEngine,
  decodeWorld,
  describeScene,
  Engine,
  FgcError,
  loadModule,
  REWARD_TERMS,
} from "./wasm/index.js";
export { Policy, resetVaried } from "./wasm/policy.js";
export { Sampler } from "./wasm/sampling.js";
export { Training, trainingSettings } from "./wasm/training.js";
export { runBenchmark } from "./web/experiments/benchmark.js";
export { Episode, runEpisode } from "./web/experiments/episode.js";
export { listEvaluationMetrics, registerEvaluationMetric } from "./web/experiments/metrics.js";
export { summaryCsv, trialsCsv } from "./web/experiments/report/csv.js";
export { readReport } from "./web/experiments/report/file.js";
export { reportHtml } from "./web/experiments/report/html.js";
export { mergeReports } from "./web/experiments/report/merge.js";
export { reportLatex } from "./web/experiments/report/paper/latex.js";
export { budgetSvg, reportSvg } from "./web/experiments/report/paper/sheets.js";
export { recordTrial } from "./web/experiments/trial.js";
export { drawWorlds } from "./web/figures/figure.js";
export { drawRun } from "./web/figures/run-figure.js";
export { decodeCheckpoint, encodeCheckpoint } from "./web/recording/checkpoint.js";
export { exportCsv } from "./web/recording/csv.js";
export { exportJson } from "./web/recording/json-file.js";
export { Recorder } from "./web/recording/recorder.js";
export { editedEngine } from "./web/recording/run.js";
export { exportRun, openRun } from "./web/recording/run-file.js";
export { verifyRun } from "./web/recording/verify.js";
export { checkScene } from "./web/scene/checks.js";
export { buildCircuit } from "./web/scene/circuit/builder.js";
export { importTrack } from "./web/scene/circuit/track-file.js";
export { generateScene } from "./web/scene/generators/index.js";
export { importMjcf } from "./web/scene/mjcf/model-file.js";
export { registerSceneMetric } from "./web/scene/presentation.js";
