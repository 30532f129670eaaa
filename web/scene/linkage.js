/**
 * The trees that joints make of a document's bodies. Joints know bodies by name.
 * @import { SceneDocument } from "../../wasm/description.js"
 * @import { JointDocument } from "../../wasm/types/mechanism.js"
 */

/** A body's index; -1 for the world. @type {(document: SceneDocument, name?: string) => number} */
export const bodyNamed = ({ bodies }, name) =>
  name === undefined ? -1 : bodies.findIndex((body) => body.name === name);

/** A joint's name, as the compiler gives it. @type {(joint: JointDocument, index: number) => string} */
export const jointName = ({ name }, index) => name ?? `joint_${index}`;

/** Whether a joint turns. @param {JointDocument} joint */
export const isHinge = ({ kind = "hinge" }) => kind === "hinge";

/**
 * The joints that carry a body, in order.
 * @param {SceneDocument} document
 * @param {number} body
 */
export const jointsOf = ({ bodies, joints = [] }, body) =>
  joints.filter((joint) => joint.body === bodies[body].name);

/**
 * Some bodies and all that hang from them, in the document's order.
 * @param {SceneDocument} document
 * @param {Iterable<number>} bodies
 */
export function withDescendants(document, bodies) {
  const found = new Set(bodies);
  // A set's iterator also visits what is added on the way.
  for (const body of found) {
    const { name } = document.bodies[body];
    for (const joint of document.joints ?? []) {
      if (name !== undefined && joint.parent === name) found.add(bodyNamed(document, joint.body));
    }
  }
  return [...found].sort((a, b) => a - b);
}
