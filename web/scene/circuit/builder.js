/**
 * Turns a closed centre line with widths into a drivable scene: walls, gates, a vehicle on the
 * grid, a goal of one lap and its read-out.
 * @import { SceneDocument } from "../../../wasm/description.js"
 * @import { Point } from "../geometry.js"
 * @import { Walls } from "../regions.js"
 * @import { GivenStation } from "./uneven-road.js"
 * @import { Lap, Pose } from "./centerline.js"
 *
 * @typedef {object} Obstacle An island in the road, pointed at both ends so that it deflects.
 * @property {number} at share of the lap, from 0 to 1
 * @property {number} offset metres to the left of the centre line
 * @property {number} length metres along the road
 * @property {number} width metres across it
 *
 * @typedef {object} CircuitOptions
 * @property {string} [name]
 * @property {string} [description]
 * @property {string} [id] the circuit's id in the catalogue
 * @property {string} [difficulty] "Easy", "Medium" or "Hard"
 * @property {number} [scale] multiplies the line and its widths
 * @property {string} [vehicle] "kart", the default, or "car"
 * @property {number} [gates] how many are wanted; tight bends add more
 * @property {Obstacle[]} [obstacles]
 */
import { advance, angleOf, distance, leftOf, signedArea, tidy, tidyPoint } from "../geometry.js";
import { carveWalls, simplifyRing, strokeLoop } from "../regions.js";
import { FILLS_ITS_LOOP, lapGoal, layOutCourse } from "./course.js";
import { placeGates } from "./gates.js";
import { isUneven, shapesOf, sideOf } from "./uneven-road.js";
import { circuitVehicle } from "./vehicles.js";

/** A road narrower than this many metres gets a vehicle that is smaller in proportion. */
const FULL_SIZE_WIDTH = 6;
/** Metres between gates on a straight, in mean road widths. */
const GATE_SPACING = 2;
/** The frame limit allows for this mean speed, in m/s: about a third of the kart's best. */
const SLOW_SPEED = 6;
/** Half the thinnest wall, in metres at full size. */
const WALL_INSET = 0.15;
/** The most vertices in a ring that the circuit environment draws. */
const MOST_VERTICES = 4096;

/**
 * @param {GivenStation[]} stations in driving order; the first is the start line
 * @param {CircuitOptions} [options]
 * @returns {SceneDocument}
 */
export function buildCircuit(stations, options = {}) {
  const { name = "Custom circuit", scale = 1, vehicle = "kart", obstacles = [] } = options;
  if (!(scale > 0 && Number.isFinite(scale)))
    throw new Error("The scale must be a number above 0.");
  const { lap, given, size } = layOutCourse(stations, { margin: 4, zoom: scale });
  const vehicleScale = Math.min(1, lap.leastWidth / FULL_SIZE_WIDTH);
  const islands = obstacles.map((obstacle) => outlineOf(obstacle, lap));
  const walls = buildWalls(given, islands, WALL_INSET * vehicleScale);
  const gates = placeGates(lap, {
    spacing: options.gates ? lap.length / options.gates : GATE_SPACING * lap.meanWidth,
    isClear: (place) => obstacles.every((obstacle) => standsClear(place, lap, obstacle)),
  });
  const line = lap.line.map(({ point }) => point);
  return {
    version: 1,
    name,
    description:
      options.description ?? `A lap of ${Math.round(lap.length)} m through ${gates.length} gates.`,
    task: "navigation",
    size,
    physics: { lethal_walls: false },
    rewards: { progress: tidy(1 / vehicleScale), wall_collision: 100 },
    ...lapGoal({
      gateCount: gates.length,
      seconds: lap.length / (SLOW_SPEED * vehicleScale),
      label: "Time trial",
    }),
    circuit: {
      ...(options.id && { id: options.id }),
      name,
      ...(options.difficulty && { difficulty: options.difficulty }),
      direction: signedArea(line) > 0 ? "counterclockwise" : "clockwise",
    },
    ...circuitVehicle(vehicle, vehicleScale, toPlacement(lap.at(-2 * vehicleScale))),
    gates,
    environment: {
      kind: "circuit",
      width: tidy(2 * lap.at(0).halfWidth),
      start: toPlacement(lap.at(0)),
      centerline: checkVertexCount(simplifyRing(line, 0.05 * vehicleScale)),
    },
    ...walls,
  };
}

/** @param {Pose} pose */
const toPlacement = ({ point, forward }) => ({
  position: tidyPoint(point),
  angle: tidy(angleOf(forward)),
});

/**
 * @param {GivenStation[]} line
 * @param {Point[][]} islands
 * @param {number} inset
 * @returns {Walls}
 */
function buildWalls(line, islands, inset) {
  const { open, solid } = isUneven(line)
    ? shapesOf(line, inset)
    : { open: strokeLoop(sideOf(line, "outer", inset)), solid: [] };
  const walls = carveWalls(open, [...solid, ...islands], { inset, tolerance: inset / 4 });
  if (walls.holes.length === 0) throw new Error(FILLS_ITS_LOOP);
  [walls.boundary, ...walls.holes].forEach(checkVertexCount);
  return walls;
}

/** @param {Point[]} ring */
function checkVertexCount(ring) {
  if (ring.length <= MOST_VERTICES) return ring;
  throw new Error(
    `The circuit needs an outline of ${ring.length} vertices, and the limit is ${MOST_VERTICES}. Smooth or shorten the line.`,
  );
}

/**
 * @param {Obstacle} obstacle
 * @param {Lap} lap
 * @returns {Point[]}
 */
function outlineOf({ at, offset, length, width }, lap) {
  const hexagon = [
    [-1, 0],
    [-0.3, -1],
    [0.3, -1],
    [1, 0],
    [0.3, 1],
    [-0.3, 1],
  ];
  return hexagon.map(([along, across]) => {
    const { point, forward } = lap.at(at * lap.length + (along * length) / 2);
    return advance(point, leftOf(forward), offset + (across * width) / 2);
  });
}

/**
 * @param {Pose} place
 * @param {Lap} lap
 * @param {Obstacle} obstacle
 */
function standsClear(place, lap, { at, length }) {
  return distance(place.point, lap.at(at * lap.length).point) > length / 2 + place.halfWidth;
}
