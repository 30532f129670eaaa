/**
 * Where a draft comes from and goes to: files, generators and the exercises.
 * @import { SceneDocument } from "../../../wasm/description.js"
 * @import { Origin } from "../../editor/scene-library.js"
 * @import { Context } from "./context.js"
 * @import { Session } from "./session.js"
 */
import { html } from "lit-html";
import { BUILT_IN_TYPES } from "../../scene/agent-types.js";
import { CIRCUIT_VEHICLES } from "../../scene/circuit/vehicles.js";
import { fileStem, formatScene, sceneText } from "../../scene/document.js";
import { GENERATORS, generateScene } from "../../scene/generators/index.js";
import { openSceneFile, SCENE_EXTENSIONS } from "../../scene/scene-file.js";
import { announceOpened, download, pickFiles } from "../files.js";
import { button, buttonRow, numberField, section, selectField } from "../forms.js";
import { labelOf } from "./field-inputs.js";
import { renderMyScenes } from "./my-scenes.js";

const LARGEST_SEED = 0xffffffff;

/** @type {Record<string, SceneDocument>} */
const EXERCISE_FILES = import.meta.glob("../../../scenarios/exercises/*.json", {
  eager: true,
  import: "default",
});
const EXERCISES = {
  foraging: "Foraging",
  cargo: "Cargo delivery",
  kart: "Kart course",
  cartpole: "Cart-pole",
};

/** @type {SceneDocument} */
export const EMPTY_ARENA = {
  version: 1,
  name: "My scene",
  size: [48, 32],
  environment: { flight: false },
  bodies: [{ agent_type: "rocket", position: [8, 16] }],
  agent_types: { rocket: BUILT_IN_TYPES.rocket },
};

/**
 * Opens another scene in one step, which undo takes back.
 * @param {Pick<Context, "editor">} context
 * @param {string} label
 * @param {SceneDocument} document
 * @param {Origin} [origin] by default it joins the library only once it is edited
 */
export function replaceDraft({ editor }, label, document, origin = { text: sceneText(document) }) {
  editor.chooseTool("select");
  editor.draft.edit(label, () => ({ document, selection: [] }), { origin });
}

/**
 * @param {Context} context
 * @param {File} file
 * @param {File[]} includes
 */
export async function importFile(context, file, includes) {
  const { app, layout } = context;
  const { trackScale: scale, trackVehicle: vehicle } = layout.get();
  const { document, notes } = await openSceneFile(app.module, file, { scale, vehicle, includes });
  replaceDraft(context, `Import ${file.name}`, document, {});
  if (notes.length > 0) announceOpened(app, file, notes);
}

/**
 * @param {Context} context
 * @param {Session} session
 */
export function renderFileTab(context, session) {
  return [
    renderFiles(context),
    renderMyScenes(context, session),
    renderGenerator(context),
    renderExercises(context),
  ];
}

/** @param {Context} context */
function renderFiles(context) {
  const { app, editor, layout } = context;
  const open = async () => {
    const files = await pickFiles(SCENE_EXTENSIONS);
    if (files.length > 0) await app.openFile(...files);
  };
  const save = () => {
    const { document } = editor.draft;
    download(`${fileStem(document)}.json`, formatScene(document), "application/json");
  };
  return section("File", [
    buttonRow(
      [
        button({
          label: "Empty arena",
          icon: "plus",
          onClick: () => replaceDraft(context, "Empty arena", EMPTY_ARENA),
        }),
        button({ label: "Import", icon: "upload", onClick: () => app.attempt(open) }),
        button({ label: "Export", icon: "download", onClick: save }),
      ],
      "Import takes scene JSON, a MuJoCo model, or a CSV centre line. You can also drop one on the page.",
    ),
    numberField({
      id: "edit-track-scale",
      label: "Track scale",
      help: "Multiplies every length of the next CSV that you import.",
      value: layout.get().trackScale,
      min: 1e-4,
      max: 1e4,
      onChange: (trackScale) => layout.set({ trackScale }),
    }),
    selectField({
      id: "edit-track-vehicle",
      label: "Track vehicle",
      help: "What drives the next CSV that you import. A car's tyres can slide, so it must brake.",
      value: layout.get().trackVehicle,
      options: CIRCUIT_VEHICLES.map((value) => ({ value, label: labelOf(value) })),
      onChange: (trackVehicle) => layout.set({ trackVehicle }),
    }),
  ]);
}

/** @param {Context} context */
function renderGenerator(context) {
  const { layout } = context;
  /** @param {number} step from the seed in the field */
  const generate = (step) => {
    const { generator, seed } = layout.get();
    const next = (seed + step) % (LARGEST_SEED + 1);
    layout.set({ seed: next });
    replaceDraft(context, `Generate ${generator}`, generateScene(generator, next));
  };
  return section("World from a seed", [
    selectField({
      id: "edit-generator",
      label: "Kind",
      help: "A circuit is for a kart, and a cave for a rocket under gravity.",
      value: layout.get().generator,
      options: [...GENERATORS.keys()].map((value) => ({ value, label: labelOf(value) })),
      onChange: (generator) => layout.set({ generator }),
    }),
    numberField({
      id: "edit-seed",
      label: "Seed",
      help: "A seed gives the same world here and from fgc generate.",
      value: layout.get().seed,
      min: 0,
      max: LARGEST_SEED,
      integer: true,
      onChange: (seed) => layout.set({ seed }),
    }),
    buttonRow([
      button({ label: "Generate", icon: "dice", onClick: () => generate(0) }),
      button({ label: "Next seed", onClick: () => generate(1) }),
    ]),
  ]);
}

/** @param {Context} context */
function renderExercises(context) {
  const rows = Object.entries(EXERCISES).map(([id, title]) => {
    const buttons = ["starter", "finished"].map((stage) => {
      const document = EXERCISE_FILES[`../../../scenarios/exercises/${id}-${stage}.json`];
      return button({
        label: labelOf(stage),
        onClick: () => replaceDraft(context, `Open ${title.toLowerCase()} ${stage}`, document),
      });
    });
    return html`<div class="exercise" role="group" aria-label=${title}><span>${title}</span>${buttons}</div>`;
  });
  return section("Exercises", [
    rows,
    html`<p class="help">Each takes a few minutes. <a href="./manual/exercises.html" target="_blank">The manual has the steps.</a></p>`,
  ]);
}
