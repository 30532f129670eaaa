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

/**
 * The intent that takes a channel to its top and, if it can go below its rest, to its bottom.
 * @param {Channel} channel
 */
function channelIntents({ role, low, rest }) {
  return (ROLE_INTENTS[role] ?? []).slice(0, low < rest ? 2 : 1);
}

/** @param {Channel[]} channels */
export function intentsOf(channels) {
  return new Set(channels.flatMap(channelIntents));
}

/**
 * The joint action in which one body obeys the keys and the others do nothing.
 * @param {Channel[]} channels
 * @param {number | null} body
 * @param {Set<Intent>} held
 */
export function drivingAction(channels, body, held) {
  return Float32Array.from(channels, (channel) => {
    const [up, down] = channel.body === body ? channelIntents(channel) : [];
    if (held.has(up) === held.has(down)) {
      return channel.rest;
    }
    return held.has(up) ? channel.high : channel.low;
  });
}
