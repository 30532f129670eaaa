// The server's end of the link to a page: a lab whose run is the one on show there.

import { CODES, RpcError, receivedError } from "../../../web/remote/errors.js";

/** @import { WebSocket } from "ws" */
/** @import { FromPage, ToPage } from "../../../web/remote/lab/page-link.js" */

const TRY_LATER = 1013;

/** @param {string} message */
const noPage = (message) => new RpcError(CODES.noPage, message);

export class PageLab {
  /** @type {WebSocket | null} */
  #page = null;
  #hasProgram = false;
  #lastId = 0;
  /** @type {Map<number, { resolve(result: unknown): void, reject(error: Error): void }>} */
  #waiting = new Map();
  /** @type {Uint8Array[]} Of the file that the next reply stands for. */
  #pieces = [];
  #endWait = () => {};

  /** @param {WebSocket} socket */
  attach(socket) {
    if (this.#page?.readyState === socket.OPEN) {
      socket.close(TRY_LATER, "Another tab is linked to it.");
      return;
    }
    this.#detach();
    this.#page = socket;
    socket.on("close", () => socket === this.#page && this.#detach());
    socket.on("message", (data, isBinary) => {
      try {
        if (isBinary) this.#pieces.push(/** @type {Buffer} */ (data));
        else this.#settle(JSON.parse(String(data)));
      } catch {
        socket.terminate();
      }
    });
    this.setProgram(this.#hasProgram);
    this.#endWait();
  }

  /** @param {boolean} isConnected */
  setProgram(isConnected) {
    this.#hasProgram = isConnected;
    this.#send({ type: "program", isConnected });
  }

  /**
   * @param {string} method
   * @param {unknown} given
   */
  async call(method, given) {
    if (method === "stop") this.#endWait();
    if (method === "wait" && !this.#page) {
      await new Promise((resolve) => {
        this.#endWait = () => resolve(undefined);
      });
    }
    if (!this.#page) {
      throw noPage("No page is linked. Open the address that `fgc lab --remote` printed.");
    }
    return new Promise((resolve, reject) => {
      this.#waiting.set(++this.#lastId, { resolve, reject });
      this.#send({ type: "call", id: this.#lastId, method, given });
    });
  }

  /** @param {ToPage} message */
  #send(message) {
    this.#page?.send(JSON.stringify(message));
  }

  /** @param {FromPage} reply */
  #settle({ id, result, error, isFile }) {
    const call = this.#waiting.get(id);
    const pieces = isFile ? this.#pieces.splice(0) : null;
    this.#waiting.delete(id);
    if (error) call?.reject(receivedError(error));
    else call?.resolve(pieces ?? result);
  }

  #detach() {
    for (const { reject } of this.#waiting.values()) reject(noPage("The page was closed."));
    this.#waiting.clear();
    this.#pieces = [];
    this.#page = null;
  }
}
