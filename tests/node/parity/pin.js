// Writes tests/fixtures/parity.json from the serial module: `make pin`.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { loadModule } from "../../../index.js";
import { inProject } from "../../paths.js";
import { EPISODES, SCENES } from "./scenes.js";
import { batch, jointHash, planOnModule, playOnModule, STREAMS } from "./script.js";

const file = inProject("tests/fixtures/parity.json");
const module = await loadModule();
const pins = { physics: module.physicsVersion, steps: {}, episodes: {} };
for (const [name, { scene }] of Object.entries(SCENES)) {
  pins.steps[name] = jointHash(playOnModule(module, scene, batch(STREAMS)));
}
for (const name of Object.keys(EPISODES)) {
  pins.episodes[name] = (await planOnModule(module, name)).hash;
}

const old = existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : { steps: {} };
const changed = Object.keys(old.steps).filter((name) => old.steps[name] !== pins.steps[name]);
if (changed.length > 0 && old.physics === pins.physics) {
  console.error(
    `The bits of ${changed.join(", ")} changed, so saved runs will no longer verify. Raise ` +
      `FGC_PHYSICS_VERSION in csrc/api/base.h. If only the tests changed, delete ${file}.`,
  );
  process.exit(1);
}
writeFileSync(file, `${JSON.stringify(pins, null, 2)}\n`);
console.log(`Wrote ${file}`);
