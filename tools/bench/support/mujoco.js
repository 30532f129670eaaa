// MuJoCo's WebAssembly build, as a referee for the tests and a peer for the benchmarks.

import loadMujoco from "@mujoco/mujoco";

export const mujoco = await loadMujoco();

/**
 * This build of MuJoCo has no files to include.
 * @param {string} text
 * @param {(path: string) => string} readInclude
 * @returns {string}
 */
function withIncludes(text, readInclude) {
  return text.replace(/<include file="([^"]*)"\s*\/>/g, (_, path) =>
    withIncludes(readInclude(path), readInclude).replace(/<\/?mujoco\b[^>]*>/g, ""),
  );
}

/**
 * A model in MuJoCo, with the names of its parts in MuJoCo's order.
 * @param {string} text
 * @param {(path: string) => string} readInclude
 */
export function openInMujoco(text, readInclude) {
  const model = mujoco.MjModel.from_xml_string(withIncludes(text, readInclude));
  /** @type {(kind: { value: number }, count: number) => string[]} */
  const namesOf = (kind, count) =>
    Array.from({ length: count }, (_, id) => mujoco.mj_id2name(model, kind.value, id));
  const joints = namesOf(mujoco.mjtObj.mjOBJ_JOINT, model.njnt);
  return {
    model,
    data: new mujoco.MjData(model),
    joints,
    bodies: namesOf(mujoco.mjtObj.mjOBJ_BODY, model.nbody),
    /** The joint that each actuator drives. */
    driven: Array.from({ length: model.nu }, (_, id) => joints[model.actuator_trnid[2 * id]]),
  };
}
