// `fgc lab --remote`: one program's WebSocket, joined to one page's.

import { STATUS_CODES } from "node:http";
import { WebSocketServer } from "ws";
import { loadModule } from "../../../wasm/load.js";
import { Dispatcher } from "../../../web/remote/dispatcher.js";
import { Conversation, MOST_MESSAGE_BYTES } from "../../../web/remote/json-rpc.js";
import { svgToPng } from "../png.js";
import { filesUnder } from "./files.js";
import { createPace, newToken, refusalOf } from "./gate.js";
import { PageLab } from "./page-lab.js";

/** @import { IncomingMessage, Server } from "node:http" */
/** @import { Duplex } from "node:stream" */
/** @import { WebSocket } from "ws" */
/** @import { DispatcherPorts } from "../../../web/remote/dispatcher.js" */

const PROGRAM_ROUTE = "/remote";
const PAGE_ROUTE = "/remote/page";

/** A program is cut off with more than this many messages unanswered, or bytes unanswered or unread. */
export const MOST_WAITING = { messages: 1000, bytes: 4 * MOST_MESSAGE_BYTES };
const POLICY_VIOLATION = 1008;

/**
 * @param {Duplex} stream
 * @param {{ status: number, reason: string }} refusal
 */
function refuse(stream, { status, reason }) {
  const head = `HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\nContent-Length: ${reason.length}`;
  stream.end(`${head}\r\nConnection: close\r\n\r\n${reason}`, () => stream.destroy());
}

/** One connection of a program. */
class Program {
  #socket;
  #lab;
  #dispatcher;
  #conversation;
  #pace = createPace();
  /** The messages that the pace holds back. */
  #held = { messages: 0, letters: 0 };
  #lastHeard;
  /** @type {Promise<void> | undefined} */
  #left;

  /**
   * @param {WebSocket} socket
   * @param {DispatcherPorts & { lab: PageLab }} ports
   * @param {Promise<void> | undefined} before Resolves once the last program's call has ended.
   */
  constructor(socket, ports, before) {
    this.#socket = socket;
    this.#lab = ports.lab;
    this.#dispatcher = new Dispatcher(ports);
    this.#conversation = new Conversation(this.#dispatcher, (reply) => socket.send(reply));
    this.#lastHeard = Promise.resolve(before);
    this.#lab.setProgram(true);
    socket.on("message", (data) => this.#hear(String(data)));
    socket.on("error", () => this.leave()).on("close", () => this.leave());
  }

  get isConnected() {
    return this.#socket.readyState === this.#socket.OPEN;
  }

  /** Stops the run where it is, and gives it back to the user. */
  leave() {
    if (!this.#left) {
      this.#left = this.#dispatcher.close();
      this.#lab.setProgram(false);
    }
    return this.#left;
  }

  /** @param {string} text */
  #hear(text) {
    const held = this.#held;
    const { backlog } = this.#conversation;
    const bytes = held.letters + backlog.letters + this.#socket.bufferedAmount;
    if (held.messages + backlog.messages >= MOST_WAITING.messages || bytes > MOST_WAITING.bytes) {
      this.#socket.close(POLICY_VIOLATION, "Too many messages are waiting. Await the replies.");
      this.leave();
    }
    if (this.#left) return;
    held.messages++;
    held.letters += text.length;
    this.#lastHeard = this.#lastHeard.then(this.#pace).then(() => {
      held.messages--;
      held.letters -= text.length;
      this.#conversation.receive(text);
    });
  }
}

/** @param {string} folder The only one whose files a program may name. */
export async function createRelay(folder) {
  const token = newToken();
  const lab = new PageLab();
  const ports = { lab, files: filesUnder(folder), module: await loadModule(), toPng: svgToPng };
  const pages = new WebSocketServer({ noServer: true });
  const programs = new WebSocketServer({ noServer: true, maxPayload: MOST_MESSAGE_BYTES });
  /** @type {Program | undefined} */
  let program;

  /** @type {(request: IncomingMessage, stream: Duplex, head: Buffer) => void} */
  const upgrade = (request, stream, head) => {
    const [route] = (request.url ?? "").split("?");
    const refusal = refusalOf(request, token);
    stream.on("error", () => stream.destroy());
    if (refusal) {
      refuse(stream, refusal);
    } else if (route === PAGE_ROUTE) {
      pages.handleUpgrade(request, stream, head, (page) => lab.attach(page.on("error", () => {})));
    } else if (route !== PROGRAM_ROUTE) {
      refuse(stream, { status: 404, reason: `Connect to ${PROGRAM_ROUTE}.` });
    } else if (program?.isConnected) {
      refuse(stream, { status: 409, reason: "Another program is connected." });
    } else {
      programs.handleUpgrade(request, stream, head, (socket) => {
        program = new Program(socket, ports, program?.leave());
      });
    }
  };

  return {
    /**
     * @param {Server} server
     * @param {string} url The page's.
     * @returns The addresses to give the page and the program.
     */
    listenTo(server, url) {
      server.on("upgrade", upgrade);
      const socket = `ws://${new URL(url).host}${PROGRAM_ROUTE}`;
      return { page: `${url}#remote=${token}`, program: `${socket}?token=${token}` };
    },
  };
}
