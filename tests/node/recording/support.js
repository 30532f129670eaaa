import { Engine, loadModule } from "../../../wasm/index.js";
import { Recorder } from "../../../web/recording/recorder.js";
import { exportRun } from "../../../web/recording/run-file.js";
import { collect } from "../../../web/recording/sources.js";

export const module = await loadModule();

const drone = (position) => ({ controlled: true, position, actuator: { kind: "holonomic" } });

/** Two drones and a loose body, with a gate and a pickup in the first drone's way. */
export const YARD = {
  name: "Yard",
  size: [24, 16],
  physics: { lethal_walls: false },
  bodies: [drone([4, 4]), drone([4, 12]), { position: [12, 8], mass: 2 }],
  gates: [
    { position: [9, 4], radius: 2 },
    { position: [4, 8], radius: 1 },
  ],
  pickups: [{ position: [7, 4], radius: 1 }],
};

export const step = (action, frames, decision) => ({
  kind: "step",
  action: Float32Array.from(action),
  frames,
  decision,
});

/** A recorder on a fresh engine that lasts as long as the test process. */
export function startRun(scene = YARD, seed = 5) {
  const text = JSON.stringify(scene);
  const engine = new Engine(module, text, { seed });
  const info = { seed, controller: "by-hand", settings: { frames: 10 } };
  const recorder = new Recorder(engine, { scene: text, info });
  return { engine, recorder, recording: recorder.recording };
}

/** Plays `frames` frames, a multiple of ten, of actions that keep changing. */
export function wander({ engine, recorder, recording }, frames) {
  for (let played = 0; played < frames; played += 10) {
    const decision = Math.floor(recording.length / 10);
    const action = Array.from({ length: engine.actionDim }, (_, channel) =>
      decision < 12 ? Number(channel === 0) : (((decision >> 2) * 7 + channel * 3) % 5) / 2 - 1,
    );
    recorder.apply(step(action, 10, decision));
  }
}

/** Frames 0 to 601, in three chunks, with every kind of command and a marker. */
export async function eventfulRun() {
  const run = startRun();
  const { recorder, recording } = run;
  wander(run, 200);
  recorder.apply({ kind: "shove", body: 2, x: 3.1, y: -0.7 });
  wander(run, 100);
  recorder.apply({ kind: "weights", weights: { distance_squared: 0.3 } });
  wander(run, 100);
  const { row } = await recording.frame(50);
  recorder.apply({ kind: "cut", row, label: "Back to frame 50" });
  wander(run, 200);
  recording.setMarker(123, "Look here");
  return run;
}

export async function bytesOf(pieces) {
  return new Uint8Array(await (await collect(pieces)).arrayBuffer());
}

export const fileOf = (recording) => bytesOf(exportRun(recording));

/** Every frame, as plain values. */
export async function framesOf(recording) {
  const frames = [];
  for (let index = 0; index < recording.length; index++) {
    const { row, action, terms, ...rest } = await recording.frame(index);
    frames.push({ ...rest, row: [...row], action: [...action], terms: [...terms] });
  }
  return frames;
}

/** A store in a Map. Set `failure` to make it refuse writes, and `delay` to hold up reads. */
export function mapStore() {
  const records = new Map();
  const store = {
    records,
    reads: 0,
    async get({ tag, key }) {
      store.reads++;
      await store.delay;
      return records.get(`${tag}${key}`).bytes;
    },
    async put(batch) {
      if (store.failure) throw store.failure;
      for (const record of batch) records.set(`${record.entry.tag}${record.entry.key}`, record);
    },
  };
  return store;
}
