// Scenes that differ in one size only, for measuring how cost grows.

const KART = {
  controlled: true,
  radius: 0.8,
  thrust: 13,
  drag: 0.7,
  angular_drag: 4,
  actuator: { kind: "kart", wheelbase: 1, steering_limit: 0.55, lateral_grip: 16 },
};

/** m of arena along each side of one kart's share. */
const SPACING = 8;

/**
 * Karts in a plain box, with the same room each however many there are.
 * @param {number} count
 */
export function kartYard(count) {
  const columns = Math.ceil(Math.sqrt(count));
  const rows = Math.ceil(count / columns);
  const side = SPACING * Math.sqrt(count);
  const bodies = Array.from({ length: count }, (_, i) => ({
    ...KART,
    position: [
      (((i % columns) + 0.5) * side) / columns,
      ((Math.floor(i / columns) + 0.5) * side) / rows,
    ],
    angle: (2.4 * i) % (2 * Math.PI),
  }));
  return { size: [side, side], bodies };
}

/**
 * One kart on a ring road, whose two walls are cut into `edges` pieces in all.
 * @param {number} edges
 */
export function ringRoad(edges) {
  /** @param {number} radius */
  const circle = (radius) =>
    Array.from({ length: edges / 2 }, (_, i) => {
      const angle = (4 * Math.PI * i) / edges;
      return [26 + radius * Math.cos(angle), 26 + radius * Math.sin(angle)];
    });
  return {
    size: [52, 52],
    boundary: circle(24),
    holes: [circle(16)],
    bodies: [{ ...KART, position: [26, 6] }],
  };
}
