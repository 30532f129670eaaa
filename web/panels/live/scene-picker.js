/** The environment and track pickers. */
import { html, nothing } from "lit-html";
import { styleMap } from "lit-html/directives/style-map.js";
import { pickFiles } from "../files.js";
import { button, buttonRow, section } from "../forms.js";
import { CIRCUITS, GROUPS } from "../presets.js";
import { renderPreview } from "./preview.js";
import "./scene-picker.css";

/** @import { ResolvedScene, SceneDocument } from "../../../wasm/description.js" */
/** @import { App } from "../panel.js" */
/** @import { State } from "../store.js" */

const RACING = "racing";
const DIFFICULTIES = ["Easy", "Medium", "Hard"];
const DIRECTIONS = ["clockwise", "counterclockwise"];

/**
 * @param {App} app
 * @param {"preset" | "track"} kind
 * @param {{ id: string, label: string, document: SceneDocument, summary?: string,
 *   difficulty?: string }[]} entries
 * @param {string | null | undefined} chosen
 */
function renderCards(app, kind, entries, chosen) {
  return html`<div class="scene-cards">
    ${entries.map(
      ({ id, label, document, summary, difficulty }) => html`<button
        type="button"
        id="${kind}-${id}"
        title=${summary ?? document.description ?? label}
        aria-pressed=${id === chosen}
        @click=${() => app.loadScene(document, { presetId: id, run: app.store.get().status?.running })}
      >
        ${renderPreview(document)}<span>${label}</span>
        ${difficulty ? html`<small>${difficulty}</small>` : nothing}
      </button>`,
    )}
  </div>`;
}

/**
 * @param {App} app
 * @param {string | null | undefined} chosen
 */
function renderGroups(app, chosen) {
  return html`<div class="scene-groups">
    ${GROUPS.filter(({ presets }) => presets.length > 0).map(
      ({ id, label, presets }) => html`<div
        class="scene-group"
        role="group"
        aria-labelledby="group-${id}"
        style=${styleMap({ "--cards": presets.length })}
      >
        <h3 id="group-${id}">${label}</h3>
        ${renderCards(app, "preset", presets, chosen)}
      </div>`,
    )}
  </div>`;
}

/**
 * The circuit's first source, if that is a secure web address.
 * @param {ResolvedScene} scene
 */
function sourceOf({ circuit }) {
  const address = String(circuit?.sources?.[0]?.url);
  return URL.canParse(address) && new URL(address).protocol === "https:" ? address : null;
}

/**
 * @param {ResolvedScene} scene
 * @param {SceneDocument | null} unlisted The scene, when no card already shows its outline.
 */
function renderCircuit(scene, unlisted) {
  const { name, difficulty = "", direction = "" } = scene.circuit ?? {};
  const source = sourceOf(scene);
  const facts = [
    DIFFICULTIES.includes(difficulty) ? difficulty : "Unrated",
    DIRECTIONS.includes(direction) && direction,
    `${scene.gates.length} gates`,
  ];
  return html`<div class="circuit-facts">
    ${unlisted ? renderPreview(unlisted) : nothing}
    <p class="help" id="circuit-facts">
      <b>${name || scene.name || "Custom circuit"}</b> · ${facts.filter(Boolean).join(" · ")}
      ${source ? html`· <a href=${source} target="_blank" rel="noreferrer">Source</a>` : nothing}
    </p>
  </div>`;
}

/**
 * @param {App} app
 * @param {State} state
 * @param {string[]} extensions Of the files that hold a scene.
 */
export function renderScenePicker(app, { run, presetId, document }, extensions) {
  const scene = run?.description.scene;
  const track = CIRCUITS.find(({ id }) => id === (presetId ?? scene?.circuit?.id))?.id;
  const isCircuit = scene?.environment.kind === "circuit";
  const open = async () => {
    const files = await pickFiles(extensions);
    if (files.length > 0) await app.openFile(...files);
  };
  const environment = html`
    ${renderGroups(app, track ? RACING : presetId)}
    <p id="scene-description">${scene?.description || "Custom continuous-control experiment."}</p>
    ${buttonRow(
      [button({ id: "open-scene", label: "Open a scene…", icon: "upload", onClick: open })],
      "Scene JSON, a track's CSV or a MuJoCo model. Dropping it works too.",
    )}`;
  const tracks = () =>
    scene && [
      renderCards(app, "track", CIRCUITS, track),
      renderCircuit(scene, track && presetId ? null : document),
    ];
  return [section("Environment", environment), isCircuit ? section("Track", tracks()) : nothing];
}
