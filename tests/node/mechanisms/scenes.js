// Parts from which the tests of mechanisms build their scenes.

export const G = 9.81;

/** Seen from the side, with the floor at y = 0. */
export const upright = (fields) => ({
  origin: [-20, 0],
  size: [40, 20],
  environment: { flight: true },
  ...fields,
});

/** Seen from above. */
export const level = (fields) => ({ origin: [-20, -20], size: [40, 40], ...fields });

export const ball = (radius, more) => ({ radius, ...more });
export const box = (width, height, more) => ({ kind: "box", size: [width, height], ...more });
export const rod = (from, to, radius = 0.05) => ({ kind: "capsule", from, to, radius });
export const polygon = (vertices) => ({ kind: "polygon", vertices });

/** A free body that neither drags nor bounces. */
export const loose = (position, shapes, more) => ({
  position,
  shapes,
  drag: 0,
  angular_drag: 0,
  restitution: 0,
  ...more,
});

/** A unit mass on a hinge or a slider to the world, with nothing else about. */
export const lone = (joint, physics) =>
  level({
    physics,
    bodies: [{ name: "body", mass: 1, inertia: 1 }],
    joints: [{ name: "joint", body: "body", ...joint }],
  });

/** Rods of 0.5 m in a row along x, each hinged to the last. The first is free, or hangs. */
export function chain(count, { height = 10, hung = true, joint = {} } = {}) {
  const bodies = Array.from({ length: count }, (_, i) => ({
    name: `link${i}`,
    position: [i / 2, height],
    shapes: [rod([0, 0], [0.5, 0])],
  }));
  const joints = bodies.map(({ name }, i) => ({
    name,
    body: name,
    parent: bodies[i - 1]?.name,
    ...joint,
  }));
  return { bodies, joints: joints.slice(hung ? 0 : 1) };
}

/** A floor of teeth from x = -20 to 20, as a boundary. */
export function roughFloor(spacing, height) {
  const count = Math.round(40 / spacing);
  const floor = Array.from({ length: count + 1 }, (_, i) => [
    (40 * i) / count - 20,
    (height * ((i * i * 7 + i * 3) % 11)) / 10,
  ]);
  return [...floor, [20, 20], [-20, 20]];
}

/** Each body's mass, inertia, and the place and velocity of its centre of mass. */
export function massesOf(engine, world = 0) {
  return engine.world(world).bodies.map(([x, y, vx, vy, angle, omega], index) => {
    const { mass, inertia, center_of_mass: centre } = engine.description.scene.bodies[index];
    const dx = centre[0] * Math.cos(angle) - centre[1] * Math.sin(angle);
    const dy = centre[0] * Math.sin(angle) + centre[1] * Math.cos(angle);
    return { mass, inertia, omega, x: x + dx, y: y + dy, vx: vx - omega * dy, vy: vy + omega * dx };
  });
}

const total = (engine, part) => massesOf(engine).reduce((sum, body) => sum + part(body), 0);

export const energyOf = (engine, gravity = G) =>
  total(
    engine,
    (b) =>
      (b.mass * (b.vx ** 2 + b.vy ** 2) + b.inertia * b.omega ** 2) / 2 + b.mass * gravity * b.y,
  );

/** Along x, along y, and about the origin. */
export const momentumOf = (engine) => [
  total(engine, (b) => b.mass * b.vx),
  total(engine, (b) => b.mass * b.vy),
  total(engine, (b) => b.inertia * b.omega + b.mass * (b.x * b.vy - b.y * b.vx)),
];

/** Where a point of a body's frame is. */
export function pointOf(engine, body, [px, py], world = 0) {
  const [x, y, , , angle] = engine.world(world).bodies[body];
  const [cosine, sine] = [Math.cos(angle), Math.sin(angle)];
  return [x + px * cosine - py * sine, y + px * sine + py * cosine];
}
