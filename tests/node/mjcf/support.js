import { readFileSync } from "node:fs";
import { importMjcf } from "../../../web/scene/mjcf/model-file.js";
import { inProject } from "../../paths.js";

export const modelPath = (name) => inProject("tests/fixtures/models", name);
export const readModel = (name) => readFileSync(modelPath(name), "utf8");

/** Imports one of the fixtures, or a changed text of one. */
export const importText = (text) => importMjcf(text, { readInclude: readModel });

/** A model of one swinging rod. Each part is XML that is put in the place of its name. */
export function rod({ top = "", world = "", joint = "", body = "", end = "" } = {}) {
  return `<mujoco>${top}
    <worldbody>${world}
      <body name="rod" pos="0 0 2">
        <joint name="pivot" axis="0 1 0" ${joint}/>
        <geom name="shaft" type="capsule" size="0.05 0.5"/>${body}
      </body>
    </worldbody>${end}
  </mujoco>`;
}
