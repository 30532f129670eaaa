/** What several panels work out from the state. */
import { preferredController, resolveController } from "../../controllers/defaults.js";
import { hasController } from "../../controllers/registry.js";
import { vehicleIndices } from "../scene/setup-edits.js";

export { bodyName } from "../recording/events.js";

/** @import { Settings } from "../live/protocol.js" */
/** @import { State } from "./store.js" */

/**
 * The selected body if it is a vehicle, else the first vehicle; null in a scene with none.
 * @param {Pick<State, "run" | "selectedBody">} state
 */
export function focusedVehicle({ run, selectedBody }) {
  const vehicles = run ? vehicleIndices(run.description.scene) : [];
  return vehicles.find((body) => body === selectedBody) ?? vehicles.at(0) ?? null;
}

/**
 * The focused vehicle's channels and every motor's, each with its place in the joint action.
 * @param {Pick<State, "run" | "selectedBody">} state
 */
export function focusedChannels(state) {
  const body = focusedVehicle(state);
  return (state.run?.description.channels ?? [])
    .map((channel, index) => ({ ...channel, index }))
    .filter((channel) => channel.body === body || channel.joint !== undefined);
}

/**
 * Where the user has departed from the running scene's recommendation. That outlives an edit;
 * the rest is recommended anew.
 * @param {State} state
 * @returns {{ algorithm?: string, settings?: Settings }}
 */
export function ownController({ run, status }) {
  if (!run || !status || !hasController(status.algorithm)) return {};
  const { algorithm } = status;
  const usual = resolveController(run.description, { algorithm }).settings;
  const own = Object.entries(status.settings).filter(([key, value]) => value !== usual[key]);
  const recommended = preferredController(run.description);
  return own.length > 0 || algorithm !== recommended
    ? { algorithm, settings: Object.fromEntries(own) }
    : {};
}

/** @param {import("../live/protocol.js").Backend | null | undefined} backend */
export function backendText(backend) {
  if (!backend) {
    return "Planner starting";
  }
  return backend.kind === "threaded"
    ? `Threaded · ${backend.threads} threads`
    : "Serial · 1 thread";
}

/**
 * The sensors to draw, by index. Those of the default inputs matter only while a policy reads them.
 * @param {import("../../wasm/description.js").Description | undefined} description
 * @param {Record<string, unknown> | undefined} settings
 */
export function sensorsOnShow(description, settings) {
  const sensors = description?.sensors ?? [];
  return [...sensors.keys()].filter((index) => {
    const { declared, kind } = sensors[index];
    return declared || (settings?.policy && (kind === "rays" || kind === "targets"));
  });
}
