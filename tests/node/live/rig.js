// The whole live run in one thread: page client, session and planner, on a clock that tests move.

import { readFileSync } from "node:fs";
import { setImmediate as settle } from "node:timers/promises";
import { resolveController } from "../../../controllers/defaults.js";
import { loadModule } from "../../../wasm/load.js";
import { answer } from "../../../web/live/calls.js";
import { RunClient } from "../../../web/live/client.js";
import { PlannerHost } from "../../../web/live/planner-host.js";
import { createRemotePlanner } from "../../../web/live/remote-planner.js";
import { Session } from "../../../web/live/session.js";
import { inProject } from "../../paths.js";
import { neededSettings } from "../controllers/made-up-policy.js";

export const module = await loadModule();
export const FRAME_MS = 1000 / 60;
export const SMALL = { walkers: 8, horizon: 4, frames: 6 };

export const preset = (id) =>
  JSON.parse(readFileSync(inProject("scenarios", `${id}.json`), "utf8"));

export function setupOf(document, { seed = 5, algorithm = "icem", ...settings } = {}) {
  const given = {
    algorithm,
    ...SMALL,
    ...neededSettings(module, document, algorithm),
    ...settings,
  };
  const choice = resolveController(module.describe(document), given);
  return { scene: JSON.stringify(document), ...choice, seed, threads: 1 };
}

class TestClock {
  time = 0;
  #timers = new Set();

  now = () => this.time;

  after = (delay, wake) => {
    const timer = { at: this.time + delay, wake };
    this.#timers.add(timer);
    return () => this.#timers.delete(timer);
  };

  /** Moves on by `duration`, or until `done()`, waking timers in order. */
  async pass(duration, done = () => false) {
    const end = this.time + duration;
    for (await settle(); !done(); await settle()) {
      const [next] = [...this.#timers].sort((a, b) => a.at - b.at);
      if (!next || next.at > end) {
        this.time = end;
        return;
      }
      this.#timers.delete(next);
      this.time = Math.max(this.time, next.at);
      next.wake();
    }
  }
}

/** Stands in for the planner's worker. It claims its threads, though the module has but one. */
function plannerWorker(rig) {
  const { clock } = rig;
  let time = 0;
  let host;
  function open({ threads }) {
    host = new PlannerHost({
      module,
      backend: { kind: threads > 1 ? "threaded" : "serial", threads, reason: "" },
      now: () => (time += rig.advanceMs),
      breathe: () => new Promise((resolve) => clock.after(1, resolve)),
      onProgress: () => {},
    });
  }
  async function search(job, limits) {
    rig.searches.push({ job, limits });
    const result = await host.search(job, limits);
    await new Promise((resolve) => clock.after(rig.latency, resolve));
    return result;
  }
  async function handle({ id, method, values }) {
    const work = () => (method === "search" ? search(...values) : host[method](...values));
    worker.onmessage({ data: await answer(id, work) });
  }
  const worker = {
    postMessage: (message) => (host ? handle(structuredClone(message)) : open(message)),
    terminate: () => host.dispose(),
  };
  return worker;
}

/** `rig.latency` delays every search's answer; `rig.advanceMs` is what one look at the time costs. */
export async function openRig(t, setup, { extensions = [] } = {}) {
  const clock = new TestClock();
  const rig = { clock, latency: 0, advanceMs: 0, events: [], frames: [], searches: [] };
  const planner = createRemotePlanner({
    plugins: [],
    spawn: () => (rig.worker = plannerWorker(rig)),
    onProgress: () => {},
    onCrash: (error) => session.plannerLost(error),
  });
  const observer = (port) => {
    rig.port = port;
    return {
      onStart: () => rig.frames.splice(0),
      onFrame: (frame) => rig.frames.push({ ...frame, hash: port.engine().hash(0) }),
    };
  };
  const session = new Session({
    module,
    clock,
    planner,
    post: (message) => rig.client.receive(structuredClone(message)),
    extensions: [observer, ...extensions],
  });
  rig.session = session;
  rig.client = new RunClient((message) => queueMicrotask(() => session.receive(message)));
  for (const type of ["started", "status", "pose", "search", "no-search", "notice"]) {
    rig.client.on(type, (event) => rig.events.push(event));
  }
  rig.all = (type) => rig.events.filter((event) => event.type === type);
  rig.status = () => rig.events.findLast(({ status }) => status).status;

  /** Moves the clock until the promise settles. */
  rig.finish = async (promise) => {
    let settled = false;
    const mark = () => {
      settled = true;
    };
    promise.then(mark, mark);
    await clock.pass(60_000, () => settled);
    return promise;
  };
  rig.send = (type, rest) => rig.finish(rig.client.send({ type, ...rest }));
  rig.runTo = async (frame) => {
    await rig.send("run");
    await clock.pass(600_000, () => rig.frames.length >= frame);
    await rig.send("pause");
  };
  rig.step = async () => {
    await rig.send("step");
    await clock.pass(60_000, () => !rig.status().stepping);
  };
  t.after(() => rig.worker.terminate());
  await rig.finish(rig.client.replaceRun({ type: "load", setup }));
  return rig;
}
