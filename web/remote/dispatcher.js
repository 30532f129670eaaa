/**
 * The methods, with no transport. This half checks each call and handles its files, and the *lab*
 * does what concerns the run: in this process, or in a page that is connected to it.
 */
import { listEvaluationMetrics } from "../experiments/metrics.js";
import { openRun } from "../recording/run-file.js";
import { collect } from "../recording/sources.js";
import { verifyRun } from "../recording/verify.js";
import { checkScene, isError } from "../scene/checks.js";
import { decodeText, sceneText } from "../scene/document.js";
import { fromBase64, toBase64 } from "./base64.js";
import { CODES, RpcError, toRpcError } from "./errors.js";
import { checkCall } from "./validation.js";

/** @import { FgcModule } from "../../wasm/module.js" */

/** @typedef {Iterable<Uint8Array | string> | AsyncIterable<Uint8Array | string>} Pieces */
/** @typedef {string | Record<string, unknown>} GivenScene */

/**
 * Each throws to refuse a path.
 * @typedef {object} Files
 * @property {(name: string) => Uint8Array} readScene A file's, or a preset's.
 * @property {(path: string) => Uint8Array} read
 * @property {(path: string) => (pieces: Pieces) => Promise<void>} writer
 */

/**
 * @typedef {object} DispatcherPorts
 * @property {FgcModule} module
 * @property {import("./json-rpc.js").Callee} lab See `RunMethods`.
 * @property {Files} files
 * @property {(svg: string) => Promise<Uint8Array>} toPng
 */

/** @type {(path: string | undefined, extensions: string[]) => string | undefined} */
const formatOf = (path, extensions) =>
  extensions.find((extension) => path?.toLowerCase().endsWith(`.${extension}`));

/**
 * Of a file, and not the JSON itself.
 * @param {unknown} value
 * @returns {value is string}
 */
const isName = (value) => typeof value === "string" && !/^\s*\{/.test(value);

const STOPPABLE = ["step", "plan", "run", "wait"];

export class Dispatcher {
  #ports;
  #isClosed = false;
  #stops = 0;
  /** @type {Promise<unknown>} */
  #last = Promise.resolve();

  /** The methods that have something to do here. The rest go straight to the lab. */
  #handlers = {
    check: this.#check,
    open: this.#withScene("open"),
    edit: this.#withScene("edit"),
    plan: this.#withPolicy("plan"),
    run: this.#withPolicy("run"),
    snapshot: this.#snapshot,
    restore: this.#restore,
    save: this.#save,
    save_scene: this.#saveScene,
    verify: this.#verify,
    draw: this.#draw,
  };

  /** @param {DispatcherPorts} ports */
  constructor(ports) {
    this.#ports = ports;
  }

  /**
   * Calls are carried out one at a time, in order. Rejects with an `RpcError`.
   * @param {string} method
   * @param {unknown} [parameters]
   * @returns {Promise<unknown>}
   */
  async call(method, parameters) {
    const given = checkCall(method, parameters);
    if (method === "stop") {
      this.#stops++;
      return this.#carryOut(method, given);
    }
    const stops = this.#stops;
    const done = this.#last.then(() => {
      const result = this.#carryOut(method, given);
      // A `stop` may have overtaken this call while it waited.
      if (stops !== this.#stops && STOPPABLE.includes(method)) this.#stop();
      return result;
    });
    this.#last = done.catch(() => {});
    return done;
  }

  /** Ends the call that is under way, and refuses those that are waiting. */
  async close() {
    const stopped = this.#stop();
    this.#isClosed = true;
    await Promise.all([stopped, this.#last]);
  }

  #stop() {
    return this.#carryOut("stop", {}).catch(() => {});
  }

  /**
   * @param {string} method
   * @param {Record<string, unknown>} given
   */
  async #carryOut(method, given) {
    if (this.#isClosed) throw new RpcError(CODES.failed, "The connection has been closed.");
    const handler = Reflect.get(this.#handlers, method);
    try {
      return await (handler ? handler.call(this, given) : this.#ports.lab.call(method, given));
    } catch (error) {
      throw toRpcError(error);
    }
  }

  /** @param {GivenScene} scene */
  #read(scene) {
    const { module, files } = this.#ports;
    const source = isName(scene) ? files.readScene(scene) : scene;
    return { source, ...checkScene(module, source, { goalMetrics: listEvaluationMetrics() }) };
  }

  /**
   * @param {GivenScene} scene
   * @returns {string} Its JSON text.
   */
  #validText(scene) {
    const { source, valid, diagnostics } = this.#read(scene);
    if (!valid) {
      const [{ message, code }, ...others] = diagnostics.filter(isError);
      const more = others.length > 0 ? ` (and ${others.length} more)` : "";
      throw new RpcError(CODES.invalidParameters, message + more, { reason: code, diagnostics });
    }
    if (source instanceof Uint8Array) return decodeText(source);
    return typeof source === "string" ? source : sceneText(source);
  }

  /** @param {{ scene: GivenScene }} given */
  #check({ scene }) {
    const { valid, diagnostics } = this.#read(scene);
    return { valid, diagnostics };
  }

  /** @param {string} method */
  #withScene(method) {
    return (/** @type {{ scene: GivenScene }} */ given) =>
      this.#ports.lab.call(method, { ...given, scene: this.#validText(given.scene) });
  }

  /** @param {string} method */
  #withPolicy(method) {
    return (/** @type {{ settings?: Record<string, unknown> }} */ given) => {
      const { lab, files } = this.#ports;
      const path = given.settings?.policy;
      if (!isName(path) || path === "") return lab.call(method, given);
      const settings = { ...given.settings, policy: decodeText(files.read(path)) };
      return lab.call(method, { ...given, settings });
    };
  }

  /** @param {{ path?: string }} given */
  async #snapshot({ path }) {
    const { lab, files } = this.#ports;
    const write = path && files.writer(path);
    const result = /** @type {{ snapshot: string }} */ (await lab.call("snapshot", {}));
    if (!write) return result;
    const { snapshot, ...facts } = result;
    await write([fromBase64(snapshot, "snapshot")]);
    return { ...facts, path };
  }

  /** @param {{ path?: string, snapshot?: string, frame?: number }} given */
  #restore(given) {
    const { lab, files } = this.#ports;
    if (Object.keys(given).length !== 1) {
      throw new Error("restore: give one of snapshot, path and frame.");
    }
    return lab.call("restore", given.path ? { snapshot: toBase64(files.read(given.path)) } : given);
  }

  /** @param {{ path?: string, format?: string }} given */
  async #save({ path, format: chosen }) {
    const { lab, files } = this.#ports;
    if (!path && !chosen) throw new Error("save: path is missing.");
    const write = path && files.writer(path);
    const format = chosen ?? formatOf(path, ["fgclab", "csv"]) ?? "fgcrec";
    const pieces = /** @type {Pieces} */ (await lab.call("save", { format }));
    if (!write) {
      const file = await collect(pieces);
      return { format, data: toBase64(new Uint8Array(await file.arrayBuffer())) };
    }
    await write(pieces);
    return { format, path };
  }

  /** @param {{ path: string, scene?: GivenScene }} given */
  async #saveScene({ path, scene }) {
    const { lab, files } = this.#ports;
    const write = files.writer(path);
    const chosen = scene ?? Object(await lab.call("describe", { scene: "authored" })).scene;
    await write([this.#validText(chosen)]);
    return { path };
  }

  /** @param {{ path?: string }} given */
  async #verify({ path }) {
    const { module, lab, files } = this.#ports;
    return path ? verifyRun(await openRun(module, files.read(path))) : lab.call("verify", {});
  }

  /** @param {{ path?: string, format?: string }} given */
  async #draw({ path, format = formatOf(path, ["png"]) ?? "svg", ...options }) {
    const { lab, files, toPng } = this.#ports;
    const write = path && files.writer(path);
    const svg = String(await lab.call("draw", options));
    const picture = format === "png" ? await toPng(svg) : svg;
    if (!write) return { format, data: typeof picture === "string" ? picture : toBase64(picture) };
    await write([picture]);
    return { format, path };
  }
}
