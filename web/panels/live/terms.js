/** What the page calls each reward term. */

/** @import { ResolvedScene } from "../../../wasm/description.js" */

/** @type {Record<string, [label: string, help: string]>} */
const TERMS = {
  progress: ["Target progress", "Per metre gained on the next target."],
  distance_squared: ["Vehicle travel", "Per square metre moved in a frame, in any direction."],
  hooked_rock_distance: ["Hooked rock travel", "Per metre that a towed rock moves."],
  collision: ["Body collision penalty", "Per substep in which a vehicle touches another body."],
  wall_collision: ["Wall collision penalty", "Per frame in which a vehicle touches a wall."],
  pickup: ["Pickup", "Per drop collected."],
  delivery: ["Delivery", "Per rock delivered, or per full load emptied."],
  gate: ["Checkpoint bonus", "Per gate reached in its turn."],
  formation: ["Formation reward", "Per frame, when every pair keeps its distance exactly."],
  catch: ["Catch", "Each time that a hook takes hold of a rock."],
  full_reward: ["Full load bonus", "Each time that a vehicle fills its storage."],
  extension: ["Extensions", "Paid by the scene's world extensions."],
};

const PROXIMITY = ["Checkpoint proximity", "Per frame, for being near the shared checkpoint."];

/**
 * @param {ResolvedScene} scene
 * @param {string} term
 */
export function termWords({ task, gates }, term) {
  const isProximity = term === "progress" && task === "tandem" && gates.length > 0;
  const [label, help] = isProximity ? PROXIMITY : TERMS[term];
  return { label, help };
}
