// Imported models against MuJoCo itself: the same masses, and the same motion.
import assert from "node:assert/strict";
import { test } from "node:test";
import { createEngine } from "../../../index.js";
import { mujoco, openInMujoco } from "../../../tools/bench/support/mujoco.js";
import { importText, readModel } from "./support.js";

/** Each model, and which of MuJoCo's axes points up the scene. */
const MODELS = { "strider.xml": 2, "crane.xml": 2, "arm.xml": 1 };
const FINE_STEPS = 20;

function assertNear(found, expected, tolerance, what) {
  assert.ok(Math.abs(found - expected) <= tolerance, `${what} is ${found}, not ${expected}`);
}

for (const [name, up] of Object.entries(MODELS)) {
  test(`${name} has MuJoCo's masses, centres and inertias`, () => {
    const { model, data, bodies } = openInMujoco(readModel(name), readModel);
    mujoco.mj_forward(model, data);
    const moving = importText(readModel(name)).document.bodies.filter(({ fixed }) => !fixed);
    assert.ok(moving.length >= 2);
    for (const body of moving) {
      const id = bodies.indexOf(body.name);
      const shares = data.ximat.slice(9 * id + 3 * (3 - up)).slice(0, 3);
      const moments = [...shares].map(
        (share, axis) => share ** 2 * model.body_inertia[3 * id + axis],
      );
      const inertia = moments.reduce((sum, moment) => sum + moment);
      assertNear(body.mass / model.body_mass[id], 1, 1e-6, `${body.name}'s mass`);
      assertNear(body.inertia / inertia, 1, 1e-5, `${body.name}'s inertia`);
      assertNear(body.position[0], data.xipos[3 * id], 1e-6, `${body.name}'s x`);
      assertNear(body.position[1], data.xipos[3 * id + up], 1e-6, `${body.name}'s y`);
    }
  });
}

/** Both sides take fine steps. Gives each joint's greatest difference, and its greatest motion. */
async function compare(text, { seconds, start = {}, strength = 0.3, change = () => {} }) {
  const { model, data, joints, driven } = openInMujoco(text, readModel);
  const { document } = importText(text);
  Object.assign(document.physics, { substeps: FINE_STEPS });
  change(document);
  model.opt.timestep /= FINE_STEPS;
  const engine = await createEngine(document);
  engine.setJoints(0, start);
  for (const [joint, [q, v]] of Object.entries(start)) {
    data.qpos[joints.indexOf(joint)] = q;
    data.qvel[joints.indexOf(joint)] = v;
  }
  const initial = data.qpos.slice();
  const worst = { error: 0, motion: 0 };
  for (let frame = 0; frame * document.physics.dt < seconds; frame++) {
    const action = engine.channels.map(({ name }, channel) => {
      data.ctrl[driven.indexOf(name)] = strength * Math.sin(frame / 9 + 2 * channel);
      return data.ctrl[driven.indexOf(name)];
    });
    engine.step(action, 1);
    for (let step = 0; step < FINE_STEPS; step++) mujoco.mj_step(model, data);
    for (const [index, [q]] of engine.world(0).joints.entries()) {
      const id = joints.indexOf(engine.joints[index].name);
      worst.error = Math.max(worst.error, Math.abs(q - data.qpos[id]));
      worst.motion = Math.max(worst.motion, Math.abs(initial[id] - data.qpos[id]));
    }
  }
  engine.dispose();
  return worst;
}

const IN_FLIGHT = {
  seconds: 0.4,
  strength: 0.1,
  start: { height: [3, 1], pitch: [0.2, 1], near_knee: [-0.9, 0], far_knee: [-0.8, -1] },
};

for (const [name, options] of Object.entries({
  "strider.xml": IN_FLIGHT,
  "crane.xml": { seconds: 1 },
  "arm.xml": { seconds: 1, start: { shoulder: [1, 2], elbow: [0.5, -1] } },
})) {
  test(`${name} moves as it does in MuJoCo`, async () => {
    const { error, motion } = await compare(readModel(name), options);
    assert.ok(motion > 0.4 && error < 0.01 * motion, `off by ${error} in ${motion}`);
  });
}

test("the comparison notices a hinge that turns the wrong way", async () => {
  const change = ({ joints }) => Object.assign(joints.at(-1), { clockwise: true });
  const { error, motion } = await compare(readModel("strider.xml"), { ...IN_FLIGHT, change });
  assert.ok(error > 0.01 * motion);
});

test("a pinned loop swings as it does in MuJoCo", async () => {
  const link = (name, from, to, inner = "") => `<body name="${name}" pos="${from}">
    <joint name="${name}" axis="0 1 0"/><geom type="capsule" size="0.02" fromto="0 0 0 ${to}"
    contype="0" conaffinity="0"/>${inner}</body>`;
  const bar = link("bar", "0.5 0 -0.3", "1 0 0");
  const text = `<mujoco><worldbody>${link("left", "0 0 2", "0.5 0 -0.3", bar)}
    ${link("right", "1.1 0 2.1", "0.4 0 -0.4")}</worldbody><equality>
    <connect body1="bar" body2="right" anchor="1 0 0" solref="0.0005 1"/></equality></mujoco>`;
  const { error, motion } = await compare(text, { seconds: 0.6 });
  assert.ok(motion > 1 && error < 0.02 * motion, `off by ${error} in ${motion}`);
});
