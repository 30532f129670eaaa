// What holds for a whole model: its <compiler>, <option> and <flag>.

import { section } from "./attributes.js";
import { at, childrenOf } from "./source.js";

/**
 * @import { Attributes } from "./attributes.js"
 * @import { Element } from "./source.js"
 * @typedef {ReturnType<typeof readSettings>} Settings
 */

/** Which parts of the physics are switched on. @param {Attributes} flags */
function readSwitches(flags) {
  /** @type {(...names: string[]) => boolean} */
  const on = (...names) =>
    names.every((name) => flags.choice(name, ["enable", "disable"]) === "enable");
  return {
    gravity: on("gravity"),
    contacts: on("constraint", "contact"),
    limits: on("constraint", "limit"),
    dryFriction: on("constraint", "frictionloss"),
    equalities: on("constraint", "equality"),
    springs: on("passive", "spring"),
    dampers: on("passive", "damper"),
    actuators: on("actuation"),
    parentFilter: on("filterparent"),
  };
}

/** @param {Attributes} option */
function refuseFluid(option) {
  const name = ["density", "viscosity"].find((each) => option.amount(each) > 0);
  if (name) throw option.fault(name, "asks for fluid drag, which cannot be imported");
}

/** @param {Attributes} compiler */
function readCompiler(compiler) {
  if (compiler.choice("coordinate", ["local", "global"]) === "global") {
    const advice = "Save the model again from MuJoCo 2.3.3 or older, which converts it";
    throw compiler.fault("coordinate", `is global, which MuJoCo no longer reads. ${advice}`);
  }
  const eulerSequence = compiler.text("eulerseq") ?? "xyz";
  if (!/^[xyzXYZ]{3}$/.test(eulerSequence)) {
    throw compiler.fault("eulerseq", "must be three of the letters x, y, z, X, Y and Z");
  }
  return {
    /** Radians in one of the model's units of angle. */
    angleUnit: compiler.choice("angle", ["degree", "radian"]) === "degree" ? Math.PI / 180 : 1,
    eulerSequence,
    inertiaFromGeoms: compiler.choice("inertiafromgeom", ["auto", "true", "false"]),
    inertiaGroups: compiler.numbers("inertiagrouprange", [0, 5]),
    leastMass: compiler.amount("boundmass"),
    leastInertia: compiler.amount("boundinertia"),
    totalMass: compiler.number("settotalmass", -1),
  };
}

/**
 * @param {Element} root
 * @param {string[]} notes
 */
export function readSettings(root, notes) {
  const option = section([root], "option");
  refuseFluid(option);
  const timeStep = option.amount("timestep", 0.002);
  if (option.text("integrator") === "RK4") {
    const difference =
      "the lab steps by semi-implicit Euler. Raise physics.substeps to come closer";
    notes.push(at(option.element, `the model asks for RK4, but ${difference}.`));
  }
  if (option.setter("actuatorgroupdisable")) {
    throw option.fault("actuatorgroupdisable", "cannot be imported. Remove those actuators");
  }
  const switches = readSwitches(section([root, ...childrenOf([root], "option")], "flag"));
  return {
    ...readCompiler(section([root], "compiler")),
    option,
    timeStep,
    gravity: option.numbers("gravity", [0, 0, -9.81]).map((part) => (switches.gravity ? part : 0)),
    switches,
  };
}
