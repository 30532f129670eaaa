// fgc serve: JSON-RPC 2.0 on standard input and output, one message a line.

import { Conversation, MOST_MESSAGE_BYTES } from "../../../web/remote/json-rpc.js";
import { METHODS } from "../../../web/remote/methods.js";
import { FOLDER_OPTION } from "./files.js";
import { lineSplitter } from "./lines.js";
import { openLocal } from "./local.js";
import { prepareServer, SERVER_OPTIONS } from "./start.js";

/** Reading waits while this many messages are unanswered. */
const MOST_WAITING = 1000;

/**
 * Answers until the input has ended and every call is done, or until nobody reads the answers.
 * @param {import("./local.js").Remote} remote
 */
function converse(remote) {
  const { stdin, stdout } = process;
  const conversation = new Conversation(remote, (reply) => stdout.write(`${reply}\n`));
  const lines = lineSplitter(MOST_MESSAGE_BYTES, (line) => {
    if (line !== null) conversation.receive(line);
    else conversation.refuse(`A message may have at most ${MOST_MESSAGE_BYTES >> 20} MiB.`);
  });
  stdin.on("data", (bytes) => {
    lines.push(/** @type {Buffer} */ (bytes));
    const { messages, letters } = conversation.backlog;
    if (messages < MOST_WAITING && letters < MOST_MESSAGE_BYTES) return;
    stdin.pause();
    conversation.finished.then(() => stdin.resume());
  });
  return new Promise((resolve) => {
    stdout.once("error", resolve);
    stdin.once("error", resolve);
    stdin.once("end", () => {
      lines.end();
      resolve(conversation.finished);
    });
  });
}

/** @type {import("../arguments.js").Command} */
export const command = {
  operands: [],
  options: {
    ...FOLDER_OPTION,
    ...SERVER_OPTIONS,
  },
  about:
    "Reads one JSON-RPC 2.0 request a line, and writes one reply a line, in the same order. It " +
    `ends when its input does. The methods are ${Object.keys(METHODS).join(", ")}.`,
  examples: [
    `echo '{"jsonrpc":"2.0","id":1,"method":"open","params":{"scene":"cartpole"}}' | fgc serve`,
  ],

  async run(given) {
    const { threads, url } = await prepareServer(given);
    const folder = given.text("folder");
    const remote =
      url === undefined
        ? await openLocal({ folder, threads })
        : await (await import("./client.js")).attach(url, folder);
    await converse(remote);
    process.stdin.destroy();
    await remote.close();
  },
};
