// The lab's static server, and how it hands plugins to the page and its workers.

import { once } from "node:events";
import { createServer } from "node:http";
import { basename, dirname, resolve } from "node:path";
import sirv from "sirv";
import { readInput } from "../files.js";
import { PLUGIN_LIMIT } from "../plugins.js";

/** @import { IncomingMessage, ServerResponse } from "node:http" */

/** The first two allow shared memory, and so threads. */
const HEADERS = {
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cross-Origin-Embedder-Policy": "require-corp",
  "Cross-Origin-Resource-Policy": "same-origin",
  "X-Content-Type-Options": "nosniff",
};

export const LOOPBACK_HOST = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i;
const PACKAGE_ROUTE = "/plugins/fgc-lab.js";

/** The name in `from "name"`, `import "name"` or `import("name")`, if it is ours or relative. */
const IMPORTED_NAME = /(\b(?:from|import)\s*\(?\s*)(["'])(fgc-lab|\.\.?\/[^"'\n]+\.m?js)\2/g;

/**
 * Gives each plugin, and each module that one imports, a route. No other file can be reached.
 */
class PluginFiles {
  /** @type {string[]} */
  #paths = [];

  /** @param {string} path */
  route(path) {
    if (!this.#paths.includes(path)) this.#paths.push(path);
    return `/plugins/${this.#paths.indexOf(path)}/${encodeURIComponent(basename(path))}`;
  }

  /**
   * Workers have no import maps, so a module's imports are rewritten as it is served.
   * @param {string} route
   */
  source(route) {
    const path = this.#paths.find((each) => this.route(each) === route);
    if (!path) return undefined;
    return String(readInput(path, PLUGIN_LIMIT)).replace(IMPORTED_NAME, (_, lead, _quote, name) => {
      const target = name === "fgc-lab" ? PACKAGE_ROUTE : this.route(resolve(dirname(path), name));
      return lead + JSON.stringify(target);
    });
  }
}

/** The package as a plugin imports it: the copy that the page or worker has already loaded. */
async function packageShim() {
  const names = Object.keys(await import("../../../index.js"));
  return `export const { ${names.join(", ")} } = globalThis.fgcLab;\n`;
}

/**
 * @param {ServerResponse} response
 * @param {number} status
 * @param {string} body
 */
function reply(response, status, body, type = "text/plain") {
  const headers = { "Content-Type": `${type}; charset=utf-8`, "Cache-Control": "no-store" };
  response.writeHead(status, headers).end(body);
}

/**
 * Starts the server on 127.0.0.1.
 * @param {{ site: string, port: number, plugins?: string[] }} options
 */
export async function serveLab({ site, port, plugins = [] }) {
  const files = new PluginFiles();
  const list = JSON.stringify(plugins.map((path) => files.route(resolve(path)).slice(1)));
  const serveSite = sirv(site, { dev: true, etag: true });

  /**
   * @param {IncomingMessage} request
   * @param {ServerResponse} response
   */
  async function answer(request, response) {
    const [route] = (request.url ?? "/").split("?");
    const notFound = () => reply(response, 404, "Not found.");
    if (request.method !== "GET" && request.method !== "HEAD") {
      return reply(response.setHeader("Allow", "GET, HEAD"), 405, "The lab only serves files.");
    }
    if (route === "/plugins.json") return reply(response, 200, list, "application/json");
    if (!route.startsWith("/plugins/")) {
      // Nothing here is big enough to need ranges, and sirv mishandles a reversed one.
      delete request.headers.range;
      return serveSite(request, response, notFound);
    }
    // Another site can point its own name at this address; it may not read the user's code.
    if (!LOOPBACK_HOST.test(request.headers.host ?? "")) {
      return reply(response, 403, "Plugins are served to localhost only.");
    }
    const source = route === PACKAGE_ROUTE ? await packageShim() : files.source(route);
    return source === undefined ? notFound() : reply(response, 200, source, "text/javascript");
  }

  const server = createServer((request, response) => {
    response.setHeaders(new Map(Object.entries(HEADERS)));
    answer(request, response).catch((error) =>
      response.headersSent ? response.destroy() : reply(response, 500, error.message),
    );
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  return { server, url: `http://127.0.0.1:${Object(server.address()).port}/` };
}
