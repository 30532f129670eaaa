// Small scenes for the tests of the JavaScript interface. Each call gives a fresh copy.

/** A drone, two gates and a pickup in an open arena. Its channels all span [-1, 1]. */
export const field = (changes = {}) => ({
  name: "Field",
  size: [40, 30],
  bodies: [{ controlled: true, position: [8, 15], drag: 0.8, actuator: { kind: "holonomic" } }],
  gates: [
    { position: [16, 15], radius: 2.5 },
    { position: [24, 20], radius: 2.5 },
  ],
  pickups: [{ position: [30, 5], radius: 0.5 }],
  rewards: { distance_squared: 0 },
  evaluation: { metric: "gates", target: 1, max_frames: 600 },
  ...changes,
});

/** A drone heading for a lethal wall. At 6 m/s it can stop in time, and at 60 it cannot. */
export const cliff = (speed = 6) => ({
  name: "Cliff",
  size: [12, 12],
  physics: { lethal_walls: true },
  bodies: [
    { controlled: true, position: [8, 6], velocity: [speed, 0], actuator: { kind: "holonomic" } },
  ],
});

/** The guide's minimal controller. */
export const COAST = {
  label: "Default action baseline",
  create: ({ engine }) => ({
    begin(root) {
      engine.restore(root);
    },
    advance: () => true,
    result: () => ({ action: engine.neutralAction() }),
  }),
};
