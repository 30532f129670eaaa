/** Links that carry a whole set-up: JSON, deflated, in URL-safe base 64. */
import { parseScene, sceneText } from "../scene/document.js";
import { isObject } from "../scene/paths.js";

/** @import { SceneDocument } from "../../wasm/description.js" */
/** @import { Settings } from "./protocol.js" */

/**
 * @typedef {object} SharedRun
 * @property {SceneDocument} scene
 * @property {string} algorithm
 * @property {Settings} settings
 * @property {number} seed
 * @property {number} physics The physics version that it was made with.
 * @property {number} planner The planners' version, likewise.
 */

/** Version 2 has the same form. It keeps an older lab from playing a scene without its problem. */
const RUN_LINK_VERSION = 2;
const MEBIBYTE = 1024 * 1024;
/** Room for the largest scene and its settings. */
const MOST_BYTES = 9 * MEBIBYTE;
/** Chromium opens no longer address. */
const MOST_CHARACTERS = 2_000_000;

/** @param {string} cause */
function brokenLink(cause) {
  return Object.assign(new Error(`This link cannot be opened: ${cause}`), { code: "broken_link" });
}

/**
 * @param {unknown} value Anything that JSON can hold. Its scenes stay as they were written.
 * @returns {Promise<string>}
 */
export async function packLink(value) {
  const plain = new Blob([sceneText(value)]).stream();
  const packed = await new Response(plain.pipeThrough(new CompressionStream("deflate"))).blob();
  const bytes = new Uint8Array(await packed.arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  if (base64.length > MOST_CHARACTERS) {
    throw new Error("This is too large for a link, which holds 2 MB. Export it as a file instead.");
  }
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/**
 * @param {string} text
 * @returns {Promise<string | null>} Null when it unpacks to more than the limit.
 */
async function inflate(text) {
  const binary = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
  const packed = new Blob([Uint8Array.from(binary, (character) => character.charCodeAt(0))]);
  const reader = packed.stream().pipeThrough(new DecompressionStream("deflate")).getReader();
  const parts = [];
  let size = 0;
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    size += part.value.length;
    if (size > MOST_BYTES) {
      await reader.cancel();
      return null;
    }
    parts.push(part.value);
  }
  return new Blob(parts).text();
}

/**
 * @param {string} text From `packLink`.
 * @returns {Promise<unknown>}
 */
export async function unpackLink(text) {
  try {
    const json = await inflate(text);
    if (json !== null) {
      return parseScene(json);
    }
  } catch {
    throw brokenLink("it has been cut short or altered. Copy the whole of it again.");
  }
  throw brokenLink(`it unpacks to more than ${MOST_BYTES / MEBIBYTE} MiB.`);
}

/** @param {SharedRun} run */
export function packRun(run) {
  return packLink({ version: RUN_LINK_VERSION, ...run });
}

/**
 * Checks the link's form. The compiler and the controller check what it holds.
 * @param {string} text
 * @returns {Promise<SharedRun>}
 */
export async function unpackRun(text) {
  const link = Object(await unpackLink(text));
  const { version, scene, algorithm, settings, seed, physics, planner = 1 } = link;
  if (version > RUN_LINK_VERSION) {
    throw brokenLink("it was made by a newer version of the lab.");
  }
  const checks = {
    version: version === 1 || version === RUN_LINK_VERSION,
    scene: isObject(scene),
    controller: typeof algorithm === "string",
    settings: isObject(settings),
    seed: seed === seed >>> 0,
    "physics version": Number.isInteger(physics),
    "planner version": Number.isInteger(planner),
  };
  for (const [name, sound] of Object.entries(checks)) {
    if (!sound) {
      throw brokenLink(`it has no valid ${name}.`);
    }
  }
  return { scene, algorithm, settings, seed, physics, planner };
}
