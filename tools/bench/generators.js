// Generated worlds: whether they compile cleanly, and how the default controller does on them.

import { loadModule } from "../../wasm/index.js";
import { runEpisode } from "../../web/experiments/episode.js";
import { checkScene } from "../../web/scene/checks.js";
import { GENERATORS } from "../../web/scene/generators/index.js";

/** @param {{ quick?: boolean }} options */
export async function run({ quick }) {
  const module = await loadModule();
  const [compiled, played] = quick ? [10, 1] : [200, 10];
  const rows = [];
  for (const [name, generate] of GENERATORS) {
    const scenes = Array.from({ length: compiled }, (_, index) => generate(index + 1));
    const clean = scenes.filter((scene) => checkScene(module, scene).diagnostics.length === 0);
    const episodes = [];
    for (const scene of scenes.slice(0, played)) episodes.push(await runEpisode({ module, scene }));
    const counts = [
      { measure: "compile without a warning", value: clean.length, of: compiled },
      {
        measure: "lapped by the default controller",
        value: episodes.filter(({ success }) => success).length,
        of: played,
      },
      {
        measure: "played without touching a wall",
        value: episodes.filter(({ wallFrames }) => wallFrames === 0).length,
        of: played,
      },
    ];
    rows.push(
      ...counts.map(({ of, ...count }) => ({
        section: "Generated worlds",
        name,
        ...count,
        unit: `of ${of} seeds`,
      })),
    );
  }
  return rows;
}
