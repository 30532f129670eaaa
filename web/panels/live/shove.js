/** Pushing a body by hand, to see the planner recover. */
import { nothing } from "lit-html";
import { isScenery } from "../../../visuals/body-shapes.js";
import { sceneUnit } from "../../../visuals/shot.js";
import { button, buttonRow, section, selectField } from "../forms.js";
import { bodyName } from "../selectors.js";

/** @import { ResolvedScene } from "../../../wasm/description.js" */
/** @import { App } from "../panel.js" */

/** A drag gives the speed that would cover it in this long. */
const DRAG_SECONDS = 0.6;
/** In m/s. Enough to upset any plan, and no more. */
const FASTEST = 30;
const BUTTON_SPEED = 8;
const DIRECTIONS = { Left: [-1, 0], Up: [0, 1], Down: [0, -1], Right: [1, 0] };

/**
 * A speed for a scene's size. Under gravity, like motions have speeds as the root of their lengths.
 * @param {ResolvedScene} scene
 * @param {number} speed At full scale.
 */
function toScale(scene, speed) {
  return Number((speed * Math.sqrt(sceneUnit(scene))).toPrecision(2));
}

/**
 * The mass of a body and of all that is welded to it.
 * @param {ResolvedScene} scene
 * @param {number} body
 */
function weldedMass({ bodies, joints }, body) {
  const welds = joints.filter(({ kind, parent_index }) => kind === "weld" && parent_index >= 0);
  const group = new Set([body]);
  for (const member of group) {
    for (const { body_index, parent_index } of welds) {
      if (body_index === member) group.add(parent_index);
      if (parent_index === member) group.add(body_index);
    }
  }
  return [...group].reduce((sum, member) => sum + bodies[member].mass, 0);
}

/**
 * @param {App} app
 * @param {number} body
 * @param {number[]} velocity What to add to its own, in m/s, whatever its mass. A link then
 *   shares that with those that it is joined to.
 */
function shove(app, body, [x, y]) {
  const { run, cursor } = app.store.get();
  if (cursor !== null) {
    app.notify({ text: "A recorded frame cannot be shoved. Go back to live, or continue here." });
  } else if (run && isScenery(run.description.scene.bodies[body])) {
    app.notify({ text: "Only the scene moves that body, so it cannot be shoved." });
  } else if (run) {
    const mass = weldedMass(run.description.scene, body);
    app.command({ type: "shove", body, x: x * mass, y: y * mass });
  }
}

/**
 * @param {App} app
 * @param {number} body
 * @param {number[]} drag In metres.
 */
export function shoveAlong(app, body, drag) {
  const { run } = app.store.get();
  if (!run) {
    return;
  }
  const fastest = toScale(run.description.scene, FASTEST);
  const perMetre = Math.min(1 / DRAG_SECONDS, fastest / Math.hypot(...drag));
  shove(app, body, [drag[0] * perMetre, drag[1] * perMetre]);
}

/**
 * @param {App} app
 * @param {ResolvedScene} scene
 * @param {number | null} focused
 */
export function renderShoves(app, scene, focused) {
  const movable = [...scene.bodies.keys()].filter((each) => !isScenery(scene.bodies[each]));
  const body = movable.find((each) => each === focused) ?? movable.at(0);
  if (body === undefined) {
    return nothing;
  }
  const speed = toScale(scene, BUTTON_SPEED);
  const buttons = Object.entries(DIRECTIONS).map(([label, [x, y]]) =>
    button({
      id: `shove-${label.toLowerCase()}`,
      label,
      onClick: () => shove(app, body, [x * speed, y * speed]),
    }),
  );
  const chooser = () =>
    selectField({
      id: "shoved-link",
      label: "Link",
      help: "The one that these buttons push. Or click it in the view.",
      value: String(body),
      options: movable.map((each) => ({ value: String(each), label: bodyName(scene, each) })),
      onChange: (value) => app.store.set({ selectedBody: Number(value) }),
    });
  const help = `Adds ${speed} m/s. Or drag any body in the view, and watch the planner recover.`;
  return section("Shove", [
    scene.joints.length > 0 ? chooser() : nothing,
    buttonRow(buttons, help),
  ]);
}
