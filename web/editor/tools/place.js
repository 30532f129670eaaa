/**
 * The tools that put one thing down with each click.
 * @import { Editor } from "../editor.js"
 * @import { Pointer, Tool } from "./tool.js"
 */
import { place, placeBody, STARTING_VALUES, tie } from "../../scene/edits/place.js";
import { pointsOf, shapesOf } from "../../scene/entities.js";
import { angleOf, distance, subtract, tidy } from "../../scene/geometry.js";
import { bodiesAt } from "../selection.js";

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

/**
 * Where a tether would be tied: at the pointer on a body with shapes or on the world, which is
 * body -1, and at the centre of any other body.
 * @param {Editor} editor
 * @param {Pointer} pointer
 */
function tieAt(editor, pointer) {
  const { draft } = editor;
  const [path] = bodiesAt(draft, pointer.point, pointer.reach);
  const body = path ? Number(path[1]) : -1;
  const isPlain = path && shapesOf(draft.document, body).length === 0;
  return {
    body,
    point: isPlain ? pointsOf(draft.document, path)[0] : editor.snapToBodies(pointer),
  };
}

/** @type {Tool} */
export const tetherTool = {
  id: "tether",
  label: "Tether",
  key: "t",
  hint: "Click a body, then another or a place in the world. Click one body twice for a hook for rocks.",

  press(editor, start) {
    const { draft } = editor;
    /** @param {Pointer} pointer */
    const joinTo = (pointer) => {
      const [[, body] = []] = draft.selection;
      const [point] = editor.sketch;
      const to = tieAt(editor, pointer);
      editor.setSketch([]);
      if (body === undefined || !point) return;
      draft.edit("Connect tether", (document) => tie(document, { body: Number(body), point }, to), {
        at: pointer.point,
      });
    };
    const holding = editor.sketch.length > 0 && draft.selection[0]?.[0] === "bodies";
    if (holding) return { click: () => joinTo(start), drop: joinTo };
    const first = tieAt(editor, start);
    if (first.body < 0) return {};
    draft.select([["bodies", first.body]]);
    editor.setSketch([first.point]);
    return { drop: joinTo };
  },
};
