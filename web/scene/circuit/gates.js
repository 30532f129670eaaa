/**
 * Places the gates of a lap. A vehicle is rewarded for closing in on its next gate in a straight
 * line, so a wall across that line is a trap that it would sit against for ever. Gates therefore
 * stand as evenly as they can while each is in plain sight of the one before.
 * @import { Point } from "../geometry.js"
 * @import { Lap, Pose } from "./centerline.js"
 * @typedef {{ position: Point, radius: number }} Gate
 */
import { around, distance, distanceToSegment, tidy, tidyPoint } from "../geometry.js";

/** How far the line between two gates may stray from the centre line, in half-widths. */
const SIGHT_LIMIT = 0.6;
/** A gate's radius in half-widths: nobody slips past it, and it never reaches through a wall. */
const GATE_RADIUS = 0.9;
/** Candidate places per wanted spacing. */
const PLACES_PER_LEG = 24;
/** The cost of an unclear view on entering a gate, against 1 for a leg that is 100% off length. */
const BLIND_ENTRY_COST = 4;

/**
 * @param {Lap} lap
 * @param {object} options
 * @param {number} options.spacing the wanted metres between gates; bends get more
 * @param {(pose: Pose) => boolean} [options.isClear] whether a gate may stand at a place
 * @returns {Gate[]} in lap order; the near edge of the last lies on the start line
 */
export function placeGates(lap, { spacing, isClear = () => true }) {
  const count = PLACES_PER_LEG * Math.max(3, Math.round(lap.length / spacing));
  const step = lap.length / count;
  const finish = GATE_RADIUS * lap.at(0).halfWidth;
  const places = Array.from({ length: count + 1 }, (_, index) => lap.at(finish + index * step));
  const entries = places.map(
    (place, index) => lap.at(finish + index * step - place.halfWidth).point,
  );

  // The cheapest chain of legs from the finish round to the finish, by dynamic programming.
  const best = places.map((_, index) => ({ cost: index === 0 ? 0 : Infinity, from: 0 }));
  for (let to = 1; to <= count; to++) {
    if (to < count && !isClear(places[to])) continue;
    for (let from = to - 1; from >= Math.max(0, to - 1.5 * PLACES_PER_LEG); from--) {
      const leg = places.slice(from, to + 1);
      if (strayOf(leg, leg[0].point) > SIGHT_LIMIT) break;
      const cost = best[from].cost + costOf(leg, entries[from]);
      if (cost < best[to].cost) best[to] = { cost, from };
    }
  }
  if (best[count].cost === Infinity) {
    throw new Error("An obstacle leaves no place for a gate in its bend. Move it to a straight.");
  }
  const chosen = [];
  for (let index = count; index > 0; index = best[index].from) chosen.push(places[index]);
  return toGates(chosen.reverse());
}

/**
 * How far the road strays from the straight line to the leg's end, in half-widths.
 * @param {Pose[]} leg
 * @param {Point} eye where that line begins
 */
function strayOf(leg, eye) {
  const target = around(leg, -1).point;
  let stray = 0;
  for (const { point, halfWidth } of leg) {
    stray = Math.max(stray, distanceToSegment(point, eye, target) / halfWidth);
  }
  return stray;
}

/**
 * A gate counts at its edge, so the next one should be in sight from there too.
 * @param {Pose[]} leg
 * @param {Point} entry
 */
function costOf(leg, entry) {
  const offLength = (leg.length - 1) / PLACES_PER_LEG - 1;
  const blindness = Math.max(0, strayOf(leg, entry) - SIGHT_LIMIT);
  return offLength * offLength + BLIND_ENTRY_COST * blindness * blindness;
}

/**
 * Neighbours shrink rather than overlap, or one position would count for both.
 * @param {Pose[]} places
 * @returns {Gate[]}
 */
function toGates(places) {
  return places.map(({ point, halfWidth }, index) => {
    const gaps = [-1, 1].map((side) => distance(point, around(places, index + side).point));
    const radius = Math.min(GATE_RADIUS * halfWidth, 0.48 * Math.min(...gaps));
    return { position: tidyPoint(point), radius: tidy(radius) };
  });
}
