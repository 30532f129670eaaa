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

/** The intents that take a channel to its top and to its bottom. @type {Map<string, Intent[]>} */
const CHANNEL_INTENTS = new Map([
  ["thrust", ["forward"]],
  ["throttle", ["forward", "back"]],
  ["force_x", ["forward", "back"]],
  ["force_y", ["slideLeft", "slideRight"]],
  ["torque", ["left", "right"]],
  ["steering", ["left", "right"]],
  ["brake", ["brake"]],
]);

/** @param {Channel} channel */
export function neutralValue({ low, high }) {
  return Math.min(Math.max(0, low), high);
}

/** @param {Channel[]} channels */
export function intentsOf(channels) {
  return new Set(channels.flatMap(({ name }) => CHANNEL_INTENTS.get(name) ?? []));
}

/**
 * The joint action in which one body obeys the keys and the others do nothing.
 * @param {Channel[]} channels
 * @param {number | null} body
 * @param {Set<Intent>} held
 */
export function drivingAction(channels, body, held) {
  return Float32Array.from(channels, (channel) => {
    const [up, down] = (channel.body === body && CHANNEL_INTENTS.get(channel.name)) || [];
    if (held.has(up) === held.has(down)) {
      return neutralValue(channel);
    }
    return held.has(up) ? channel.high : channel.low;
  });
}
