// Every way in which a model can place something within its parent.

import { Attributes } from "./attributes.js";
import {
  aboutAxis,
  add,
  combine,
  cross,
  dot,
  fromQuaternion,
  fromZAxis,
  IDENTITY,
  length,
  scale,
  subtract,
  unit,
  ZERO,
} from "./space.js";

/**
 * @import { Settings } from "./settings.js"
 * @import { Pose, Rotation, Vector } from "./space.js"
 */

/**
 * @param {Attributes} given
 * @param {string} name
 * @param {Vector} vector
 */
export function direction(given, name, vector) {
  if (length(vector) < 1e-10) throw given.fault(name, "has no direction");
  return unit(vector);
}

/** @param {number} count */
const zeros = (count) => Array(count).fill(0);

/** @type {Record<string, (given: Attributes, settings: Settings) => Rotation>} */
const ORIENTATIONS = {
  axisangle(given, { angleUnit }) {
    const values = given.numbers("axisangle", zeros(4));
    return aboutAxis(direction(given, "axisangle", values.slice(0, 3)), values[3] * angleUnit);
  },

  // A small letter turns about an axis that moves with the frame, and a capital about a fixed one.
  euler(given, { angleUnit, eulerSequence }) {
    return given.numbers("euler", ZERO).reduce((axes, angle, index) => {
      const letter = eulerSequence[index];
      const turn = aboutAxis(IDENTITY.axes["xyz".indexOf(letter.toLowerCase())], angle * angleUnit);
      return "xyz".includes(letter) ? combine(axes, turn) : combine(turn, axes);
    }, IDENTITY.axes);
  },

  xyaxes(given) {
    const values = given.numbers("xyaxes", zeros(6));
    const x = direction(given, "xyaxes", values.slice(0, 3));
    const roughY = values.slice(3);
    const y = direction(given, "xyaxes", subtract(roughY, scale(x, dot(x, roughY))));
    return [x, y, cross(x, y)];
  },

  zaxis: (given) => fromZAxis(direction(given, "zaxis", given.numbers("zaxis", ZERO))),
};

/**
 * As in MuJoCo, a quaternion counts only when neither the element nor its class has another form.
 * @param {Attributes} given
 * @param {Settings} settings
 */
function readOrientation(given, settings) {
  const setter = given.setter(...Object.keys(ORIENTATIONS));
  if (!setter) return fromQuaternion(direction(given, "quat", given.numbers("quat", [1, 0, 0, 0])));
  const forms = ["quat", ...Object.keys(ORIENTATIONS)].filter((form) => form in setter.attributes);
  if (forms.length > 1) throw given.refusal(`is turned by both ${forms.join(" and ")}`);
  return ORIENTATIONS[forms[0]](new Attributes(given.element, [setter]), settings);
}

/**
 * @param {Attributes} given
 * @param {Settings} settings
 * @returns {Pose & { halfLength?: number }} With `halfLength` when it is given by its two ends.
 */
export function readPose(given, settings) {
  if (!given.setter("fromto")) {
    return { position: given.numbers("pos", ZERO), axes: readOrientation(given, settings) };
  }
  const ends = given.numbers("fromto", zeros(6));
  const [from, to] = [ends.slice(0, 3), ends.slice(3)];
  const span = subtract(from, to);
  return {
    position: scale(add(from, to), 0.5),
    axes: fromZAxis(direction(given, "fromto", span)),
    halfLength: length(span) / 2,
  };
}
