// What a stranger does with the package, once it is installed in an empty folder.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { inProject, scratchFolder } from "../paths.js";

const PLUGIN = `
import { registerController } from "fgc-lab";

registerController("flat-out", {
  label: "Flat out",
  create: ({ engine }) => ({
    begin() {},
    advance: () => true,
    result: () => ({ action: engine.channels.map(({ name }) => Number(name === "throttle")) }),
  }),
});`;

const PROGRAM = `
import { readFileSync } from "node:fs";
import { createEngine } from "fgc-lab";

const read = (name) => readFileSync(new URL(import.meta.resolve(name)), "utf8");
const engine = await createEngine(read("fgc-lab/scenarios/racing.json"), { worlds: 2, threads: 2 });
engine.step(Float32Array.of(1, 0, 0, 1, 0, 0), 30);
const schema = JSON.parse(read("fgc-lab/scene.schema.json"));
console.log(engine.module.backend, engine.hash(1), "bodies" in schema.properties);
engine.dispose();`;

const TYPED_PROGRAM = `
import { createEngine } from "fgc-lab";

const engine = await createEngine("{}", { worlds: 2 });
export const reward: number = engine.step(new Float32Array(6), 1).rewards[0];
// @ts-expect-error A hash is a string.
export const hash: number = engine.hash(0);`;

/** Runs npm as a user would, without the settings of a make or an npm that started the tests. */
export function npm(folder, ...args) {
  const inherited = /^(MAKE|MFLAGS$|BUILD$|npm_(package|lifecycle|config_local_prefix))/;
  const env = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !inherited.test(name)),
  );
  return execFileSync("npm", [...args, "--loglevel=error"], { cwd: folder, env, encoding: "utf8" });
}

/** Installs `source` in a new folder, whose programs then find nothing on the PATH but Node. */
function install(t, source, flags) {
  const folder = join(scratchFolder(t), "my project");
  const bin = join(folder, "bin");
  mkdirSync(bin, { recursive: true });
  symlinkSync(process.execPath, join(bin, "node"));
  writeFileSync(join(folder, "package.json"), '{ "type": "module", "private": true }');
  npm(folder, "install", source, "--prefer-offline", "--no-audit", "--no-fund", ...flags);
  return { cwd: folder, env: { PATH: bin }, encoding: "utf8" };
}

async function checkLab(t, options) {
  const server = spawn("node_modules/.bin/fgc", ["lab", "--port", "0"], options);
  t.after(() => server.kill());
  const line = once(createInterface(server.stdout), "line");
  const [announcement] = await Promise.race([line, once(server, "exit")]);
  const [url] = String(announcement).match(/http:\S+/);
  const response = await fetch(url);
  assert.equal(response.headers.get("cross-origin-embedder-policy"), "require-corp");
  const [, script] = (await response.text()).match(/<script type="module"[^>]* src="([^"]+)"/);
  for (const path of [script, "manual/", "manual/python.html"]) {
    assert.equal((await fetch(new URL(path, url))).status, 200, path);
  }
}

export async function checkInstalled(t, source, flags = []) {
  const options = install(t, source, flags);
  const run = (program, ...args) => execFileSync(program, args, options);
  const fgc = (...args) => run("node_modules/.bin/fgc", ...args);
  const write = (name, text) => writeFileSync(join(options.cwd, name), text);

  await t.test("every command loads", () => {
    const commands = [...fgc("--help").matchAll(/^ {2}([a-z-]+) {2}/gm)].map((match) => match[1]);
    assert.ok(commands.length >= 6);
    for (const command of commands) assert.match(fgc(command, "--help"), /Usage/);
  });

  await t.test("fgc run racing completes its goal", () => {
    assert.equal(JSON.parse(fgc("run", "racing", "--json")).success, true);
  });

  await t.test("a plugin's controller and an import give one hash", () => {
    write("flat-out.js", PLUGIN);
    write("program.js", PROGRAM);
    const plugin = ["--plugin", "flat-out.js", "--controller", "flat-out"];
    const { hash } = JSON.parse(fgc("run", "racing", ...plugin, "--frames", "30", "--json"));
    assert.equal(run("node", "program.js"), `threaded ${hash} true\n`);
  });

  await t.test("the declarations type a strict program", () => {
    write("typed.ts", TYPED_PROGRAM);
    const strict = ["--strict", "--noEmit", "--module", "nodenext", "--target", "es2023"];
    assert.equal(run(inProject("node_modules/.bin/tsc"), ...strict, "typed.ts"), "");
  });

  await t.test("fgc lab serves the page and the manual", (subtest) => checkLab(subtest, options));

  await t.test("the licences of what is bundled come with it", () => {
    const read = (file) => readFileSync(join(options.cwd, "node_modules/fgc-lab", file), "utf8");
    assert.match(read("dist/licenses.txt"), /three/);
    assert.match(read("wasm/dist/cjson-license.txt"), /cJSON/);
  });
}
