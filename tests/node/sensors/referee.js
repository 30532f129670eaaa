// Rays by brute force, in double precision, from a scene's description. It shares no method with
// the engine: walls are all tried, and bodies are approached by their distance.

const subtract = (a, b) => [a[0] - b[0], a[1] - b[1]];
const cross = (a, b) => a[0] * b[1] - a[1] * b[0];
const dot = (a, b) => a[0] * b[0] + a[1] * b[1];
const sidesOf = (ring) => ring.map((start, i) => [start, ring[(i + 1) % ring.length]]);

function placed([x, y, , , angle], [along, across]) {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return [x + along * cos - across * sin, y + along * sin + across * cos];
}

function isInside(sides, [x, y]) {
  const crossed = sides.filter(
    ([a, b]) => a[1] > y !== b[1] > y && x < a[0] + ((y - a[1]) / (b[1] - a[1])) * (b[0] - a[0]),
  );
  return crossed.length % 2 === 1;
}

function distanceToSide(point, [start, end]) {
  const [span, offset] = [subtract(end, start), subtract(point, start)];
  const share = Math.min(1, Math.max(0, dot(offset, span) / dot(span, span) || 0));
  return Math.hypot(offset[0] - share * span[0], offset[1] - share * span[1]);
}

function meetWalls(sides, origin, direction) {
  let nearest = Infinity;
  for (const [start, end] of sides) {
    const [span, offset] = [subtract(end, start), subtract(start, origin)];
    const length = cross(offset, span) / cross(direction, span);
    const share = cross(offset, direction) / cross(direction, span);
    if (length >= 0 && share >= 0 && share <= 1) nearest = Math.min(nearest, length);
  }
  return nearest;
}

function meetShape({ sides, radius }, origin, direction, limit) {
  if (sides.length > 2 && isInside(sides, origin)) return 0;
  for (let length = 0; length < limit; ) {
    const point = [origin[0] + length * direction[0], origin[1] + length * direction[1]];
    const gap = Math.min(...sides.map((side) => distanceToSide(point, side))) - radius;
    if (gap < 1e-7) return length;
    length += gap;
  }
  return limit;
}

function shapesOf(body, state) {
  const plain = { outline: body.vertices ?? [[0, 0]], radius: body.vertices ? 0 : body.radius };
  return (body.shapes?.length ? body.shapes.filter(({ solid }) => solid) : [plain]).map(
    ({ outline, radius }) => ({
      sides: sidesOf(outline.map((point) => placed(state, point))),
      radius,
    }),
  );
}

/**
 * @param {number[]} unseen The bodies of the sensor's own machine.
 * @returns {(ray: number, turn?: number) => number} A ray's length, if turned a little more.
 */
export function refereeOf(scene, world, body, sensor, unseen) {
  const { count, spread, angle, position, range, level, sees } = sensor;
  const origin = placed(world.bodies[body], position);
  const walls = sees === "bodies" ? [] : [scene.boundary, ...scene.holes].flatMap(sidesOf);
  const shapes = scene.bodies.flatMap((other, index) =>
    sees !== "walls" && other.solid && !unseen.includes(index)
      ? shapesOf(other, world.bodies[index])
      : [],
  );
  const isBuried = walls.length > 0 && !isInside(walls, origin);
  return (ray, turn = 0) => {
    const own = angle + (ray / (count - 1) - 0.5) * spread + turn;
    const heading = own + (level ? 0 : world.bodies[body][4]);
    const direction = [Math.cos(heading), Math.sin(heading)];
    const toWall = isBuried ? 0 : Math.min(range, meetWalls(walls, origin, direction));
    return shapes.reduce((limit, shape) => meetShape(shape, origin, direction, limit), toWall);
  };
}
