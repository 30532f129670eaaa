// The methods, on a run in this process.

import { setImmediate } from "node:timers/promises";
import { loadModule } from "../../../wasm/load.js";
import { Dispatcher } from "../../../web/remote/dispatcher.js";
import { openHeadlessLab } from "../../../web/remote/lab/headless.js";
import { svgToPng } from "../png.js";
import { Spool } from "../run/spool.js";
import { warn } from "../terminal.js";
import { filesUnder } from "./files.js";

/**
 * @typedef {import("../../../web/remote/json-rpc.js").Callee & { close(): Promise<void> }} Remote
 *   `call` rejects with an `RpcError`.
 */

/**
 * @param {{ folder?: string, threads?: number }} [options] Without a folder, any file may be named.
 * @returns {Promise<Remote>}
 */
export async function openLocal({ folder, threads } = {}) {
  const files = filesUnder(folder);
  const module = await loadModule({ threads });
  if (module.fallback) warn(`Planning on one thread, because ${module.fallback}.`);
  const breathe = () => setImmediate();
  const lab = await openHeadlessLab({ module, breathe, openStore: () => new Spool() });
  const dispatcher = new Dispatcher({ module, lab, files, toPng: svgToPng });
  return {
    call: (method, parameters) => dispatcher.call(method, parameters),
    close: () => dispatcher.close().then(lab.close),
  };
}
