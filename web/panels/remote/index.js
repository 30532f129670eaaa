/** The strip that says who has control, on a page that `fgc lab --remote` serves. */
import { html, nothing } from "lit-html";
import { PROGRAM_HAS_CONTROL } from "../../remote/control.js";
import { sceneText } from "../../scene/document.js";
import { dropLink } from "../files.js";
import { button } from "../forms.js";
import { PRESETS } from "../presets.js";
import { dismissWhere } from "../shell/messages.js";
import "./remote.css";

/** @import { RemoteState } from "../../live/protocol.js" */
/** @import { App, Panel } from "../panel.js" */

/** The token outlives a reload of its tab, and stays out of the address bar and of copied links. */
const TOKEN_KEY = "fgc-lab.remote";

/** @param {string} [token] To keep. Where storage is refused, it is only handed back. */
function keptToken(token) {
  try {
    if (token) sessionStorage.setItem(TOKEN_KEY, token);
    return sessionStorage.getItem(TOKEN_KEY);
  } catch {
    return token ?? null;
  }
}

/** @param {RemoteState} remote */
function wordsFor({ problem, hasProgram, isHeld }) {
  if (problem) return ["Not linked to programs", problem];
  if (isHeld) return ["You have control", "A program can look, but changes nothing."];
  if (hasProgram) return ["A program has control", "You can watch, and change the view."];
  return ["You have control", "No program is connected. One that connects takes control."];
}

/**
 * @param {App} app
 * @returns {Panel}
 */
export function createPanel(app) {
  const { store } = app;
  const slice = store.slice({ remote: /** @type {RemoteState | null} */ (null) });
  let token = keptToken();
  /** The worker has been told to link, with this token. */
  let isAsked = false;
  /** Control was taken only because the view has gone to the editor or to experiments. */
  let isBorrowed = false;

  /** @param {boolean} isHeld */
  const hold = (isHeld) => app.command({ type: "remote-hold", isHeld });

  function link() {
    isAsked = true;
    const url = `ws://${location.host}/remote/page?token=${encodeURIComponent(token ?? "")}`;
    app.command({ type: "remote-link", url });
  }

  /** Not before there is a run, so that the page's first scene cannot replace a program's. */
  function follow() {
    const { status, mode } = store.get();
    const { remote } = slice.get();
    if (!status && isAsked) {
      // The worker is gone, and its link with it. The next one is linked afresh.
      isAsked = false;
      slice.set({ remote: null });
      store.set({ isRemote: false });
      return;
    }
    if (token && status && !isAsked) link();
    const isAway = mode !== "lab";
    if (remote && isAway !== isBorrowed && (isBorrowed || !remote.isHeld)) {
      isBorrowed = isAway;
      hold(isAway);
    }
  }

  store.subscribe(follow);
  app.onLink("remote", (given) => {
    token = keptToken(given);
    isAsked = false;
    dropLink("remote");
    follow();
  });
  app.on("remote", ({ state: remote }) => {
    slice.set({ remote });
    store.set({ isRemote: remote.hasProgram && !remote.isHeld });
    dismissWhere(store, ({ text }) => text === PROGRAM_HAS_CONTROL);
    const { isRemote, cursor } = store.get();
    if (isRemote && cursor !== null) app.command({ type: "back-to-live" });
  });
  app.on("started", () => {
    const { isRemote, document: original } = store.get();
    if (!isRemote) return;
    const text = sceneText(original);
    const preset = PRESETS.find(({ document }) => sceneText(document) === text);
    store.set({ presetId: preset?.id ?? null, original });
  });
  app.guardRun(async () => {
    const { isRemote } = store.get();
    if (isRemote) app.notify({ text: PROGRAM_HAS_CONTROL });
    return !isRemote;
  });

  /** @param {RemoteState} remote */
  function renderButton({ problem, hasProgram, isHeld }) {
    if (problem) return button({ id: "remote-control", label: "Link again", onClick: link });
    if (!hasProgram && !isHeld) return nothing;
    return button({
      id: "remote-control",
      label: isHeld ? "Hand back" : "Take over",
      help: isHeld ? "Pause, and let the program go on from here." : "Pause the program.",
      onClick: () => hold(!isHeld),
    });
  }

  return {
    render({ isRemote }) {
      const { remote } = slice.get();
      if (!remote) return nothing;
      const [who, more] = wordsFor(remote);
      return html`<div class="remote" ?data-program=${isRemote}>
        <p role="status"><strong id="remote-holder">${who}</strong> <span>${more}</span></p>
        ${renderButton(remote)}
      </div>`;
    },
  };
}
