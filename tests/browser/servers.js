// @ts-nocheck: tests carry no types, and this file meets the checker only because tools import it.
// The servers that browser tests open pages from. Each listens on a free loopback port.
import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import sirv from "sirv";

const PROJECT = fileURLToPath(new URL("../..", import.meta.url));
const SITE = process.env.FGC_SITE ?? join(PROJECT, "dist");
const ISOLATION = {
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cross-Origin-Embedder-Policy": "require-corp",
};

/** Serves `handle` under the path `base`. `intercept` sees each request first, and may answer it. */
async function listen(handle, { isolated = true, base = "/", intercept }) {
  const server = createServer((request, response) => {
    if (isolated) response.setHeaders(new Map(Object.entries(ISOLATION)));
    if (!request.url.startsWith(base)) return response.writeHead(404).end();
    request.url = request.url.slice(base.length - 1);
    if (!intercept?.(request, response)) handle(request, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${server.address().port}${base}`,
    async close() {
      server.close();
      server.closeAllConnections();
      await once(server, "close");
    },
  };
}

/** Serves a folder of static files: by default, the built site. */
export function serveFiles({ directory = SITE, ...options } = {}) {
  if (!existsSync(directory)) throw new Error(`${directory} is missing; run \`make site\``);
  return listen(sirv(directory, { dev: true }), options);
}

/** Serves sources through Vite, from the folder `root` of the project. Edits reload no page. */
export async function serveSources({ root = "web", ...options } = {}) {
  const { createServer: createVite } = await import("vite");
  const vite = await createVite({
    configFile: join(PROJECT, "vite.config.js"),
    root: join(PROJECT, root),
    logLevel: "error",
    // Finding a dependency late would reload the page mid-test. Only these are not ES modules.
    optimizeDeps: { noDiscovery: true, include: ["@rgrove/parse-xml", "papaparse"] },
    plugins: [quietDevServer],
  });
  const server = await listen(vite.middlewares, options);
  return {
    url: server.url,
    async close() {
      await server.close();
      await vite.close();
    },
  };
}

/** Leaves listening and headers to `listen`, and takes the live-reload socket out of Vite's client. */
const quietDevServer = {
  name: "quiet-dev-server",
  config(config) {
    config.server = {
      middlewareMode: true,
      hmr: false,
      ws: false,
      watch: null,
      forwardConsole: false,
      fs: { allow: [PROJECT] },
    };
  },
  transform(code, id) {
    if (!id.endsWith("vite/dist/client/client.mjs")) return null;
    return code.replace(/^transport\.connect\(.*$/m, "");
  },
};
