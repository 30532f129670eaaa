// The errors of JSON-RPC 2.0, and which of them each failure is.

import { codeOf, messageOf } from "../live/protocol.js";

/** The standard's codes, and then ours, in the range that it leaves to servers. */
export const CODES = Object.freeze({
  parseError: -32700,
  invalidRequest: -32600,
  unknownMethod: -32601,
  invalidParameters: -32602,
  internalError: -32603,
  failed: -32000,
  noRun: -32001,
  noControl: -32002,
  noPage: -32003,
});

export class RpcError extends Error {
  /**
   * @param {number} code
   * @param {string} message
   * @param {unknown} [data]
   */
  constructor(code, message, data) {
    super(message);
    this.code = code;
    this.data = data;
  }

  toJSON() {
    return { code: this.code, message: this.message, data: this.data };
  }
}

/**
 * Every method checks before it acts, so what it throws unclassified is a refusal of its parameters.
 * @param {unknown} error
 */
export function toRpcError(error) {
  if (error instanceof RpcError) return error;
  const reason = codeOf(error);
  const isOurs = [TypeError, ReferenceError, WebAssembly.RuntimeError].some(
    (kind) => error instanceof kind,
  );
  const code = isOurs || reason === "out_of_memory" ? CODES.internalError : CODES.invalidParameters;
  return new RpcError(code, messageOf(error), reason ? { reason } : undefined);
}

/** @param {{ code: number, message: string, data?: unknown }} sent The `error` of a reply. */
export const receivedError = ({ code, message, data }) => new RpcError(code, message, data);
