import assert from "node:assert/strict";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { get } from "node:http";
import { text } from "node:stream/consumers";
import { test } from "node:test";
import { serveLab } from "../../../tools/cli/lab/server.js";
import { workspace } from "./workspace.js";

async function openLab(t) {
  const { path } = workspace(t, {
    "my plugin.js": `import { loadModule } from "fgc-lab";\nimport './helper.js';`,
    "helper.js": "export const helped = true;",
    "private.js": "export const secret = 1;",
  });
  mkdirSync(path("site"));
  writeFileSync(path("site/index.html"), "the page");
  const plugins = [path("my plugin.js")];
  const { server } = await serveLab({ site: path("site"), port: 0, plugins });
  t.after(() => server.close().closeAllConnections());
  const { address, port } = server.address();
  assert.equal(address, "127.0.0.1");
  return async (route, headers = {}) => {
    const [response] = await once(get({ host: address, port, path: route, headers }), "response");
    return { status: response.statusCode, headers: response.headers, body: await text(response) };
  };
}

test("the page is served with isolation headers, and nothing outside it is", async (t) => {
  const request = await openLab(t);
  const { body, headers } = await request("/", { range: "bytes=5-2" });
  assert.equal(body, "the page");
  assert.equal(headers["cross-origin-opener-policy"], "same-origin");
  assert.equal(headers["cross-origin-embedder-policy"], "require-corp");
  for (const route of ["/../private.js", "/%2e%2e/private.js", "/plugins/0/private.js", "/%"]) {
    assert.equal((await request(route)).status, 404, route);
  }
});

test("a plugin is served with its imports pointed at the lab", async (t) => {
  const request = await openLab(t);
  const [route] = JSON.parse((await request("/plugins.json")).body);
  const { body } = await request(`/${route}`);
  const [shim, helper] = [...body.matchAll(/"(\/plugins\/.*?)"/g)].map((match) => match[1]);
  assert.match((await request(shim)).body, /registerController.*globalThis.fgcLab/);
  assert.match((await request(helper)).body, /helped/);
  assert.equal((await request(`/${route}`, { host: "elsewhere.invalid" })).status, 403);
});
