// A policy travels as a setting whose value is its file's text, so whatever keeps a controller's
// settings keeps the policy too. The engine reads the text. This says what it is, for people.

import { textHash } from "./text-hash.js";

/** @typedef {Record<string, string | number | boolean>} Settings */

const LONGEST_NAME = 60;
/** Panels ask about the same few texts at every render. */
const MOST_REMEMBERED = 8;

/**
 * @typedef {object} PolicyFacts
 * @property {string} name Its own, and a checksum that tells two of one name apart.
 * @property {string} summary
 * @property {boolean} hasValue
 * @property {number | undefined} frames For which it holds an action.
 */

/** @type {Map<string, PolicyFacts | null>} */
const remembered = new Map();

/** Four hexadecimal digits. @param {string} text */
function checksum(text) {
  const hash = textHash(text);
  return ((hash ^ (hash >>> 16)) & 0xffff).toString(16).padStart(4, "0");
}

/** @param {unknown} list @param {string} noun */
function counted(list, noun) {
  const length = Array.isArray(list) ? list.length : 0;
  return `${length} ${noun}${length === 1 ? "" : "s"}`;
}

/** @param {string} text @returns {PolicyFacts | null} */
function readFacts(text) {
  let file;
  try {
    file = JSON.parse(text);
  } catch {
    return null;
  }
  if (file?.format !== "fgc-policy") return null;
  const { name, inputs, layers, channels, frames, value } = file;
  const title = typeof name === "string" && name.trim() ? name.slice(0, LONGEST_NAME) : "unnamed";
  const parts = [counted(inputs, "input"), counted(layers, "layer"), counted(channels, "channel")];
  return {
    name: `${title} #${checksum(text)}`,
    summary: `${parts.join(", ")}, and ${value ? "a" : "no"} learned value.`,
    hasValue: Boolean(value),
    frames: Number.isInteger(frames) && frames >= 1 ? frames : undefined,
  };
}

/**
 * @param {unknown} value A setting's.
 * @returns {PolicyFacts | null} Null unless it is the text of a policy file.
 */
export function describePolicy(value) {
  if (typeof value !== "string" || !value.includes("fgc-policy")) return null;
  if (!remembered.has(value)) {
    if (remembered.size === MOST_REMEMBERED) remembered.clear();
    remembered.set(value, readFacts(value));
  }
  return remembered.get(value) ?? null;
}

/**
 * A setting's value as it is shown: a policy by its name, and anything else as it is.
 * @template T
 * @param {T} value
 */
export function shownSetting(value) {
  return describePolicy(value)?.name ?? value;
}

/**
 * What a shooting controller's settings ask of its policy. Each is 0 when it has no effect.
 * @param {Record<string, unknown>} settings
 */
export function policyHelp({ policy, policy_samples, policy_correction, value_weight }) {
  const facts = describePolicy(policy);
  return {
    samples: facts ? Number(policy_samples ?? 0) : 0,
    correction: facts ? Number(policy_correction ?? 0) : 0,
    valueWeight: facts?.hasValue ? Number(value_weight ?? 0) : 0,
  };
}

/**
 * A policy acts at the rate at which it was trained, unless the same settings say otherwise.
 * @param {Record<string, unknown>} given
 * @returns {Record<string, unknown>}
 */
export function withPolicyFrames(given) {
  const frames = given.frames ?? describePolicy(given.policy)?.frames;
  return frames === undefined ? given : { ...given, frames };
}

/**
 * Settings in force with some changed, to be resolved again. Another policy also changes `frames`:
 * to its own, or back to the scene's.
 * @param {Settings} settings
 * @param {Settings} changes
 * @returns {Settings}
 */
export function changedSettings(settings, changes) {
  const { frames: _, ...others } = settings;
  const isNew = changes.policy !== undefined && changes.policy !== settings.policy;
  return { ...(isNew ? others : settings), ...changes };
}
