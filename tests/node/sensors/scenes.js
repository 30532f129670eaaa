// Every kind of sensor, with noise and delay. The variables put the readings into the rows, which
// are hashed.

const LAGOON = Array.from({ length: 40 }, (_, i) => {
  const [angle, radius] = [(Math.PI * i) / 20, i % 2 ? 7.5 : 6.5];
  return [8 + radius * Math.cos(angle), 8 + radius * Math.sin(angle)].map((x) => +x.toFixed(3));
});

export const SURVEY = {
  size: [16, 16],
  boundary: LAGOON,
  pickups: [{ position: [9, 8] }, { position: [5, 10] }, { position: [8, 4] }],
  respawn_seconds: 0.3,
  bodies: [
    {
      name: "tug",
      position: [7, 8],
      controlled: true,
      sensors: [
        { name: "eyes", count: 5, range: 9, position: [0.3, 0], noise: 0.05, delay: 2 },
        { name: "mast", count: 3, level: true },
        { kind: "targets", count: 3, noise: 0.1 },
        { kind: "motion", delay: 1 },
        { name: "encoders", kind: "joints", noise: 0.01, delay: 3 },
        { name: "bumper", kind: "contact", delay: 1 },
      ],
    },
    { name: "barge", position: [5.5, 8], shapes: [{ kind: "capsule", radius: 0.2 }] },
    { position: [10, 10], shapes: [{ kind: "box", radius: 0.1 }, { position: [0.8, 0] }] },
  ],
  joints: [{ name: "hitch", body: "barge", parent: "tug", anchor: [0.8, 0] }],
  problem: {
    variables: {
      seen: { next: "seen + mast.ray1 - mast.ray2 + mast.nearest + eyes.nearest" },
      sought: { next: "sought + targets.bearing1 + targets.distance3 + encoders.hitch_sin" },
    },
    terms: { room: { reward: "min(tug.eyes.ray3, 2) * motion.forward - bumper.impact" } },
  },
};
