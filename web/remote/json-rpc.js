// JSON-RPC 2.0 over any transport of whole messages.

import { isObject } from "../scene/paths.js";
import { CODES, RpcError, toRpcError } from "./errors.js";

/** @typedef {{ call(method: string, parameters?: unknown): Promise<unknown> }} Callee */

/** Room for the largest scene, with its quotes escaped. */
export const MOST_MESSAGE_BYTES = 16 * 1024 * 1024;
const MOST_BATCH_CALLS = 1000;

/** @type {(id: unknown, error: unknown) => object} */
const refusal = (id, error) => ({ jsonrpc: "2.0", id, error: toRpcError(error) });

/** @type {(message: string, id?: unknown) => object} */
const invalid = (message, id = null) => refusal(id, new RpcError(CODES.invalidRequest, message));

/** @param {unknown} id */
const isId = (id) => id === null || typeof id === "string" || Number.isFinite(id);

/**
 * @param {Callee} callee
 * @param {unknown} request
 * @returns {Promise<object | undefined>} Nothing for a notification.
 */
async function answerRequest(callee, request) {
  if (!isObject(request)) return invalid("A request must be an object.");
  const { jsonrpc, id, method, params } = request;
  if (id !== undefined && !isId(id)) return invalid("An id must be a string or a number.");
  if (jsonrpc !== "2.0") return invalid('A request must have "jsonrpc": "2.0".', id);
  if (typeof method !== "string") return invalid("A request must name its method.", id);
  if (params !== undefined && typeof params !== "object") {
    return invalid("params must be an object.", id);
  }
  try {
    const result = await callee.call(method, params ?? undefined);
    return id === undefined ? undefined : { jsonrpc: "2.0", id, result };
  } catch (error) {
    return id === undefined ? undefined : refusal(id, error);
  }
}

/**
 * @param {Callee} callee
 * @param {string} text
 */
async function answerMessage(callee, text) {
  let message;
  try {
    message = JSON.parse(text);
  } catch (error) {
    const cause = `The message is not JSON: ${Object(error).message}`;
    return refusal(null, new RpcError(CODES.parseError, cause));
  }
  if (!Array.isArray(message)) return answerRequest(callee, message);
  if (message.length === 0 || message.length > MOST_BATCH_CALLS) {
    return invalid(`A batch must hold 1 to ${MOST_BATCH_CALLS} requests.`);
  }
  const answers = await Promise.all(message.map((request) => answerRequest(callee, request)));
  const replies = answers.filter(Boolean);
  return replies.length > 0 ? replies : undefined;
}

/** @param {object} reply It may be too long for a string. */
function textOf(reply) {
  try {
    return JSON.stringify(reply);
  } catch (error) {
    const tooLong = new RpcError(CODES.internalError, `The reply cannot be written: ${error}`);
    return JSON.stringify(refusal(Object(reply).id ?? null, tooLong));
  }
}

/** One client's messages. Replies go out in the order in which the messages came. */
export class Conversation {
  /** The messages that have not been answered yet, and their letters. */
  backlog = { messages: 0, letters: 0 };
  /** @type {Promise<void>} Resolves once all the messages so far have been answered. */
  finished = Promise.resolve();
  #callee;
  #send;

  /**
   * @param {Callee} callee
   * @param {(text: string) => void} send
   */
  constructor(callee, send) {
    this.#callee = callee;
    this.#send = send;
  }

  /** @param {string} text */
  receive(text) {
    this.#replyInTurn(answerMessage(this.#callee, text), text.length);
  }

  /** @param {string} why A message was not even read. */
  refuse(why) {
    this.#replyInTurn(Promise.resolve(invalid(why)), 0);
  }

  /**
   * @param {Promise<object | undefined>} answer
   * @param {number} letters
   */
  #replyInTurn(answer, letters) {
    const { backlog } = this;
    backlog.messages++;
    backlog.letters += letters;
    this.finished = this.finished.then(async () => {
      const reply = await answer;
      backlog.messages--;
      backlog.letters -= letters;
      if (reply) this.#send(textOf(reply));
    });
  }
}
