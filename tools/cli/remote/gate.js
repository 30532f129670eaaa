// Who may open a WebSocket to the lab, and how fast they may talk.

import { createHash, randomBytes, timingSafeEqual } from "node:crypto";
import { setTimeout } from "node:timers/promises";
import { LOOPBACK_HOST } from "../lab/server.js";

/** @import { IncomingMessage } from "node:http" */

export const MOST_MESSAGES_A_SECOND = 1000;
/** The rate is kept over stretches this long, so that no wait is long enough to see. */
const WINDOW_MS = 50;

export const newToken = () => randomBytes(16).toString("hex");

/** Of one length whatever was sent, so that the comparison's time tells nothing. @param {string} text */
const digest = (text) => createHash("sha256").update(text).digest();

/**
 * @param {IncomingMessage} request
 * @param {string} token
 * @returns {{ status: number, reason: string } | null} Why it is refused, if it is.
 */
export function refusalOf({ headers, url = "" }, token) {
  const { host = "", origin, authorization } = headers;
  // Another site can point its own name at this address, and any site can open a WebSocket to it.
  if (!LOOPBACK_HOST.test(host)) return { status: 403, reason: "The Host is not this computer." };
  if (origin !== undefined && origin !== `http://${host}`) {
    return { status: 403, reason: "The Origin is not the lab's own page." };
  }
  const given =
    new URLSearchParams(url.split("?")[1]).get("token") ?? authorization?.replace(/^Bearer /, "");
  const isKnown = timingSafeEqual(digest(given ?? ""), digest(token));
  return isKnown ? null : { status: 401, reason: "The token is not the one that the lab printed." };
}

/** Makes a function to await before each message. It waits whenever the rate has been reached. */
export function createPace() {
  let windowEnd = 0;
  let allowance = 0;
  return async () => {
    while (allowance === 0 && performance.now() < windowEnd) {
      await setTimeout(windowEnd - performance.now());
    }
    if (performance.now() >= windowEnd) {
      windowEnd = performance.now() + WINDOW_MS;
      allowance = (MOST_MESSAGES_A_SECOND * WINDOW_MS) / 1000;
    }
    allowance--;
  };
}
