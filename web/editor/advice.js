import { isAimlessMechanism } from "../scene/aim.js";
import { withDescendants } from "../scene/linkage.js";

/** @import { ResolvedScene } from "../../wasm/description.js" */
/** @import { ResolvedJoint } from "../../wasm/types/mechanism.js" */

/** In m/s² or rad/s². With less, a motor seems to do nothing in the seconds that a planner sees. */
const FEEBLE_ACCELERATION = 0.05;

/**
 * The mass that a slider moves, or the inertia that a hinge turns, with all that hangs from it rigid.
 * @param {ResolvedScene} scene
 * @param {ResolvedJoint} joint
 */
function loadOn(scene, { kind, body_index, anchor }) {
  /** @type {(body: ResolvedScene["bodies"][number], point: number[]) => number[]} */
  const inWorld = ({ position, angle }, [x, y]) => [
    position[0] + x * Math.cos(angle) - y * Math.sin(angle),
    position[1] + x * Math.sin(angle) + y * Math.cos(angle),
  ];
  const pivot = inWorld(scene.bodies[body_index], anchor);
  const loads = withDescendants(scene, [body_index]).map((index) => {
    const body = scene.bodies[index];
    if (kind === "slider") return body.mass;
    const [x, y] = inWorld(body, body.center_of_mass);
    return body.inertia + body.mass * ((x - pivot[0]) ** 2 + (y - pivot[1]) ** 2);
  });
  return loads.reduce((sum, load) => sum + load);
}

/**
 * A new motor has a gear of 1, whatever it carries.
 * @param {ResolvedScene} scene
 */
function feebleMotorAdvice(scene) {
  for (const joint of scene.joints) {
    const { motor } = joint;
    if (motor?.kind !== "force" || motor.gear !== 1) continue;
    const load = loadOn(scene, joint);
    if (Math.max(...motor.range.map(Math.abs)) / load >= FEEBLE_ACCELERATION) continue;
    const amount = `${Number(load.toPrecision(2))} ${joint.kind === "slider" ? "kg" : "kg·m²"}`;
    return `The motor of ${joint.name} can hardly move the ${amount} that it carries. Raise its Gear to about that number, or more.`;
  }
  return undefined;
}

/**
 * The next thing that a valid but unfinished scene lacks. The compiler accepts a scene with
 * nothing to do in it; someone who presses Run on one deserves to know why nothing happens.
 * @param {ResolvedScene} scene
 * @returns {string | undefined}
 */
export function adviceFor(scene) {
  const { bodies, joints, tethers, gates, pickups, bases, refineries, cargo, problem } = scene;
  const hasRocks = bodies.some((body) => body.cargo);
  const hasVehicle = bodies.some((body) => body.controlled);
  if (!hasVehicle && !joints.some((joint) => joint.motor)) {
    return joints.length > 0
      ? "Nothing can be steered yet. Select a joint, and switch on its motor."
      : "Nothing can be steered yet. Place a vehicle, or join shapes and give a joint a motor.";
  }
  const feebleMotor = feebleMotorAdvice(scene);
  if (feebleMotor) return feebleMotor;
  if (isAimlessMechanism(scene)) {
    return "There is nothing to aim for yet. Apply, and write it under Problem.";
  }
  if (!hasVehicle) return undefined;
  if (hasRocks && bases.length === 0) return "The rocks have nowhere to go. Place a base.";
  if (hasRocks && tethers.length === 0) {
    return "No vehicle can tow yet. With the Tether tool, click a vehicle twice to give it a hook.";
  }
  if (refineries.length > 0 && !cargo)
    return "A refinery is used only by vehicles with storage. Switch it on under Scene.";
  if (gates.length + pickups.length === 0 && !hasRocks && !problem) {
    return "There is nothing to aim for yet. Place gates, pickups, or a rock and a base. Or apply, and write it under Problem.";
  }
  return undefined;
}
