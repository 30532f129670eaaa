/**
 * The next thing that a valid but unfinished scene lacks. The compiler accepts a scene with
 * nothing to do in it; someone who presses Run on one deserves to know why nothing happens.
 * @param {import("../../wasm/description.js").ResolvedScene} scene
 * @returns {string | undefined}
 */
export function adviceFor({ bodies, tethers, gates, pickups, bases, refineries, cargo }) {
  const hasRocks = bodies.some((body) => body.cargo);
  if (!bodies.some((body) => body.controlled))
    return "Nothing can be steered yet. Place a vehicle.";
  if (hasRocks && bases.length === 0) return "The rocks have nowhere to go. Place a base.";
  if (hasRocks && tethers.length === 0) {
    return "No vehicle can tow yet. With the Tether tool, click a vehicle twice to give it a hook.";
  }
  if (refineries.length > 0 && !cargo)
    return "A refinery is used only by vehicles with storage. Switch it on under Scene.";
  if (gates.length + pickups.length === 0 && !hasRocks) {
    return "There is nothing to aim for yet. Place gates, pickups, or a rock and a base.";
  }
  return undefined;
}
