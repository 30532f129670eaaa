/**
 * The Problem tab: the scene's formulas, edited while its world runs.
 * @import { App, Panel } from "../panel.js"
 * @import { Entry } from "./entries.js"
 * @typedef {Omit<Entry, "name">} Problem Its `fields` are the parts.
 */
import { html, nothing } from "lit-html";
import { keysAt } from "../../scene/edits/names.js";
import { addEntry } from "../../scene/edits/problem.js";
import { setAt } from "../../scene/paths.js";
import { button, numberField } from "../forms.js";
import { bind, edit, PARTS } from "./entries.js";
import { ProblemSession } from "./session.js";
import "./problem.css";

const GOAL = ["problem", "goal"];

/**
 * Adds an entry, and puts the cursor in it.
 * @param {Problem} problem
 * @param {(typeof PARTS)[number]["part"]} part
 */
async function add(problem, part) {
  const { draft } = problem;
  const place = keysAt(draft.document, ["problem", part]).length;
  await edit(problem, (scene, description) => {
    const added =
      part === "goal" ? setAt(scene, GOAL, { when: "0" }) : addEntry(scene, description, part);
    draft.forget(
      part === "goal" ? GOAL : ["problem", part, keysAt(added, ["problem", part])[place]],
    );
    return added;
  });
  const id = part === "goal" ? "problem-goal-0-formula" : `problem-${part}-${place}-name`;
  const input = document.getElementById(id);
  input?.focus();
  if (input instanceof HTMLInputElement) input.select();
}

/**
 * @param {Problem} problem
 * @param {(typeof PARTS)[number]} section
 */
function renderPart(problem, { part, title, noun, render }) {
  const field = problem.fields.find(({ name }) => name === part);
  const fields = (field?.item ?? field)?.fields ?? [];
  const keys = keysAt(problem.draft.document, ["problem", part]);
  const isGoal = part === "goal";
  const paths = isGoal
    ? keys.slice(0, 1).map(() => GOAL)
    : keys.map((key) => ["problem", part, key]);
  const cards = paths.map((path, place) =>
    render({ ...problem, fields, path, name: String(path.at(-1)), id: `problem-${part}-${place}` }),
  );
  const adder = button({
    label: `Add ${noun}`,
    icon: "plus",
    kind: "quiet",
    onClick: () => add(problem, part),
  });
  return html`<section class="section problem-part" aria-labelledby="problem-${part}">
    <h2 id="problem-${part}">${title}</h2>
    ${isGoal && cards.length > 0 ? nothing : adder}
    <p class="help">${field?.help}</p>
    ${cards}
  </section>`;
}

/** @param {Problem} problem */
function renderIntroduction(problem) {
  const tutorial = html`<a href="./manual/tutorial.html" target="_blank">Tutorial</a>`;
  if (!problem.draft.description.problem) {
    return html`<section class="section">
      <h2>Pose your own problem</h2>
      <p>
        Say what you want in formulas, such as the cost <code>bodies[0].speed^2</code>, and the
        planner looks for a way to get it. Begin with a term.
      </p>
      <p class="help">${tutorial}: a soft landing in ten minutes.</p>
    </section>`;
  }
  const bound = bind(problem, "look_ahead");
  const lookAhead = numberField({
    ...bound,
    optional: { placeholder: "default", onClear: () => bound.onChange(undefined) },
    label: "Look ahead",
    help: problem.fields.find(({ name }) => name === "look_ahead")?.help,
  });
  return html`<section class="section">
    <p class="help">Edits go into the running world. <kbd>Ctrl</kbd> <kbd>Space</kbd> lists the names. ${tutorial}</p>
    ${lookAhead}
  </section>`;
}

/**
 * @param {App} app
 * @returns {Panel}
 */
export function createPanel(app) {
  const session = new ProblemSession(app);
  const { scene, formulas: language } = app.module.fieldTable();
  const fields = scene.find(({ name }) => name === "problem")?.fields ?? [];
  return {
    hide: () => queueMicrotask(() => session.settle()),

    render(state) {
      const { draft } = session;
      if (!draft) return nothing;
      const path = ["problem"];
      const problem = { app, state, session, draft, language, fields, path, id: "problem" };
      return html`<div class="problem">
        ${renderIntroduction(problem)} ${PARTS.map((section) => renderPart(problem, section))}
      </div>`;
    },
  };
}
