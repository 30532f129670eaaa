// A live run with recording and replay joined to it.
import { createReplayExtension } from "../../../web/live/replay/extension.js";
import { openRun } from "../../../web/recording/run-file.js";
import { openRig, setupOf } from "../live/rig.js";
import { module, YARD } from "./support.js";

export async function openLive(t, options, library) {
  const extensions = [(port) => createReplayExtension(port, library)];
  const rig = await openRig(t, setupOf(YARD, options), { extensions });
  rig.client.on("timeline", ({ timeline }) => Object.assign(rig, { timeline }));
  rig.pastSearches = [];
  rig.client.on("past-search", ({ report }) => rig.pastSearches.push(report));
  rig.pose = () => rig.all("pose").at(-1);
  rig.ask = (type, rest) => rig.client.send({ type, ...rest });
  rig.open = async (source) => {
    await rig.ask("read-run", { source });
    await rig.client.replaceRun({ type: "open-run" });
  };
  rig.exported = async () => {
    const blob = await rig.ask("export-run", { format: "fgcrec" });
    return openRun(module, new Uint8Array(await blob.arrayBuffer()));
  };
  return rig;
}

export const segments = ({ events }) =>
  events.filter(({ kind }) => kind === "segment").map(({ label }) => label);
