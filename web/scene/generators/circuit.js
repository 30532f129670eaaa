import { buildCircuit } from "../circuit/builder.js";
import { roundCorners } from "../circuit/centerline.js";
import { randomLoop } from "./loop.js";
import { Random } from "./random.js";

/**
 * A kart circuit of a few hundred metres.
 * @param {number} seed
 */
export function generateCircuit(seed) {
  const random = new Random(seed);
  const cells = Math.floor(random.between(5, 10));
  const corners = randomLoop(random, { extent: [5, 3], cells, pitch: 24, shake: 5.5 }).map(
    (point) => ({
      point,
      width: random.between(7, 9),
      radius: random.between(7, 20),
    }),
  );
  return buildCircuit(roundCorners(corners), { name: `Circuit ${seed}` });
}
