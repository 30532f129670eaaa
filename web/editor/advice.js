/**
 * The next thing that a valid but unfinished scene lacks. The compiler accepts a scene with
 * nothing to do in it; someone who presses Run on one deserves to know why nothing happens.
 * @param {import("../../wasm/description.js").ResolvedScene} scene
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
  if (!hasVehicle) {
    return problem
      ? undefined
      : "There is nothing to aim for yet. Apply, and write it under Problem.";
  }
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
