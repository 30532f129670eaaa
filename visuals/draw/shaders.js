// Glow is drawn as geometry and soft edges, never as a pass over the whole screen, which keeps the
// view cheap on a software renderer. Blended colours are premultiplied: a fragment that writes less
// alpha than it has colour adds light instead of covering what is behind it.

/** Vertex colours, with the light already in them. */
export const PAINT = {
  vertexShader: /* glsl */ `
    attribute vec4 tint;
    varying vec4 vTint;
    void main() {
      vTint = vec4(tint.rgb * tint.a, tint.a);
      gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
    }`,
  fragmentShader: /* glsl */ `
    varying vec4 vTint;
    void main() {
      gl_FragColor = vTint;
    }`,
};

/** Vertex colours under diagonal hatching, the draughtsman's sign for a solid cut through. */
export const HATCH = {
  vertexShader: /* glsl */ `
    uniform float unit;
    attribute vec4 tint;
    varying vec4 vTint;
    void main() {
      vTint = vec4(tint.rgb, (position.x - position.y) / (0.9 * unit));
      gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
    }`,
  fragmentShader: /* glsl */ `
    uniform vec3 viewport;
    varying vec4 vTint;
    void main() {
      float period = 0.8 * viewport.z * fwidth(vTint.w);
      float line = max(1.0 - abs(fract(vTint.w) - 0.5) / period, 0.0) * max(1.0 - 2.5 * period, 0.0);
      gl_FragColor = vec4(mix(vTint.rgb, vec3(0.55, 0.42, 0.95), 0.4 * line), 1.0);
    }`,
};

/** `place` runs from -1 to 1 across the picture that the scene opens on. */
const BACKDROP_VERTEX = /* glsl */ `
  uniform vec4 bounds;
  varying vec2 point;
  varying vec2 place;
  void main() {
    point = position.xy;
    place = (position.xy - bounds.xy) / bounds.zw;
    gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
  }`;

/** A ruled floor that darkens toward the walls. Every fourth line is stronger. */
export const FLOOR = {
  vertexShader: BACKDROP_VERTEX,
  fragmentShader: /* glsl */ `
    uniform vec3 near, far, detail, viewport;
    uniform float spacing;
    varying vec2 point;
    varying vec2 place;
    void main() {
      vec2 cell = point / spacing;
      vec2 nearest = floor(cell + 0.5);
      vec2 line = max(1.0 - abs(cell - nearest) / (viewport.z * fwidth(cell)), 0.0);
      line *= 0.3 + 0.45 * step(fract(nearest / 4.0), vec2(0.1));
      line *= clamp(2.0 - 8.0 * viewport.z * fwidth(cell), 0.0, 1.0); // too dense to see
      vec3 ground = mix(near, far, min(0.7 * dot(place, place), 1.0));
      gl_FragColor = vec4(mix(ground, detail, max(line.x, line.y)), 1.0);
    }`,
};

/** A sky with stars and three ranges of hills, which says which way is down. */
export const SKY = {
  vertexShader: BACKDROP_VERTEX,
  fragmentShader: /* glsl */ `
    uniform vec3 near, far, detail, viewport;
    uniform float spacing, neon;
    varying vec2 point;
    varying vec2 place;
    vec3 zigzag(vec3 x) {
      return abs(fract(x) - 0.5);
    }
    void main() {
      float altitude = 0.5 + 0.5 * place.y;
      vec3 color = mix(near, far, smoothstep(0.1, 0.85, altitude));

      vec2 cell = point / spacing;
      vec3 dice = fract(floor(cell).xyx * vec3(0.1031, 0.1030, 0.0973));
      dice += dot(dice, dice.yxz + 33.33);
      dice = fract((dice.xxy + dice.yzz) * dice.zyx);
      float pixels = length(fract(cell) - 0.1 - 0.8 * dice.xy) / (viewport.z * fwidth(cell.x));
      float sparse = clamp(2.0 - 12.0 * viewport.z * fwidth(cell.x), 0.0, 1.0); // or they are noise
      color += neon * sparse * min(altitude, 1.0) * max(dice.z - 0.5, 0.0) * max(2.0 - 1.6 * pixels, 0.0);

      vec3 x = place.x * vec3(1.1, 0.8, 0.6) + vec3(0.2, 0.65, 0.4);
      vec3 crest = 0.2 * zigzag(x) + 0.09 * zigzag(2.7 * x + 0.3) + 0.03 * zigzag(7.3 * x);
      crest += vec3(0.24, 0.15, 0.06);
      vec3 below = clamp((crest - altitude) / (1.5 * fwidth(altitude)), 0.0, 1.0);
      gl_FragColor = vec4(mix(color, detail, dot(below, vec3(0.24))), 1.0);
    }`,
};

/** A segment of constant width on screen. `look` is width, softness, dash length and light. */
export const STROKE = {
  vertexShader: /* glsl */ `
    uniform vec3 viewport;
    attribute vec3 other;
    attribute vec2 corner;
    attribute vec4 look, tint;
    varying vec4 vTint, vEdge;
    varying float vDash;
    void main() {
      vec4 here = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
      vec4 there = projectionMatrix * modelViewMatrix * vec4(other, 1.0);
      // An end behind the camera is pulled up to the near plane.
      float depth = here.z + here.w;
      float otherDepth = there.z + there.w;
      if (depth < 0.0 && otherDepth > 0.0) here = mix(here, there, depth / (depth - otherDepth));
      if (otherDepth < 0.0 && depth > 0.0) there = mix(there, here, otherDepth / (otherDepth - depth));
      vec2 along = (there.xy / there.w - here.xy / here.w) * viewport.xy * 0.5;
      float pixels = max(length(along), 1e-4);
      float reach = 0.5 * look.x + 0.5 / viewport.z;
      vec2 across = vec2(-along.y, along.x) / pixels * (1.0 - 2.0 * corner.x) * corner.y * reach;
      gl_Position = vec4(here.xyz / here.w + vec3(2.0 * across / viewport.xy, 0.0), 1.0);
      if (depth < 0.0 && otherDepth < 0.0) gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
      vTint = vec4(tint.rgb, 1.0 - look.w) * tint.a;
      vEdge = vec4(corner.y, reach * viewport.z, look.y, 0.0);
      vDash = look.z > 0.0 ? corner.x * pixels / look.z : 0.0;
    }`,
  fragmentShader: /* glsl */ `
    varying vec4 vTint, vEdge;
    varying float vDash;
    void main() {
      float inside = 1.0 - abs(vEdge.x);
      float cover = mix(min(inside * vEdge.y, 1.0), inside * inside, vEdge.z);
      gl_FragColor = vTint * cover * step(fract(vDash), 0.6);
    }`,
};

/**
 * A disc, ring or glow lying in the plane. `shape` is radius (metres), least radius (pixels), line
 * width (pixels: 0 fills, -1 glows) and light. `arc` is dashes, phase and the share of each drawn.
 */
export const SPOT = {
  vertexShader: /* glsl */ `
    uniform vec3 viewport;
    attribute vec2 corner;
    attribute vec4 shape, tint;
    attribute vec3 arc;
    varying vec4 vTint;
    varying vec3 vArc, vPlace;
    void main() {
      float w = (projectionMatrix * modelViewMatrix * vec4(position, 1.0)).w;
      float pixel = 2.0 * abs(w) / (projectionMatrix[1][1] * viewport.y);
      float radius = max(shape.x, shape.y * pixel);
      vec2 offset = corner * (radius + (1.0 + max(shape.z, 0.0)) * pixel);
      vTint = vec4(tint.rgb, 1.0 - shape.w) * tint.a;
      vArc = arc;
      vPlace = vec3(offset / radius, shape.z * viewport.z);
      gl_Position = projectionMatrix * modelViewMatrix * vec4(position + vec3(offset, 0.0), 1.0);
    }`,
  fragmentShader: /* glsl */ `
    varying vec4 vTint;
    varying vec3 vArc, vPlace;
    void main() {
      float inside = 1.0 - length(vPlace.xy);
      float pixels = inside / max(length(vec2(dFdx(inside), dFdy(inside))), 1e-6);
      float cover = 0.5 + (vPlace.z > 0.01 ? 0.5 * vPlace.z - abs(pixels) : pixels);
      if (vPlace.z < -0.01) cover = inside * abs(inside);
      if (vArc.x > 0.5) {
        float turn = atan(vPlace.x, vPlace.y) / 6.2831853;
        cover *= step(fract((turn + vArc.y) * floor(vArc.x + 0.5)), vArc.z);
      }
      gl_FragColor = vTint * clamp(cover, 0.0, 1.0);
    }`,
};

/**
 * Anything that moves. Each `slot` has four texels in `poses`; models/fleet.js writes them, and
 * models/bake.js numbers the motions.
 */
export const BODY = {
  vertexShader: /* glsl */ `
    uniform highp sampler2D poses;
    uniform float neon;
    attribute float slot;
    attribute vec4 tint, pivot;
    attribute float glow;
    varying vec3 vColor;
    vec4 texel(int index) {
      int at = 4 * int(slot + 0.5) + index;
      return texelFetch(poses, ivec2(at & 255, at >> 8), 0);
    }
    mat2 turn(float angle) {
      float c = cos(angle), s = sin(angle);
      return mat2(c, s, -s, c);
    }
    void main() {
      vec4 pose = texel(0);  // x, y, angle, scale
      vec4 drive = texel(1); // thrust, steering, wheel angle, rotor angle
      vec4 paint = texel(2); // colour, load
      vec4 lean = texel(3);  // roll, height, dimming
      vec3 point = position - pivot.xyz;
      vec3 facing = normal;
      int motion = int(pivot.w + 0.5);
      if (motion == 1) point *= vec3(0.4 + drive.x, vec2(0.7 + 0.3 * drive.x)) * step(0.02, drive.x);
      if (motion == 5) point *= vec3(vec2(0.55 + 0.45 * paint.w), paint.w) * step(0.001, paint.w);
      mat2 wheel = turn(motion == 3 || motion == 6 ? -drive.z : 0.0);
      point.xz = wheel * point.xz;
      facing.xz = wheel * facing.xz;
      mat2 swivel = turn(motion == 2 || motion == 6 ? drive.y : motion == 4 ? drive.w : 0.0);
      point.xy = swivel * point.xy;
      facing.xy = swivel * facing.xy;
      point += pivot.xyz;

      mat2 roll = turn(lean.x), heading = turn(pose.z);
      point.yz = roll * point.yz;
      facing.yz = roll * facing.yz;
      point.xy = heading * point.xy;
      facing.xy = heading * facing.xy;
      gl_Position = projectionMatrix * viewMatrix * vec4(point * pose.w + vec3(pose.xy, lean.y), 1.0);

      // Lights ride with the camera, so a model reads the same from any side.
      vec3 n = normalize(mat3(viewMatrix) * facing);
      float key = max(dot(n, vec3(-0.42, 0.55, 0.72)), 0.0);
      float gloss = pow(max(dot(n, vec3(-0.23, 0.3, 0.93)), 0.0), 28.0);
      float rim = (1.0 - abs(n.z)) * (1.0 - abs(n.z));
      vec3 base = mix(tint.rgb, tint.rgb * paint.rgb, tint.a);
      vec3 lit = base * (vec3(0.48, 0.46, 0.56) + 0.62 * key) + 0.14 * gloss;
      // Edges catch the neon on a dark ground, and darken to stand out on a light one.
      lit = mix(min(1.12 * lit, 0.9) * (1.0 - 0.3 * rim), lit + rim * vec3(0.2, 0.13, 0.4), neon);
      vColor = mix(mix(lit, base, glow), vec3(0.8 - 0.6 * neon), lean.z);
    }`,
  fragmentShader: /* glsl */ `
    varying vec3 vColor;
    void main() {
      gl_FragColor = vec4(vColor, 1.0);
    }`,
};
