// The table of methods as MCP tools, and the two tools that only an agent needs.

import { ErrorCode, McpError } from "@modelcontextprotocol/sdk/types.js";
import { suggestion } from "../../../controllers/suggest.js";
import { shortest } from "../../../wasm/numbers.js";
import { METHODS, object } from "../../../web/remote/methods.js";
import { checkParameters } from "../../../web/remote/validation.js";
import { listReferences, readReference } from "./references.js";

/** @import { CallToolResult, Tool } from "@modelcontextprotocol/sdk/types.js" */
/** @import { Method } from "../../../web/remote/methods.js" */
/** @import { Session } from "./session.js" */

const { draw, save } = METHODS;
const REFERENCES = listReferences();
const PAGES = REFERENCES.filter(({ mimeType }) => mimeType === "text/markdown");

/** @type {Record<string, Method>} */
const TOOLS = {
  // Many hosts show resources to the user alone.
  reference: {
    help: [
      "Returns a preset's JSON, or a page of the manual.",
      ...PAGES.map(({ name, description }) => `\`${name}\`: ${description}.`),
    ].join(" "),
    parameters: object({ name: { type: "string", enum: REFERENCES.map(({ name }) => name) } }, [
      "name",
    ]),
    changes: false,
  },
  ...METHODS,
  // A whole recording in base64 would fill an agent's context, and tell it nothing.
  save: {
    ...save,
    help: "Writes the recording of everything since `open`, which the user can play in the lab.",
    parameters: object(save.parameters.properties, ["path"]),
  },
  draw: {
    ...draw,
    help: "Draws the arena, paths and fading poses, and returns the picture as an image.",
    parameters: object({
      ...draw.parameters.properties,
      format: {
        ...draw.parameters.properties.format,
        description: "Default: as the path ends, or with no path `png`.",
      },
    }),
  },
  attach: {
    help:
      "Makes the other tools act on the run that the user is watching in the lab's page. Ask the " +
      "user to start `fgc lab --remote`, open the page, and give you the ws:// address it prints.",
    parameters: object({
      url: { type: "string", description: "With its token. Leave it out to detach." },
    }),
    changes: true,
  },
};

/** @returns {Tool[]} */
export function listTools() {
  return Object.entries(TOOLS).map(([name, { help, parameters, changes }]) => {
    const mayWrite = name !== "verify" && "path" in parameters.properties;
    const readOnlyHint = !changes && !mayWrite && name !== "stop";
    const annotations = { readOnlyHint, openWorldHint: false };
    return { name, description: help, inputSchema: parameters, annotations };
  });
}

/** @type {(text: string) => CallToolResult} */
const asText = (text) => ({ content: [{ type: "text", text }] });

/**
 * Most numbers come from 32 bits, and half their digits would be noise for an agent to read.
 * @type {(key: string, value: unknown) => unknown}
 */
const briefly = (_, value) =>
  typeof value === "number" && !Number.isInteger(value) && Math.fround(value) === value
    ? shortest(value)
    : value;

/** @type {(result: unknown) => CallToolResult} */
const asData = (result) => ({
  ...asText(JSON.stringify(result, briefly)),
  structuredContent: Object(result),
});

/**
 * @param {Session} session
 * @param {string} name
 * @param {Record<string, unknown>} given
 * @param {AbortSignal} signal
 * @returns {Promise<CallToolResult>}
 */
async function carryOut(session, name, given, signal) {
  checkParameters(name, TOOLS[name].parameters, given);
  if (name === "reference") {
    const [reference] = REFERENCES.filter((each) => each.name === given.name);
    return asText(readReference(reference));
  }
  if (name === "attach") {
    await session.attach(/** @type {string | undefined} */ (given.url));
    return asData({ attached: given.url !== undefined });
  }
  if (name !== "draw" || given.path) return asData(await session.call(name, given, signal));
  const { format, data } = Object(await session.call(name, { format: "png", ...given }, signal));
  if (format === "svg") return asText(data);
  return { content: [{ type: "image", mimeType: "image/png", data }] };
}

/**
 * A refusal is a result, and no protocol error, so that the agent reads it and tries again.
 * @type {typeof carryOut}
 */
export async function callTool(session, name, given, signal) {
  if (!Object.hasOwn(TOOLS, name)) {
    const [word, known] = [name.slice(0, 80), Object.keys(TOOLS)];
    const message = `There is no tool "${word}". ${suggestion(word, known)}`;
    throw new McpError(ErrorCode.InvalidParams, message);
  }
  try {
    return await carryOut(session, name, given, signal);
  } catch (error) {
    const { message, data } = Object(error);
    /** @type {import("../../../wasm/description.js").Diagnostic[]} */
    const diagnostics = data?.diagnostics ?? [];
    const faults = diagnostics.map((each) => `${each.severity}: ${each.message}`);
    return { ...asText(faults.join("\n") || message), isError: true };
  }
}
