// Seeded random scenes. A failing test names its seed, which reproduces the scene.
import { isPlayable, wallDistance } from "./helpers.js";

export class Random {
  constructor(seed) {
    this.state = Math.imul(seed + 1, 0x9e3779b1);
  }

  /** In [0, 1), by the MurmurHash3 finaliser. */
  next() {
    this.state = (this.state + 0x9e3779b9) | 0;
    let bits = Math.imul(this.state ^ (this.state >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  }

  /** Rounded, so that a printed scene is easy to read. */
  between(low, high) {
    return Number((low + (high - low) * this.next()).toFixed(3));
  }

  whole(low, high) {
    return low + Math.floor((high - low + 1) * this.next());
  }

  chance(probability) {
    return this.next() < probability;
  }

  pick(choices) {
    return choices[this.whole(0, choices.length - 1)];
  }

  point(low, high) {
    return [this.between(low, high), this.between(low, high)];
  }

  list(count, make) {
    return Array.from({ length: count }, (_, index) => make(index));
  }

  /** One action for each world, a little beyond the bounds so that clamping is exercised. */
  actions(engine, worlds = engine.worlds) {
    const one = () => engine.channels.map(({ low, high }) => this.between(low - 0.2, high + 0.2));
    return Float32Array.from(this.list(worlds, one).flat());
  }
}

/** Points round a centre. It is convex when the two radii are equal. */
function star(random, [x, y], count, least, most) {
  return random.list(count, (index) => {
    const angle = (2 * Math.PI * (index + random.between(0, 0.4))) / count;
    const radius = random.between(least, most);
    const point = [x + radius * Math.cos(angle), y + radius * Math.sin(angle)];
    return point.map((value) => Number(value.toFixed(4)));
  });
}

function randomActuator(random) {
  const thruster = () => ({
    position: random.point(-0.5, 0.5),
    direction: [random.between(0.2, 2), random.between(-2, 2)],
    force: random.between(1, 8),
    reversible: random.chance(0.5),
  });
  return random.pick([
    { kind: "vector", action_multipliers: { thrust: random.between(0, 3) } },
    { kind: "holonomic", action_multipliers: { force_y: random.between(0, 2) } },
    { kind: "thrusters", thrusters: random.list(random.whole(1, 4), thruster) },
    {
      kind: "kart",
      wheelbase: random.between(0.8, 2),
      steering_limit: random.between(0.3, 0.8),
      lateral_grip: random.between(0, 20),
      yaw_response: random.between(2, 20),
      brake_deceleration: random.between(0, 30),
      action_multipliers: { steering: random.pick([1, 4]) },
    },
  ]);
}

function randomBody(random, controlled) {
  const radius = random.between(0.3, 1.1);
  const hull = star(random, [0, 0], random.whole(3, 8), radius, radius);
  return {
    ...(random.chance(0.5) ? { radius } : { vertices: hull }),
    ...(controlled ? { controlled, actuator: randomActuator(random) } : { cargo: true }),
    velocity: random.point(-6, 6),
    angle: random.between(-7, 7),
    omega: random.between(-4, 4),
    mass: random.between(0.3, 5),
    thrust: random.between(2, 25),
    torque: random.between(0.2, 3),
    drag: random.between(0, 1),
    angular_drag: random.between(0, 4),
    restitution: random.between(0, 1),
    friction: random.between(0, 1),
    respawn: random.chance(0.7),
  };
}

/** Gives places that are clear of the walls and of each other. */
function placer(random, arena, low, high, spacing) {
  const taken = [];
  const isClear = (point) =>
    isPlayable(arena, point) &&
    wallDistance(arena, point) > 1.2 &&
    taken.every(([x, y]) => Math.hypot(x - point[0], y - point[1]) > spacing);
  return () => {
    let point = random.point(low, high);
    while (!isClear(point)) point = random.point(low, high);
    taken.push(point);
    return point;
  };
}

function randomTask(random, place, vehicleCount, bodyCount) {
  const zones = (count, radius) => random.list(count, () => ({ position: place(), radius }));
  const tether = (a) => ({
    a,
    b: random.chance(0.6) ? random.whole(vehicleCount, bodyCount - 1) : -1,
    automatic: true,
    rest_length: random.between(2, 5),
    stiffness: random.between(2, 60),
    damping: random.between(0, 8),
    break_force: random.pick([60, 5000]),
    hook_range: random.between(2, 5),
  });
  const hauling = () => ({
    tethers: random.list(vehicleCount, tether),
    bases: zones(random.whole(1, 2), 2),
    keep_delivered_rocks: random.chance(0.5),
  });
  const formation = vehicleCount > 1 ? [{ a: 1, b: 0, distance: random.between(2, 9) }] : [];
  return random.pick([
    () => ({ task: "navigation", gates: zones(3, 3) }),
    () => ({ task: "tandem", gates: zones(random.pick([0, 2]), 4), formation_pairs: formation }),
    () => ({
      task: "forage",
      pickups: zones(5, 1),
      respawn_seconds: 0.2,
      cargo: { capacity: 1, unload_seconds: 0.3 },
      refineries: zones(2, 2),
    }),
    () => ({ task: "haul", ...hauling() }),
    () => ({ task: "harvest", hook_mass: random.between(0.2, 1), ...hauling() }),
  ])();
}

function populate(random, arena, { low, high, spacing, passiveCount }) {
  const place = placer(random, arena, low, high, spacing);
  const vehicleCount = random.whole(1, 3);
  const bodies = random.list(vehicleCount + passiveCount, (index) => ({
    ...randomBody(random, index < vehicleCount),
    position: place(),
  }));
  return {
    ...arena,
    bodies,
    physics: { dt: random.pick([1 / 60, 0.01, 0.03]), substeps: random.whole(1, 6) },
    environment: { flight: random.chance(0.4), downward_gravity: random.between(1, 10) },
    gravity: random.list(random.whole(0, 2), () => ({
      position: random.point(low, high),
      strength: random.between(-40, 80),
      softening: random.between(1, 4),
    })),
    ...randomTask(random, placer(random, arena, low, high, 0), vehicleCount, bodies.length),
  };
}

/** A few bodies in the middle of a wide field, which seldom touch anything. */
export function openScene(seed) {
  const random = new Random(seed);
  const boundary = [0, 1, 2, 3].map((corner) => [corner % 3 ? 60 : 0, corner > 1 ? 60 : 0]);
  const options = { low: 20, high: 40, spacing: 4, passiveCount: random.whole(1, 2) };
  const scene = populate(random, { size: [60, 60], boundary }, options);
  const weight = () => random.between(0.5, 3);
  const rewards = { progress: weight(), distance_squared: weight() };
  return { ...scene, rewards, formation_distance: random.between(3, 12) };
}

/** Many bodies in a small jagged cave around a pillar, which collide all the time. */
export function crowdedScene(seed) {
  const random = new Random(seed);
  const arena = {
    size: [26, 26],
    boundary: star(random, [13, 13], random.whole(7, 24), 8, 12.5),
    holes: [star(random, [13, 13], random.whole(3, 7), 0.6, 2.5)],
  };
  const options = { low: 1, high: 25, spacing: 2.3, passiveCount: random.whole(2, 7) };
  return populate(random, arena, options);
}

export const seeds = (count) => Array.from({ length: count }, (_, seed) => seed);
