// Reads the scenes, the specification and the plugins that `fgc bench` is given.

import { createHash } from "node:crypto";
import { statSync } from "node:fs";
import { basename, dirname, parse, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { describePolicy } from "../../../controllers/index.js";
import { FieldError, readJson } from "../../../web/experiments/fields.js";
import {
  isReport,
  MOST_REPORT_BYTES,
  readExperiment,
} from "../../../web/experiments/report/file.js";
import { isObject } from "../../../web/scene/paths.js";
import { UsageError } from "../arguments.js";
import { readInput } from "../files.js";
import { PLUGIN_LIMIT } from "../plugins.js";
import { readPolicy } from "../policies.js";
import { locateScene, readSuites } from "../scenes.js";

/**
 * @import { ExperimentOptions } from "../../../web/experiments/experiment.js"
 * @import { SceneInput } from "../../../wasm/scene-input.js"
 * @typedef {Pick<ExperimentOptions, "scenes" | "ids" | "fork">} Scenes
 */

/**
 * Puts a file's name to the refusal of one of its fields.
 * @param {string} path
 * @param {unknown} error
 */
export function inFile(path, error) {
  if (!(error instanceof FieldError)) return error;
  return new Error(`${path}: ${error.message}`, { cause: error });
}

/**
 * @template T
 * @param {string} path
 * @param {(content: unknown) => T} interpret
 */
function readFile(path, interpret) {
  try {
    return interpret(readJson(readInput(path, MOST_REPORT_BYTES)));
  } catch (error) {
    throw inFile(path, error);
  }
}

/**
 * @param {{ id: string, file: string }[]} presets
 * @returns {Scenes}
 */
function readPresets(presets) {
  const paths = presets.map(({ file }) => new URL(`../../../scenarios/${file}`, import.meta.url));
  const scenes = paths.map((path) => readInput(fileURLToPath(path), MOST_REPORT_BYTES));
  return { scenes, ids: presets.map(({ id }) => id) };
}

/**
 * @param {string} name
 * @param {unknown} content A scene, a list of them, or a report.
 * @returns {Scenes}
 */
function scenesIn(name, content) {
  if (isReport(content)) {
    const { scenes } = readExperiment(content);
    const documents = scenes.map(({ document }) => document);
    return { scenes: documents, ids: scenes.map(({ id }) => id), fork: scenes[0].fork };
  }
  if (Array.isArray(content)) return { scenes: content };
  return { scenes: [/** @type {SceneInput} */ (content)], ids: [parse(name).name] };
}

/**
 * Puts each policy file's text in the place of its path, so that the report needs no other file.
 * @param {unknown} spec
 * @param {string} folder Where the paths start from.
 */
function embedPolicies(spec, folder) {
  /** @param {unknown} value */
  const embedded = (value) =>
    typeof value === "string" && value !== "" && !describePolicy(value)
      ? readPolicy(resolve(folder, value))
      : value;
  const variants = isObject(spec) && Array.isArray(spec.variants) ? spec.variants : [];
  for (const group of variants.flatMap((variant) => [variant, variant?.settings])) {
    if (!isObject(group) || group.policy === undefined) continue;
    const { policy } = group;
    group.policy = Array.isArray(policy) ? policy.map(embedded) : embedded(policy);
  }
  return spec;
}

/**
 * @param {string} scenesName
 * @param {string} specPath
 * @param {string[]} plugins
 */
export function readInputs(scenesName, specPath, plugins) {
  if (scenesName === "-" && specPath === "-") {
    throw new UsageError("Only one of SCENES and SPEC can be the standard input.");
  }
  const suite = readSuites().get(scenesName);
  const isSuite = suite && !statSync(scenesName, { throwIfNoEntry: false })?.isFile();
  const scenes = isSuite
    ? readPresets(suite)
    : readFile(locateScene(scenesName), (content) => scenesIn(scenesName, content));
  const stamps = plugins.map((path) => ({
    name: basename(path),
    sha256: createHash("sha256").update(readInput(path, PLUGIN_LIMIT)).digest("hex"),
  }));
  const spec = readFile(specPath, (content) => embedPolicies(content, dirname(specPath)));
  return { ...scenes, spec, plugins: stamps };
}
