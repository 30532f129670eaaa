/**
 * Whether a scene has motors, and nothing to earn with them: the built-in rewards are paid for
 * vehicles and rocks. An imported model is such a scene until it is given a problem.
 * @param {import("../../wasm/description.js").ResolvedScene} scene
 */
export function isAimlessMechanism({ bodies, joints, problem }) {
  const canEarn = problem || bodies.some((body) => body.controlled || body.cargo);
  return !canEarn && joints.some((joint) => joint.motor);
}
