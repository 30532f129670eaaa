/**
 * The simulation worker's end of the link to `fgc lab --remote`. It carries a program's calls to the
 * live run, and is the one place that decides who has control.
 */
import { PROGRAM_HAS_CONTROL } from "../control.js";
import { CODES, RpcError, toRpcError } from "../errors.js";
import { RunMethods } from "./run-methods.js";

/** @import { RunExtension, RunPort } from "../../live/extension.js" */
/** @import { Request } from "../../live/protocol.js" */
/** @import { RunKeeper } from "../../live/replay/keeper.js" */

/**
 * @typedef {{ type: "program", isConnected: boolean }
 *   | { type: "call", id: number, method: string, given: unknown }} ToPage
 */

/**
 * A file's pieces come before its reply, as binary messages.
 * @typedef {{ id: number, result?: unknown, isFile?: boolean, error?: RpcError }} FromPage
 */

/** What the user may ask while a program has control: none of it changes the world. */
const ONLOOKERS = new Set([
  ...["watch", "hash", "evaluate", "samples", "set-clock", "pause", "back-to-live"],
  ...["verify", "mark", "flush", "set-storage", "save-run", "save-state", "draw-run"],
  ...["rename-run", "refresh-name", "remote-link", "remote-hold"],
]);

const UNREACHABLE = "The lab's command has stopped, or has another token now.";

/** @implements {RunExtension} */
export class PageLink {
  #port;
  #keeper;
  #methods;
  /** @type {WebSocket | null} */
  #socket = null;
  #problem = "";
  #hasProgram = false;
  /** The user has taken over. It lasts until they hand back, however often a program reconnects. */
  #isHeld = false;
  #isProgramsRun = false;

  /**
   * There must be a run already. Give the run's news to `extensions`.
   * @param {RunPort} port
   * @param {RunKeeper} keeper
   */
  constructor(port, keeper) {
    this.#port = port;
    this.#keeper = keeper;
    this.#methods = new RunMethods(port, {
      recorder: () => keeper.recorder,
      hasControl: () => this.#hasControl,
      threads: () => port.setup().threads,
    });
    this.#methods.observer.onStart();
    /** @type {RunExtension[]} */
    this.extensions = [this, this.#methods.observer];
  }

  get #hasControl() {
    return this.#hasProgram && !this.#isHeld;
  }

  /** @param {string} url */
  connect(url) {
    this.#socket?.close();
    const socket = new WebSocket(url);
    this.#socket = socket;
    socket.onmessage = ({ data }) => socket === this.#socket && this.#hear(JSON.parse(data));
    socket.onclose = ({ reason }) => {
      if (socket !== this.#socket) return;
      this.#problem = reason || UNREACHABLE;
      this.#shift({ hasProgram: false });
    };
  }

  /** @param {boolean} isHeld True takes over, and false hands back. */
  hold(isHeld) {
    this.#shift({ isHeld });
  }

  /** @param {Request} request */
  admit(request) {
    const isHandsOff = request.type === "drive" && request.action === null;
    if (this.#hasControl && !ONLOOKERS.has(request.type) && !isHandsOff) {
      throw new Error(PROGRAM_HAS_CONTROL);
    }
  }

  onStart() {
    this.#isProgramsRun = this.#hasControl;
    // What was said of the last run may have been dropped with it.
    this.#announce();
  }

  /** @param {{ hasProgram?: boolean, isHeld?: boolean }} change */
  #shift({ hasProgram = this.#hasProgram, isHeld = this.#isHeld }) {
    const hadControl = this.#hasControl;
    this.#hasProgram = hasProgram;
    this.#isHeld = isHeld;
    if (this.#hasControl !== hadControl) {
      this.#port.pause();
      this.#methods.noteControl();
    }
    this.#announce();
  }

  #announce() {
    const state = { problem: this.#problem, hasProgram: this.#hasProgram, isHeld: this.#isHeld };
    this.#port.post({ type: "remote", state });
  }

  /** @param {ToPage} message */
  #hear(message) {
    if (message.type === "call") {
      this.#answer(message);
    } else {
      this.#problem = "";
      this.#shift({ hasProgram: message.isConnected });
    }
  }

  /** @param {Extract<ToPage, { type: "call" }>} call */
  async #answer({ id, method, given }) {
    const socket = this.#socket;
    const isFile = method === "save";
    try {
      if (method === "open") this.#protectRun();
      const result = await this.#methods.call(method, given);
      for await (const piece of isFile ? Object(result) : []) {
        socket?.send(typeof piece === "string" ? new TextEncoder().encode(piece) : piece);
      }
      socket?.send(JSON.stringify(isFile ? { id, isFile } : { id, result }));
    } catch (error) {
      socket?.send(JSON.stringify({ id, isFile, error: toRpcError(error) }));
    }
  }

  /** The page would ask its user before leaving such a run. */
  #protectRun() {
    if (this.#hasControl && !this.#isProgramsRun && this.#keeper.isPrecious) {
      const message = "The page holds its user's unsaved work. They must save it or restart first.";
      throw new RpcError(CODES.failed, message);
    }
  }
}
