// Every operation and every part of a problem. The variables put what the formulas come to into the
// rows, which are hashed, and each world's own actions make them differ from lane to lane.
export const REGATTA = {
  size: [16, 12],
  holes: [
    [
      [11, 8],
      [13, 8],
      [12, 10],
    ],
  ],
  gates: [{ name: "mark", position: [4, 9] }, { position: [14, 2] }],
  bodies: [
    {
      name: "boat",
      position: [5, 5],
      controlled: true,
      points: { bow: [0.5, 0.1] },
      actuator: {
        kind: "formula",
        channels: [{ name: "throttle", low: -0.3 }, { name: "steering" }],
        forward: "14 * throttle - 0.2 * self.forward * abs(self.forward)",
        sideways: "-2 * self.sideways",
        force_x: "gust",
        torque: "0.3 * steering * tanh(self.forward)",
      },
    },
    { name: "float", position: [7, 5], radius: 0.8, mass: 0.3 },
    {
      vertices: [
        [-1.5, -0.2],
        [1.5, -0.2],
        [0, 0.4],
      ],
      path: { x: "8 + 3 * sin(pace * t)", y: 4, angle: "2 * t" },
    },
    { name: "buoy", solid: false, path: { x: "mod(9 * t, 20)", y: "6 + gust" } },
  ],
  problem: {
    parameters: { pace: { value: 1.5 } },
    start: { "boat.y": "uniform(4, 6)", "boat.omega": "normal(0, 1)" },
    let: { bearing: "wrap(atan2(buoy.y - bow.y, buoy.x - bow.x) - boat.angle)" },
    variables: {
      gust: { start: "uniform(-1, 1)", next: "0.9 * gust + normal(0, 0.3)" },
      blows: { next: "blows + boat.impact + float.impact + float.touching" },
      curves: { next: "curves / 2 + exp(-bow.speed) + log(boat.x)^pace + tan(bearing / 3)" },
      steps: { next: "steps + floor(boat.vx) * sign(boat.vy) + boat.vx^floor(boat.x / 4)" },
      gaps: { next: "gaps + if(boat.vx > 0, sqrt(boat.vx), min(log(boat.vx), 1) != 0 or gates)" },
      room: { next: "room + wall_distance(bow) + near(wall_distance(buoy), 1, 2, 0.5)" },
    },
    terms: {
      chase: { cost: "clamp(distance(boat, buoy), 1, 9) + bearing^2", weight: 0.3 },
      round: { reward: "distance(bow, mark) <= 3 and not boat.steering == 1" },
    },
    hints: {
      gentle: { cost: "boat.throttle^2" },
      ready: { reward: "max(boat.forward, 0)", weight: 5, final: true },
    },
    fail: { wrecked: "boat.impact > 6" },
    goal: { when: "boat.speed > 1", hold: 0.5 },
  },
};
