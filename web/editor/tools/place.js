/**
 * The tools that put one thing down with each click.
 * @import { Tool } from "./tool.js"
 */
import { connect, place, placeBody, STARTING_VALUES } from "../../scene/edits/place.js";
import { pointsOf } from "../../scene/entities.js";
import { angleOf, distance, subtract, tidy } from "../../scene/geometry.js";
import { pickDisc } from "../selection.js";

/** @type {Tool} */
export const bodyTool = {
  id: "vehicle",
  label: "Vehicle",
  key: "a",
  hint: "Click to place a vehicle, or drag to aim it as well.",
  radius: () => 0.8,

  press(editor, start) {
    const position = editor.snap(start.point);
    /** @param {{ angle?: number }} aim */
    const put = (aim) =>
      editor.draft.edit(
        "Place vehicle",
        (document) => placeBody(document, editor.agentType, { position, ...aim }),
        { at: position },
      );
    return {
      // In flight a vehicle that lies on its side can only fall.
      click: () =>
        put(editor.draft.description.scene.environment.flight ? { angle: tidy(Math.PI / 2) } : {}),
      drag: ({ point }) => editor.showGuide({ kind: "line", from: position, to: point }),
      drop: ({ point }) =>
        put({ angle: tidy(editor.snapAngle(angleOf(subtract(point, position)))) }),
    };
  },
};

/**
 * @param {keyof typeof STARTING_VALUES} kind
 * @param {Pick<Tool, "label" | "key" | "hint">} words
 * @returns {Tool}
 */
export function discTool(kind, words) {
  const { values } = STARTING_VALUES[kind];
  const radius = "radius" in values ? values.radius : undefined;
  return {
    id: kind,
    ...words,
    radius: () => radius ?? 1,

    press(editor, start) {
      const position = editor.snap(start.point);
      /** @param {{ radius?: number }} size */
      const put = (size) =>
        editor.draft.edit(
          `Place ${kind}`,
          (document) => place(document, kind, { position, ...size }),
          { at: position },
        );
      if (radius === undefined) return { click: () => put({}), drop: () => put({}) };
      return {
        click: () => put({}),
        drag: ({ point }) => editor.showGuide({ kind: "circle", from: position, to: point }),
        drop: ({ point }) => put({ radius: editor.snapRadius(distance(point, position)) }),
      };
    },
  };
}

/** @type {Tool} */
export const tetherTool = {
  id: "tether",
  label: "Tether",
  key: "t",
  hint: "Click two bodies, or drag between them. Click one body twice to give it a hook for rocks.",

  press(editor, start) {
    const { draft } = editor;
    /** @param {import("./tool.js").Pointer} pointer */
    const bodyAt = ({ point, reach }) => pickDisc(draft, ["bodies"], point, reach);
    /** @param {import("./tool.js").Pointer} pointer */
    const joinTo = (pointer) => {
      const [[, from] = []] = draft.selection;
      const to = bodyAt(pointer);
      editor.setSketch([]);
      if (from === undefined || !to) return;
      draft.edit("Connect tether", (document) => connect(document, Number(from), Number(to[1])), {
        at: pointer.point,
      });
    };
    const holding = editor.sketch.length > 0 && draft.selection[0]?.[0] === "bodies";
    if (holding) return { click: () => joinTo(start), drop: joinTo };
    const first = bodyAt(start);
    if (!first) return {};
    draft.select([first]);
    editor.setSketch(pointsOf(draft.document, first));
    return { drop: joinTo };
  },
};
