// The rules of contact-free motion and of the continuous rewards, written plainly in float64 from
// docs/look-up/scene-reference.md. It shares no code with the engine.

const add = (a, b, factor = 1) => [a[0] + b[0] * factor, a[1] + b[1] * factor];
const scale = (a, factor) => [a[0] * factor, a[1] * factor];
const dot = (a, b) => a[0] * b[0] + a[1] * b[1];
const cross = (a, b) => a[0] * b[1] - a[1] * b[0];
const left = (a) => [-a[1], a[0]];
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
const sum = (values) => values.reduce((total, value) => total + value, 0);
const mean = (values) => sum(values) / values.length;
const forwardOf = (body) => [Math.cos(body.angle), Math.sin(body.angle)];

export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** The numbers in the rules that no scene sets. A test changes each, to see the referee notice. */
export const CONSTANTS = { gravityExponent: 1.5, steepestSteering: 1.4, travelExponent: 2 };

const ACTUATORS = {
  vector: (body, [thrust, torque]) => [
    scale(forwardOf(body), body.thrust * thrust),
    body.torque * torque,
  ],

  holonomic(body, [along, across, torque]) {
    const forward = forwardOf(body);
    return [
      scale(add(scale(forward, along), left(forward), across), body.thrust),
      body.torque * torque,
    ];
  },

  thrusters(body, inputs) {
    const forward = forwardOf(body);
    let [force, torque] = [[0, 0], 0];
    for (const [index, thruster] of body.actuator.thrusters.entries()) {
      const push = scale(
        thruster.direction,
        (thruster.force * inputs[index]) / Math.hypot(...thruster.direction),
      );
      force = add(add(force, forward, push[0]), left(forward), push[1]);
      torque += cross(thruster.position, push);
    }
    return [force, torque];
  },

  kart(body, [throttle, steering, brake], h, { steepestSteering }) {
    const kart = body.actuator;
    const forward = forwardOf(body);
    const [along, across] = [dot(body.v, forward), dot(body.v, left(forward))];
    const braking =
      Math.sign(along) * Math.min(Math.abs(along) / h, brake * kart.brake_deceleration);
    const grip = (-body.mass * across * (1 - Math.exp(-kart.lateral_grip * h))) / h;
    const angle = clamp(steering * kart.steering_limit, -steepestSteering, steepestSteering);
    const wantedSpin = (along * Math.tan(angle)) / kart.wheelbase;
    return [
      add(scale(forward, body.thrust * throttle - body.mass * braking), left(forward), grip),
      (body.inertia * (wantedSpin - body.w) * (1 - Math.exp(-kart.yaw_response * h))) / h,
    ];
  },
};

function applyFields(scene, body, h, { gravityExponent }) {
  const { flight, downward_gravity } = scene.environment;
  let acceleration = [0, flight ? -downward_gravity : 0];
  for (const { position, strength, softening } of scene.gravity) {
    const offset = add(position, body.x, -1);
    const falloff = (dot(offset, offset) + softening ** 2) ** gravityExponent;
    acceleration = add(acceleration, offset, strength / falloff);
  }
  body.v = scale(add(body.v, acceleration, h), Math.exp(-body.drag * h));
  body.w *= Math.exp(-body.angular_drag * h);
}

function applyTether(tether, a, b, h) {
  const arm = tether.cable ? scale(forwardOf(a), -a.bounding_radius) : [0, 0];
  const anchor = add(a.x, arm);
  const length = distance(anchor, b.x);
  const normal = scale(add(b.x, anchor, -1), 1 / length);
  const lever = cross(arm, normal);
  const parting = dot(add(b.v, a.v, -1), normal) - a.w * lever;
  const softness = 1 / a.mass + 1 / b.mass + lever ** 2 / a.inertia;
  const resistance = tether.damping + h * tether.stiffness;
  const force = tether.stiffness * (length - tether.length) + resistance * parting;
  let impulse = (-h * force) / (1 + h * resistance * softness);
  if (tether.cable) {
    impulse = Math.min(impulse, 0);
  } else if (Math.abs(impulse) > tether.break_force * h) {
    tether.b = -1;
    return;
  }
  a.v = add(a.v, normal, -impulse / a.mass);
  a.w -= (impulse * lever) / a.inertia;
  b.v = add(b.v, normal, impulse / b.mass);
}

function substep(scene, { bodies, tethers }, h, constants) {
  const active = bodies.filter((body) => body.active);
  for (const body of active) applyFields(scene, body, h, constants);
  for (const body of active.filter(({ controlled }) => controlled)) {
    const [force, torque] = ACTUATORS[body.actuator.kind](body, body.inputs, h, constants);
    body.v = add(body.v, force, h / body.mass);
    body.w += (h * torque) / body.inertia;
  }
  for (const tether of tethers.filter(({ b }) => b >= 0)) {
    applyTether(tether, bodies[tether.a], bodies[tether.b], h);
  }
  for (const body of active) {
    body.x = add(body.x, body.v, h);
    body.angle += h * body.w;
  }
}

function nearest(point, places) {
  return places.length ? Math.min(...places.map((place) => distance(point, place))) : 0;
}

/** `world` is as the frame began, so the targets are those of its start. */
function targetDistance(scene, world, bodies, vehicle) {
  const { x } = bodies[vehicle.body];
  if (scene.gates.length)
    return distance(x, scene.gates[vehicle.gates % scene.gates.length].position);
  if (vehicle.returning) {
    const gaps = scene.refineries.map((zone) => distance(x, zone.position) - zone.radius);
    return Math.max(0, Math.min(...gaps));
  }
  if (scene.pickups.length) {
    return nearest(
      x,
      world.pickups.filter(({ active }) => active).map((slot) => [slot.x, slot.y]),
    );
  }
  if (!scene.bases.length) return 0;
  const source =
    scene.tethers.find(({ a, cable }) => cable && a === vehicle.body)?.b ?? vehicle.body;
  const rock = bodies[world.tethers.find(({ a }) => a === source)?.b];
  if (rock)
    return nearest(
      rock.x,
      scene.bases.map(({ position }) => position),
    );
  const eligible = bodies.filter(({ cargo, active, locked }) => cargo && active && !locked);
  return nearest(
    bodies[source].x,
    eligible.map((body) => body.x),
  );
}

function progress(scene, world, before, after) {
  const { gates, task } = scene;
  if (task === "tandem" && gates.length) {
    const stage = Math.min(...world.vehicles.map((vehicle) => vehicle.gates));
    const { position, radius } = gates[stage % gates.length];
    const gaps = world.vehicles.map(({ body }) => distance(after[body].x, position));
    return radius / (radius + mean(gaps));
  }
  const meanDistance = (bodies) =>
    mean(world.vehicles.map((vehicle) => targetDistance(scene, world, bodies, vehicle)));
  return meanDistance(before) - meanDistance(after);
}

function formation(scene, vehicles, bodies) {
  let score = vehicles.length > 1 ? 1 : 0;
  for (const [index, i] of vehicles.entries()) {
    for (const j of vehicles.slice(index + 1)) {
      const pair = scene.formation_pairs.find(
        ({ a, b }) => Math.min(a, b) === i && Math.max(a, b) === j,
      );
      const wanted = pair?.distance ?? scene.formation_distance;
      score *= wanted / (wanted + Math.abs(wanted - distance(bodies[i].x, bodies[j].x)));
    }
  }
  return score;
}

function gatesPassed({ gates, task }, world, bodies) {
  const stage = Math.min(...world.vehicles.map((vehicle) => vehicle.gates));
  const passing = world.vehicles.filter((vehicle) => {
    const gate = gates[vehicle.gates % gates.length];
    const waits = task === "tandem" && vehicle.gates > stage;
    return gate && !waits && distance(bodies[vehicle.body].x, gate.position) < gate.radius;
  });
  return passing.length / (task === "tandem" ? world.vehicles.length : 1);
}

function rewardTerms(scene, world, before, after, constants) {
  const vehicles = world.vehicles.map(({ body }) => body);
  const travel = (body) => distance(before[body].x, after[body].x);
  const hooked = world.tethers.filter(({ a, b }) => before[a].controlled && before[b]?.cargo);
  const amounts = {
    progress: progress(scene, world, before, after),
    distance_squared: mean(vehicles.map((body) => travel(body) ** constants.travelExponent)),
    hooked_rock_distance: sum([...new Set(hooked.map(({ b }) => b))].map(travel)),
    formation: formation(scene, vehicles, after),
    gate: gatesPassed(scene, world, after),
  };
  return Object.fromEntries(
    Object.entries(amounts).map(([term, amount]) => [term, amount * scene.rewards[term]]),
  );
}

/** One frame from `world`, up to the mechanics: the bodies after it, and its rewards by term. */
export function refereeFrame({ scene, channels }, world, action, constants = CONSTANTS) {
  const inputs = channels.map(({ low, high }, index) => clamp(action[index], low, high));
  const before = world.bodies.map(([x, y, vx, vy, angle, w], index) => ({
    ...scene.bodies[index],
    ...world.bodyStates[index],
    ...{ x: [x, y], v: [vx, vy], angle, w },
    inputs: inputs.filter((_, channel) => channels[channel].body === index),
  }));
  const bodies = before.map((body) => ({ ...body }));
  const tethers = world.tethers.map((tether, index) => ({ ...scene.tethers[index], ...tether }));
  const { dt, substeps } = scene.physics;
  for (let count = 0; count < substeps; count++) {
    substep(scene, { bodies, tethers }, dt / substeps, constants);
  }
  return { bodies, terms: rewardTerms(scene, world, before, bodies, constants) };
}
