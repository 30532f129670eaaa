// Calls the methods of a page that `fgc lab --remote` serves.

import { once } from "node:events";
import { WebSocket } from "ws";
import { loadModule } from "../../../wasm/load.js";
import { fromBase64 } from "../../../web/remote/base64.js";
import { Dispatcher } from "../../../web/remote/dispatcher.js";
import { CODES, RpcError, receivedError } from "../../../web/remote/errors.js";
import { svgToPng } from "../png.js";
import { filesUnder } from "./files.js";

/** @param {string} url */
async function openSocket(url) {
  const { protocol, hostname } = URL.canParse(url) ? new URL(url) : { protocol: "", hostname: "" };
  if (protocol !== "ws:" || !["127.0.0.1", "localhost"].includes(hostname)) {
    throw new Error("The address must be the ws://127.0.0.1 one that `fgc lab --remote` printed.");
  }
  const socket = new WebSocket(url);
  socket.once("unexpected-response", async (_, response) => {
    const [said] = await response.toArray();
    socket.emit("error", new Error(String(said ?? response.statusMessage)));
  });
  try {
    await once(socket, "open");
    return socket;
  } catch (cause) {
    socket.on("error", () => {}).terminate();
    throw new Error(`Cannot attach to the page: ${Object(cause).message}`, { cause });
  }
}

/**
 * @param {string} url With its token.
 * @returns {Promise<import("./local.js").Remote>}
 */
export async function connect(url) {
  const socket = await openSocket(url);
  /** @type {Map<number, { resolve(result: unknown): void, reject(error: Error): void }>} */
  const waiting = new Map();
  let lastId = 0;
  /** @type {RpcError | undefined} */
  let lost;
  socket.on("error", () => {});
  socket.on("message", (data) => {
    const { id, result, error } = JSON.parse(String(data));
    if (error) waiting.get(id)?.reject(receivedError(error));
    else waiting.get(id)?.resolve(result);
    waiting.delete(id);
  });
  const closed = new Promise((resolve) => {
    socket.once("close", (code, reason) => {
      lost = new RpcError(CODES.noPage, `The connection closed (${code}). ${reason}`.trim());
      for (const { reject } of waiting.values()) reject(lost);
      resolve(undefined);
    });
  });
  return {
    call: (method, params) =>
      new Promise((resolve, reject) => {
        if (lost) throw lost;
        waiting.set(++lastId, { resolve, reject });
        socket.send(JSON.stringify({ jsonrpc: "2.0", id: lastId, method, params }));
      }),
    async close() {
      socket.close();
      await closed;
    },
  };
}

/**
 * As `connect`, but the page is never given a path. Files are read and written here, so they keep
 * to this command's folder whichever one the page's server has.
 * @param {string} url
 * @param {string} [folder]
 * @returns {Promise<import("./local.js").Remote>}
 */
export async function attach(url, folder) {
  const files = filesUnder(folder);
  const module = await loadModule();
  const page = await connect(url);
  /** @type {import("../../../web/remote/json-rpc.js").Callee} */
  const lab = {
    async call(method, given) {
      const result = await page.call(method, given);
      if (method === "save") return [fromBase64(Object(result).data, "recording")];
      return method === "draw" ? Object(result).data : result;
    },
  };
  const dispatcher = new Dispatcher({ module, lab, files, toPng: svgToPng });
  return { call: (method, given) => dispatcher.call(method, given), close: page.close };
}
