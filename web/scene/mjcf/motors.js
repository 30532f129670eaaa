// Actuators as the motors of a scene's joints.

/**
 * @import { Attributes } from "./attributes.js"
 * @import { Joint } from "./bodies.js"
 * @import { Model } from "./model.js"
 */

/**
 * Every actuator that can be imported gives the force
 * gain × input − stiffness × length − damping × speed, where length is the gear times q.
 * @typedef {{ gain: number, stiffness: number, damping: number }} Law
 */

const TEN_ZEROS = Array(10).fill(0);

/** @type {Record<string, (given: Attributes) => Law>} */
const LAWS = {
  motor: () => ({ gain: 1, stiffness: 0, damping: 0 }),

  position(given) {
    const unusable = ["dampratio", "timeconst"].find((name) => given.number(name) !== 0);
    if (unusable) throw given.fault(unusable, "cannot be imported. Give kp and kv alone");
    const gain = given.amount("kp", 1);
    return { gain, stiffness: gain, damping: given.amount("kv") };
  },

  velocity: (given) => ({
    gain: given.amount("kv", 1),
    stiffness: 0,
    damping: given.amount("kv", 1),
  }),

  general(given) {
    given.choice("dyntype", ["none"]);
    given.choice("gaintype", ["fixed"]);
    const isBiased = given.choice("biastype", ["none", "affine"]) === "affine";
    const [offset, byLength, bySpeed] = isBiased
      ? given.numbers("biasprm", TEN_ZEROS, 1)
      : TEN_ZEROS;
    if (offset !== 0 || byLength > 0 || bySpeed > 0) {
      throw given.fault("biasprm", "is not that of a position or velocity servo");
    }
    const [gain] = given.numbers("gainprm", [1, ...TEN_ZEROS.slice(1)], 1);
    return { gain, stiffness: -byLength, damping: -bySpeed };
  },
};

/**
 * @param {Law} law
 * @param {number} gear
 */
function motorOfLaw({ gain, stiffness, damping }, gear) {
  const atJoint = { stiffness: stiffness * gear ** 2, damping: damping * gear ** 2 };
  if (stiffness > 0) return { kind: "position", gear: gain / (stiffness * gear), ...atJoint };
  if (damping > 0) {
    return { kind: "velocity", gear: gain / (damping * gear), damping: atJoint.damping };
  }
  return { gear: gain * gear };
}

/**
 * @param {Attributes} given
 * @param {string} name
 * @param {string} switchName
 */
function forceLimit(given, name, switchName) {
  const range = given.limits(name, switchName);
  if (range && range[0] !== -range[1]) throw given.fault(name, "must be the same both ways");
  return range?.[1] ?? Infinity;
}

/**
 * A planner needs bounds, where MuJoCo allows an input without any.
 * @param {Model} model
 * @param {Attributes} given
 * @param {number[] | undefined} travel The inputs that take a position servo to its joint's limits.
 */
function inputRange(model, given, travel) {
  const share = given.amount("inheritrange");
  if (share > 0 && travel) {
    const middle = (travel[0] + travel[1]) / 2;
    return travel.map((end) => middle + share * (end - middle));
  }
  const stated = given.limits("ctrlrange", "ctrllimited");
  if (stated) return stated;
  const range = travel ?? [-1, 1];
  const [low, high] = range.map((end) => Number(end.toPrecision(4)));
  model.note({ given }, `has no bounds on its input, and is given ${low} to ${high}`);
  return range;
}

/**
 * @param {Model} model
 * @param {Attributes} given
 * @param {Joint} joint
 * @param {number[] | undefined} limits The joint's.
 */
function readMotor(model, given, joint, limits) {
  const [gear] = given.numbers("gear", [1, 0, 0, 0, 0, 0], 1);
  if (gear === 0) throw given.fault("gear", "cannot be 0");
  const motor = motorOfLaw(LAWS[given.element.tag](given), gear);
  const isServo = motor.kind === "position" && motor.gear !== 0;
  const travel = limits?.map((limit) => limit / motor.gear).sort((a, b) => a - b);
  const greatest = Math.min(
    forceLimit(given, "forcerange", "forcelimited") * Math.abs(gear),
    forceLimit(joint.given, "actuatorfrcrange", "actuatorfrclimited"),
  );
  return {
    ...motor,
    range: inputRange(model, given, isServo ? travel : undefined),
    force_limit: Number.isFinite(greatest) ? greatest : undefined,
  };
}

/**
 * @param {Model} model
 * @param {(joint: Joint) => number[] | undefined} limitsOf
 */
export function readMotors(model, limitsOf) {
  /** @type {Map<Joint, object>} */
  const motors = new Map();
  const sections = model.root.children.filter(({ tag }) => tag === "actuator");
  for (const element of sections.flatMap(({ children }) => children)) {
    const given = model.classes.of(element);
    if (!Object.hasOwn(LAWS, element.tag)) {
      throw given.refusal("cannot be imported. Use a motor, position or velocity actuator");
    }
    const target = ["joint", "jointinparent"].find((name) => given.text(name));
    if (!target) throw given.refusal("drives no joint, and only joints can have motors");
    const joint = model.find(model.joints, given, target);
    if (motors.has(joint)) throw given.refusal("drives a joint that already has a motor");
    if (model.settings.switches.actuators) {
      motors.set(joint, readMotor(model, given, joint, limitsOf(joint)));
    }
  }
  return motors;
}
