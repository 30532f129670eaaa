/**
 * The centre lines of the shipped circuits. `node tools/circuits.js` builds their scenes.
 * @typedef {object} Design
 * @property {string} id
 * @property {string} name
 * @property {string} difficulty
 * @property {string} description
 * @property {number} width of the road, in metres
 * @property {number[][]} corners [x, y, radius of the bend, width there if it differs]; the start
 *   line is halfway between the first two
 * @property {number} [gates]
 * @property {import("../../web/scene/circuit/builder.js").Obstacle[]} [obstacles]
 */

/** @type {Design[]} */
export const DESIGNS = [
  {
    id: "racing",
    name: "Halo Speedway",
    difficulty: "Easy",
    description: "Two straights and two wide bends. A lap is all 16 gates in order.",
    width: 9,
    gates: 16,
    corners: [
      [0, 0, 18],
      [76, 0, 18],
      [76, 36, 18],
      [0, 36, 18],
    ],
  },
  {
    id: "boomerang",
    name: "Boomerang",
    difficulty: "Easy",
    description: "Two long arms, a turn at each tip, and one bend that goes the other way.",
    width: 9,
    corners: [
      [-16, 25, 13],
      [46, 58, 30],
      [108, 25, 13],
      [96, 0, 13],
      [46, 24, 30],
      [-4, 0, 13],
    ],
  },
  {
    id: "oxbow",
    name: "Oxbow",
    difficulty: "Medium",
    description:
      "A flat-out straight, then a river of linked bends where each exit sets up the next.",
    width: 8,
    corners: [
      [0, 0, 14],
      [104, 0, 14],
      [104, 56, 12],
      [76, 60, 12],
      [78, 22, 11],
      [50, 20, 11],
      [54, 60, 12],
      [26, 62, 12],
      [24, 36, 10],
      [-4, 34, 12],
    ],
  },
  {
    id: "archipelago",
    name: "Archipelago",
    difficulty: "Medium",
    description: "A broad road with islands in it. Each one is a choice of left or right.",
    width: 12,
    corners: [
      [0, 0, 16],
      [104, 0, 16],
      [104, 58, 16],
      [62, 62, 18],
      [40, 38, 18],
      [-4, 44, 16],
    ],
    obstacles: [
      { at: 0.075, offset: 0.8, length: 9, width: 3 },
      { at: 0.26, offset: -1.2, length: 8, width: 3 },
      { at: 0.42, offset: 1, length: 7, width: 2.6 },
      { at: 0.625, offset: 0, length: 9, width: 3 },
      { at: 0.895, offset: -1, length: 8, width: 3 },
    ],
  },
  {
    id: "switchback",
    name: "Switchback Pass",
    difficulty: "Hard",
    description: "A narrow climb through a stack of hairpins, and a long run back down.",
    width: 6.5,
    corners: [
      [0, 0, 9],
      [100, 0, 6.5],
      [100, 14, 6.5],
      [46, 18, 5.5],
      [46, 30, 5.5],
      [104, 33, 5.5],
      [104, 45, 5.5],
      [58, 49, 5.5],
      [58, 61, 5.5],
      [92, 63, 5.5],
      [92, 75, 5.5],
      [34, 75, 16],
      [22, 40, 16],
      [0, 26, 10],
    ],
  },
  {
    id: "gauntlet",
    name: "The Gauntlet",
    difficulty: "Hard",
    description: "A slalom of islands, a chicane, a hairpin and a squeeze, with no room to rest.",
    width: 7,
    corners: [
      [0, 0, 10, 9],
      [116, 0, 9, 10],
      [116, 30, 7],
      [100, 38, 6],
      [116, 54, 6],
      [112, 72, 8],
      [76, 72, 7],
      [78, 22, 5],
      [66, 22, 5],
      [56, 56, 7, 6],
      [40, 44, 7, 6],
      [28, 70, 8, 8],
      [-2, 68, 9, 9],
    ],
    obstacles: [
      { at: 0.04, offset: 0.9, length: 7, width: 2.4 },
      { at: 0.08, offset: -0.9, length: 7, width: 2.4 },
      { at: 0.775, offset: 0.9, length: 6, width: 2.2 },
      { at: 0.825, offset: -0.9, length: 6, width: 2.2 },
      { at: 0.94, offset: 0, length: 8, width: 2.2 },
    ],
  },
];
