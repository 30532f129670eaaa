// @ts-nocheck: tests carry no types, and this file meets the checker only because tools import it.
// Ways to drive the lab's page, for its tests, its benchmark and its screenshots.
import { createRequire } from "node:module";
import catalog from "../../scenarios/catalog.json" with { type: "json" };

/**
 * Waits until `test(state, argument)` holds in the page. It is sent as text, so it closes over nothing.
 * Parts of the state are null until the worker reports them, and a test that reads one is tried again.
 */
export function until(page, test, argument) {
  const call = `(${test})(fgcApp.store.get(), ${JSON.stringify(argument)})`;
  const holds = `(() => {
    try {
      return Boolean(window.fgcApp && ${call});
    } catch (error) {
      if (!/properties of null/.test(error.message)) throw error;
    }
  })()`;
  return page.waitForFunction(holds, null, { polling: 25 });
}

export function read(page, pick) {
  return page.evaluate(`(${pick})(fgcApp.store.get())`);
}

export function send(page, request) {
  return page.evaluate((message) => window.fgcApp.send(message), request);
}

export async function ready(page) {
  await until(page, ({ world, status }) => world && status?.backend);
  return page;
}

/** Does something that starts another run, and waits for that run. */
export async function restarting(page, act) {
  await page.evaluate(() => {
    window.oldRun = window.fgcApp.store.get().run;
  });
  await act();
  await until(page, ({ run, world }) => run !== window.oldRun && world);
}

/** Opens a side tab, through More if the scene has little use for it. */
export async function showTab(page, id) {
  const isShown = await page.isVisible(`#tab-${id}`);
  if (!isShown) await page.click("#more-tabs");
  await page.click(isShown ? `#tab-${id}` : `#open-${id}`);
}

/** Types into a field and commits it. */
export async function enter(page, selector, value) {
  await page.fill(selector, String(value));
  await page.press(selector, "Enter");
}

export async function step(page) {
  const before = await read(page, ({ frame }) => frame);
  await page.click("#step");
  await until(page, ({ frame, status }, from) => frame > from && !status.stepping, before);
}

/** Runs flat out until `test` holds, then finishes the decision. Resolves to { frame, hash }. */
export async function runUntil(page, test, argument) {
  await send(page, { type: "set-clock", clock: "reproducible", speed: Infinity });
  await page.click("#run");
  await until(page, test, argument);
  await send(page, { type: "pause" });
  await send(page, { type: "set-clock", clock: "reproducible", speed: 1 });
  return send(page, { type: "hash" });
}

export const runTo = (page, frames) => runUntil(page, ({ frame }, least) => frame >= least, frames);

/** Where a body is on the screen. */
export function screenPoint(page, body) {
  return page.evaluate(async (index) => {
    const view = window.fgcApp.view();
    await view.whenIdle();
    const [x, y] = view.worldToScreen(window.fgcApp.store.get().world.bodies[index]);
    const { left, top } = view.canvas.getBoundingClientRect();
    return [left + x, top + y];
  }, body);
}

export async function dropFile(page, name, text) {
  await page.evaluate(
    (file) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([file.text], file.name));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    },
    { name, text },
  );
}

/** What axe finds that is serious or worse, as lines to read. */
export async function accessibilityFaults(page) {
  if (!(await page.evaluate(() => "axe" in window))) {
    await page.addScriptTag({
      path: createRequire(import.meta.url).resolve("axe-core/axe.min.js"),
    });
  }
  const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ["violations"] }));
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`));
}

/** A `prepare` option: the page is refused WebGL until it sets `window.allowWebGL`. */
export function withoutWebGL(page) {
  return page.addInitScript(() => {
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
      const refused = kind.startsWith("webgl") && !window.allowWebGL;
      return refused ? null : getContext.call(this, kind, ...rest);
    };
  });
}

/** What the page holds, once its garbage has been collected. */
export async function resources(page) {
  const devtools = await page.context().newCDPSession(page);
  const held = await page.evaluate(async () => {
    const { view, module } = window.fgcApp;
    await view()?.whenIdle();
    const { geometries, textures, programs } = view()?.statistics() ?? {};
    const elements = document.querySelectorAll("*").length;
    return { geometries, textures, programs, elements, engineBytes: module.memoryBytes };
  });
  await devtools.send("HeapProfiler.collectGarbage");
  const { usedSize, backingStorageSize = 0 } = await devtools.send("Runtime.getHeapUsage");
  await devtools.detach();
  return { ...held, workers: page.workers().length, heapBytes: usedSize + backingStorageSize };
}

/** Goes round the six tasks, drawing each, and ends on the last when `count` is a multiple of six. */
export async function switchScenes(page, count) {
  await page.evaluate(
    async ([switches, presets]) => {
      for (let index = 0; index < switches; index++) {
        const started = new Promise((resolve) => {
          const stop = window.fgcApp.on("pose", () => resolve(stop()));
        });
        document.querySelector(`#preset-${presets[index % presets.length].id}`).click();
        await started;
        // A starved view skips display frames, and a scene that is never drawn compiles no shaders.
        const drawn = () => window.fgcApp.view().statistics().frames;
        const before = drawn();
        while (drawn() === before) await new Promise(requestAnimationFrame);
      }
    },
    [count, catalog.presets],
  );
  return resources(page);
}

/** Steps, as fast as it can, to the end of exactly this decision. */
export async function stepTo(page, decision) {
  await send(page, { type: "set-clock", clock: "reproducible", speed: Infinity });
  await page.evaluate(async (last) => {
    const { store, send: ask } = window.fgcApp;
    while (store.get().status.decisions < last) {
      await ask({ type: "step" });
      while (store.get().status.stepping) await new Promise((resolve) => setTimeout(resolve, 2));
    }
  }, decision);
  await send(page, { type: "set-clock", clock: "reproducible", speed: 1 });
}
