// Joins the tools and the references to the official SDK, on standard input and output.

import { readFileSync } from "node:fs";
// The SDK's McpServer takes only Zod schemas, and the table of methods has JSON Schemas.
import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import {
  CallToolRequestSchema,
  ListResourcesRequestSchema,
  ListResourceTemplatesRequestSchema,
  ListToolsRequestSchema,
  McpError,
  ReadResourceRequestSchema,
} from "@modelcontextprotocol/sdk/types.js";
import { MOST_MESSAGE_BYTES } from "../../../web/remote/json-rpc.js";
import { warn } from "../terminal.js";
import { listReferences, readReference } from "./references.js";
import { Session } from "./session.js";
import { callTool, listTools } from "./tools.js";

const NO_SUCH_RESOURCE = -32002;
/** A host that hears nothing for a minute or so gives the call up. */
const PROGRESS_SECONDS = 5;

/** @param {string} folder */
const instructions = (folder) =>
  `FGC Lab simulates 2D control problems, deterministically, and has planners that solve them.
A scene is JSON. Its "problem" gives costs, failures and a goal as formulas.
To write one: read the "formulas" reference and a similar preset, such as "lander" or "cartpole"; \
"scenes" lists every field. Then check it, open it, run it, and draw it. A run says why it \
stopped and what each term paid. To improve it, set weights or open a changed scene, and try \
several seeds. A scene may be given inline, or written once with save_scene and then named.
Paths are under ${folder}, and no other file can be read or written.`;

/**
 * @param {Session} session
 * @param {string} folder
 */
function createServer(session, folder) {
  const manifest = new URL("../../../package.json", import.meta.url);
  const { name, version } = JSON.parse(readFileSync(manifest, "utf8"));
  const server = new Server(
    { name, title: "FGC Lab", version },
    { capabilities: { tools: {}, resources: {} }, instructions: instructions(folder) },
  );
  server.onerror = (error) => warn(error.message);
  server.setRequestHandler(ListToolsRequestSchema, () => ({ tools: listTools() }));
  server.setRequestHandler(CallToolRequestSchema, ({ params }, { signal, sendNotification }) => {
    const timer = reportProgress(params._meta?.progressToken, sendNotification);
    const call = callTool(session, params.name, params.arguments ?? {}, signal);
    return call.finally(() => clearInterval(timer));
  });
  server.setRequestHandler(ListResourcesRequestSchema, () => ({ resources: listReferences() }));
  server.setRequestHandler(ListResourceTemplatesRequestSchema, () => ({ resourceTemplates: [] }));
  server.setRequestHandler(ReadResourceRequestSchema, ({ params: { uri } }) => {
    const reference = listReferences().find((each) => each.uri === uri);
    if (!reference) throw new McpError(NO_SUCH_RESOURCE, "There is no such resource.", { uri });
    return { contents: [{ uri, mimeType: reference.mimeType, text: readReference(reference) }] };
  });
  return server;
}

/**
 * A call's length is unknown until it ends, so its progress is the seconds that it has taken.
 * @param {string | number | undefined} progressToken
 * @param {(note: import("@modelcontextprotocol/sdk/types.js").ProgressNotification) => Promise<void>} send
 */
function reportProgress(progressToken, send) {
  if (progressToken === undefined) return undefined;
  let progress = 0;
  return setInterval(() => {
    progress += PROGRESS_SECONDS;
    send({ method: "notifications/progress", params: { progressToken, progress } }).catch(() => {});
  }, 1000 * PROGRESS_SECONDS);
}

/**
 * Serves until the host closes either stream.
 * @param {{ folder: string, threads?: number, url?: string }} options
 */
export async function serveTools({ folder, threads, url }) {
  const { stdin, stdout } = process;
  const session = await Session.open({ folder, threads });
  try {
    if (url !== undefined) await session.attach(url);
    const server = createServer(session, folder);
    const ended = new Promise((resolve) => {
      server.onclose = () => resolve(undefined);
      stdin.once("end", resolve);
      stdout.once("error", resolve);
    });
    const maxBufferSize = MOST_MESSAGE_BYTES;
    await server.connect(new StdioServerTransport(stdin, stdout, { maxBufferSize }));
    await ended;
    await server.close();
  } finally {
    stdin.destroy();
    await session.close();
  }
}
