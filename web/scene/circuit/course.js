/**
 * What circuits and caves share: a checked centre line that is moved into the scene's positive
 * quadrant, and the goal and read-out of one lap through its gates.
 * @import { Point } from "../geometry.js"
 * @import { Station } from "../regions.js"
 * @import { GivenStation } from "./uneven-road.js"
 */
import { add, boundsOf, findCrossing, subtract } from "../geometry.js";
import { Lap, withoutRepeats } from "./centerline.js";
import { isUneven, middleOf, sideOf } from "./uneven-road.js";

/** The scene format's largest `size`, in metres. */
const LARGEST_ARENA = 4096;
/** The narrowest and the widest road that the circuit environment draws, in metres. */
const WIDTH_RANGE = [1, 100];
/** The longest lap, in mean widths. It bounds the work, and the count of gates. */
const LONGEST_LAP = 5000;

export const FILLS_ITS_LOOP =
  "The road is so wide that it fills its own loop. Narrow it, or draw a larger loop.";

/**
 * @param {GivenStation[]} stations
 * @param {object} options
 * @param {number} options.margin metres of arena beyond the road
 * @param {number} [options.zoom] multiplies lengths; messages use the unscaled coordinates
 * @returns {{ lap: Lap, given: GivenStation[], size: Point }} `lap` follows the middle of the road,
 *   and `given` is the line itself, moved alike
 */
export function layOutCourse(stations, { margin, zoom = 1 }) {
  const line = withoutRepeats(
    stations.map(({ point: [x, y], halfWidth, leftward = 0, label }) => ({
      point: /** @type {Point} */ ([x * zoom, y * zoom]),
      halfWidth: halfWidth * zoom,
      leftward: leftward * zoom,
      label,
    })),
  );
  if (line.length < 3) throw new Error("A centre line needs at least 3 different points.");
  const { min, max } = boundsOf(sideOf(line, "outer").flatMap(cornersAround));
  const [width, height] = subtract(max, min).map((side) => Math.ceil(side + 2 * margin));
  checkExtent(width, height);
  checkSimple(line, zoom);
  const shift = subtract([margin, margin], min);
  const given = line.map((station) => ({ ...station, point: add(station.point, shift) }));
  const middle = isUneven(given) ? withoutRepeats(middleOf(given)) : given;
  if (middle.length < 3) throw new Error(FILLS_ITS_LOOP);
  const lap = new Lap(middle);
  checkWidths(lap);
  return { lap, given, size: [width, height] };
}

/** @type {(station: Station) => Point[]} */
const cornersAround = ({ point, halfWidth }) => [
  subtract(point, [halfWidth, halfWidth]),
  add(point, [halfWidth, halfWidth]),
];

/** @param {number} value */
const brief = (value) => Number(value.toPrecision(3));

/**
 * @param {number} width
 * @param {number} height
 */
function checkExtent(width, height) {
  if (Math.max(width, height) <= LARGEST_ARENA) return;
  throw new Error(
    `The circuit spans ${width} × ${height} m, and a scene at most ${LARGEST_ARENA} m. Use a smaller scale.`,
  );
}

/**
 * @param {GivenStation[]} line
 * @param {number} zoom
 */
function checkSimple(line, zoom) {
  const crossing = findCrossing([line.map(({ point }) => point)]);
  if (!crossing) return;
  const place = crossing.point.map((value) => (value / zoom).toFixed(1)).join(", ");
  const [first, second] = crossing.edges.map((edge) => line[edge].label);
  const source = first && second ? `, after ${first} and after ${second}` : "";
  throw new Error(
    `The centre line crosses itself at (${place})${source}. A flat world has no bridges.`,
  );
}

/** @param {Lap} lap */
function checkWidths({ leastWidth, meanWidth, length }) {
  const [narrowest, widest] = WIDTH_RANGE;
  if (!(leastWidth >= narrowest)) {
    throw new Error(
      `The road narrows to ${brief(leastWidth)} m, and must be at least ${narrowest} m wide. Use a larger scale.`,
    );
  }
  if (meanWidth > widest) {
    throw new Error(
      `The road is ${brief(meanWidth)} m wide, and can be at most ${widest} m. Use a smaller scale.`,
    );
  }
  if (length > LONGEST_LAP * meanWidth) {
    throw new Error(
      `The lap is ${brief(length)} m long, and can be at most ${LONGEST_LAP} road widths.`,
    );
  }
}

/**
 * The scene fields that make one lap the goal.
 * @param {object} lap
 * @param {number} lap.gateCount
 * @param {number} lap.seconds the time allowed
 * @param {string} lap.label the task, as the page names it
 */
export function lapGoal({ gateCount, seconds, label }) {
  return {
    evaluation: { metric: "gates", target: gateCount, max_frames: 600 * Math.ceil(seconds / 10) },
    presentation: {
      task_label: label,
      score: { metric: "gates", label: "Laps", divisor: gateCount },
      progress: { metric: "gates", label: "Next gate", cycle: gateCount },
    },
  };
}
