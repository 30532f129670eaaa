/** What the held driving keys mean for each kind of channel. */

/** @import { Channel } from "../../../wasm/description.js" */

/** @typedef {"forward" | "back" | "left" | "right" | "slideLeft" | "slideRight" | "brake"} Intent */

/** By the key's place, so that the cluster is the same on every layout. @type {Record<string, Intent>} */
export const KEY_INTENTS = {
  KeyW: "forward",
  ArrowUp: "forward",
  KeyS: "back",
  ArrowDown: "back",
  KeyA: "left",
  ArrowLeft: "left",
  KeyD: "right",
  ArrowRight: "right",
  KeyQ: "slideLeft",
  KeyE: "slideRight",
  Space: "brake",
};

/** @type {Partial<Record<Channel["role"], Intent[]>>} */
const ROLE_INTENTS = {
  throttle: ["forward", "back"],
  forward: ["forward", "back"],
  sideways: ["slideLeft", "slideRight"],
  turn: ["left", "right"],
  brake: ["brake"],
};

/** Where only motors can be driven, the first three take these. @type {Intent[][]} */
const MOTOR_INTENTS = [
  ["right", "left"],
  ["forward", "back"],
  ["slideRight", "slideLeft"],
];

/**
 * For each channel, the intent that takes it to its top and, if it can go below its rest, the one
 * that takes it to its bottom.
 * @param {Channel[]} channels
 */
export function bindingsOf(channels) {
  const onlyMotors = channels.every(({ joint }) => joint !== undefined);
  return channels.map(({ role, low, rest }, index) =>
    ((onlyMotors ? MOTOR_INTENTS[index] : ROLE_INTENTS[role]) ?? []).slice(0, low < rest ? 2 : 1),
  );
}

/** @param {Channel[]} channels */
export function intentsOf(channels) {
  return new Set(bindingsOf(channels).flat());
}

/**
 * The joint action in which one body and the motors obey the keys, and other vehicles do nothing.
 * @param {Channel[]} channels
 * @param {number | null} body
 * @param {Set<Intent>} held
 * @param {Record<number, number>} [sliders] What a motor does while no key drives it.
 */
export function drivingAction(channels, body, held, sliders = {}) {
  const bindings = bindingsOf(channels);
  return Float32Array.from(channels, (channel, index) => {
    const isMotor = channel.joint !== undefined;
    const [up, down] = isMotor || channel.body === body ? bindings[index] : [];
    if (held.has(up) === held.has(down)) {
      return isMotor ? (sliders[index] ?? channel.rest) : channel.rest;
    }
    return held.has(up) ? channel.high : channel.low;
  });
}
