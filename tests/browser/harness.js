// @ts-nocheck: tests carry no types, and this file meets the checker only because tools import it.
// Opens the lab in the system's Chromium:
//
//   const lab = useLab();
//   test("...", async (t) => {
//     const page = await lab.open(t);
//   });
//
// The built site is served: dist/, or the folder FGC_SITE. With FGC_DEV=1 the sources are. A test
// fails if its page throws, logs an error, or asks another origin for anything.
import assert from "node:assert/strict";
import { after } from "node:test";
import { chromium } from "playwright-core";
import { findBrowser } from "../../tools/setup/find-browser.js";
import { serveFiles, serveSources } from "./servers.js";

export { serveFiles, serveSources };

/** Generous, because WebGL is rendered in software and tests share their cores. */
const TIMEOUT_MS = 120_000;

export function launchChromium(extraFlags = []) {
  return chromium.launch({
    executablePath: findBrowser("chromium"),
    args: [
      "--use-angle=swiftshader",
      "--enable-unsafe-swiftshader",
      "--disable-quic",
      ...extraFlags,
    ],
  });
}

/**
 * Serves the lab. Options: `isolated` (true), `base` ("/"), `intercept`, and `root`, a folder of
 * the project whose sources are served instead of the lab.
 */
export function serveLab(options = {}) {
  if (options.root) return serveSources(options);
  return process.env.FGC_DEV ? serveSources({ ...options, base: "/" }) : serveFiles(options);
}

/**
 * Opens `url` with empty storage. `prepare(page)` runs before the page loads, and other options go
 * to Playwright's `newContext`. `page.errors` and `page.outsideRequests` fill as the page runs.
 */
export async function openPage(browser, url, { prepare, ...contextOptions } = {}) {
  const context = await browser.newContext({
    viewport: { width: 1280, height: 800 },
    ...contextOptions,
  });
  context.setDefaultTimeout(TIMEOUT_MS);
  const page = Object.assign(await context.newPage(), { errors: [], outsideRequests: [] });
  context.on("weberror", (event) => page.errors.push(event.error().stack ?? String(event.error())));
  context.on("console", (message) => {
    if (message.type() === "error") page.errors.push(`${message.text()} ${message.location().url}`);
  });
  context.on("request", (request) => {
    const target = new URL(request.url());
    const isOutside = target.protocol.startsWith("http") && target.origin !== new URL(url).origin;
    if (isOutside) page.outsideRequests.push(target.href);
  });
  await prepare?.(page);
  await page.goto(url);
  return page;
}

/** One server and one browser for a test file. Takes `serveLab`'s options, and Chromium `flags`. */
export function useLab({ flags, ...serverOptions } = {}) {
  let started;
  after(async () => {
    for (const resource of (await started) ?? []) await resource.close();
  });

  async function start() {
    const server = await serveLab(serverOptions);
    try {
      return [await launchChromium(flags), server];
    } catch (error) {
      await server.close();
      throw error;
    }
  }

  return {
    /** Opens `path` until test `t` ends. `allowErrors` matches the errors that it provokes. */
    async open(t, { path = "", allowErrors, ...options } = {}) {
      started ??= start();
      const [browser, server] = await started;
      const page = await openPage(browser, new URL(path, server.url).href, options);
      t.after(async () => {
        const errors = page.errors.filter((error) => !allowErrors?.test(error));
        await page.context().close();
        assert.deepEqual(errors, []);
        assert.deepEqual(page.outsideRequests, []);
      });
      return page;
    },
  };
}
