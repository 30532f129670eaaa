/**
 * @import { SceneDocument } from "../../../wasm/description.js"
 * @import { Lap } from "../circuit/centerline.js"
 * @import { Point } from "../geometry.js"
 */
import { BUILT_IN_TYPES } from "../agent-types.js";
import { roundCorners } from "../circuit/centerline.js";
import { lapGoal, layOutCourse } from "../circuit/course.js";
import { placeGates } from "../circuit/gates.js";
import { advance, directionOf, leftOf, tidy, tidyPoint } from "../geometry.js";
import { carveWalls, strokeLoop } from "../regions.js";
import { randomLoop } from "./loop.js";
import { Random } from "./random.js";

/** How far a hollow reaches into the rock, at most, in metres. */
const HOLLOW_DEPTH = 5;
/** Metres of tunnel between one hollow and the next on the same side. */
const HOLLOW_SPACING = 5;
/** The frame limit allows for this mean speed, in m/s. */
const SLOW_SPEED = 3;

/**
 * A rough tunnel that widens into chambers and closes on itself, for a rocket to fly round under
 * gravity. Roughness is only ever carved out of the rock, so the smooth tunnel stays clear.
 * @param {number} seed
 * @returns {SceneDocument}
 */
export function generateCave(seed) {
  const random = new Random(seed);
  const cells = Math.floor(random.between(3, 6));
  const corners = randomLoop(random, { extent: [3, 2], cells, pitch: 28, shake: 5 }).map(
    (point) => ({
      point,
      width: random.pick([7, 8, 9, 14]),
      radius: random.between(6, 14),
    }),
  );
  const { lap, size } = layOutCourse(roundCorners(corners), { margin: HOLLOW_DEPTH + 1 });
  const gates = placeGates(lap, { spacing: 18 }).map(({ position, radius }) => ({
    position,
    radius: tidy(Math.min(radius, 3)),
  }));
  return {
    version: 1,
    name: `Cave ${seed}`,
    description: `Fly round ${Math.round(lap.length)} m of tunnel, against gravity, through ${gates.length} gates.`,
    task: "navigation",
    size,
    physics: { lethal_walls: false },
    rewards: { wall_collision: 100 },
    ...lapGoal({ gateCount: gates.length, seconds: lap.length / SLOW_SPEED, label: "Cave flight" }),
    environment: { flight: true, downward_gravity: 5 },
    agent_types: { rocket: structuredClone(BUILT_IN_TYPES.rocket) },
    bodies: [{ agent_type: "rocket", position: tidyPoint(lap.at(-1).point), angle: 1.571 }],
    gates,
    ...carveWalls([...strokeLoop(lap.line), ...carveHollows(random, lap)], [], {
      inset: 0.3,
      tolerance: 0.22,
    }),
  };
}

/**
 * Jagged polygons centred on both walls of the tunnel.
 * @param {Random} random
 * @param {Lap} lap
 * @returns {Point[][]}
 */
function carveHollows(random, lap) {
  return Array.from({ length: Math.floor((2 * lap.length) / HOLLOW_SPACING) }, (_, index) => {
    const { point, forward, halfWidth } = lap.at((index * HOLLOW_SPACING) / 2);
    const centre = advance(point, leftOf(forward), (index % 2 === 0 ? 1 : -1) * (halfWidth - 2));
    const reach = 2.5 + (HOLLOW_DEPTH - 0.5) * random.between(0, 1) * random.between(0.3, 1);
    const turn = random.between(0, 2 * Math.PI);
    return Array.from({ length: 6 }, (_, corner) =>
      advance(
        centre,
        directionOf(turn + (corner * 2 * Math.PI) / 6),
        reach * random.between(0.8, 1),
      ),
    );
  });
}
