// How a scene's joints order and colour its bodies. Nothing here needs three.js.

/** @import { Scene } from "./types.js" */

/** The hinges and sliders, in the order of a world's `joints`. @param {Scene} scene */
export function movingJoints({ joints = [] }) {
  return joints.filter(({ kind }) => kind !== "weld");
}

/**
 * Two unlimited sliders set a body free, and neither they nor a passive hinge hold it to anything.
 * @param {Scene["joints"][number]} joint
 * @param {Scene["joints"]} siblings All the joints of its body.
 */
export function onlyFrees(joint, siblings) {
  const loose = siblings.filter(({ kind, limits }) => kind === "slider" && !limits);
  return loose.length > 1 && (loose.includes(joint) || !(joint.motor || joint.limits));
}

/**
 * Fixed bodies first, and then each tree, limb by limb.
 * @param {Scene} scene
 * @returns {{ body: number, parent: number }[]}
 */
export function stackingOrder({ bodies, joints }) {
  const parents = new Map(joints.map((joint) => [joint.body_index, joint.parent_index]));
  const all = [...bodies.keys()].map((body) => ({ body, parent: parents.get(body) ?? -1 }));
  /** @type {(link: typeof all[number]) => typeof all} */
  const descend = (link) => [
    link,
    ...all.filter(({ parent }) => parent === link.body).flatMap(descend),
  ];
  const roots = all.filter(({ parent }) => parent < 0);
  const isFixed = (/** @type {typeof all[number]} */ { body }) => Number(bodies[body].fixed);
  const sorted = roots.sort((a, b) => isFixed(b) - isFixed(a));
  return joints.length > 0 ? sorted.flatMap(descend) : sorted;
}

/**
 * Vehicles take the first hues, and then each tree does. At a fork, each limb has a new one, and
 * along a limb every other link is pale.
 * @param {Scene} scene
 * @param {(body: number) => boolean} isPlain Whether it has no part in the action, and so no hue.
 * @returns {({ index: number, pale: boolean } | null)[]} Of each body.
 */
export function bodyHues(scene, isPlain) {
  let taken = 0;
  const newHue = () => ({ index: taken++, pale: false });
  const hues = scene.bodies.map(({ controlled }) => (controlled ? newHue() : null));
  const order = stackingOrder(scene);
  for (const { body, parent } of order) {
    if (hues[body] || isPlain(body)) continue;
    const above = hues[parent];
    const continues = above && order.filter((link) => link.parent === parent).length === 1;
    hues[body] = continues ? { ...above, pale: !above.pale } : newHue();
  }
  return hues;
}
