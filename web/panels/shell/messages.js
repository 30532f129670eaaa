/** Notices, which the page shows and moves on from, and questions, which it waits on. */
import { html, nothing } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import { ref } from "lit-html/directives/ref.js";
import { codeOf, ENDED, messageOf, STALE } from "../../live/protocol.js";
import { button } from "../forms.js";

/** @import { Notice, Question, State, Store } from "../store.js" */

const FADE_AFTER_MS = 7000;
const MOST_NOTICES = 3;

/** @param {Notice} notice */
const keyOf = (notice) => notice.key ?? notice.text;

/**
 * @param {Store} store
 * @param {(notice: Notice) => boolean} test
 */
export function dismissWhere(store, test) {
  const { notices } = store.get();
  if (notices.some(test)) {
    store.set({ notices: notices.filter((notice) => !test(notice)) });
  }
}

/** @param {Store} store */
export function createMessages(store) {
  /** @param {Notice} notice */
  function notify(notice) {
    const others = store.get().notices.filter((each) => keyOf(each) !== keyOf(notice));
    store.set({ notices: [...others, notice].slice(-MOST_NOTICES) });
    if ((notice.level ?? "info") === "info") {
      setTimeout(() => dismissWhere(store, (each) => each === notice), FADE_AFTER_MS);
    }
  }

  /**
   * @param {Question} question
   * @returns {Promise<boolean>}
   */
  function confirm(question) {
    store.get().question?.answer(false);
    return new Promise((resolve) => {
      /** @param {boolean} yes */
      const answer = (yes) => {
        store.set({ question: null });
        resolve(yes);
      };
      store.set({ question: { ...question, answer } });
    });
  }

  /**
   * @template T
   * @param {() => T | Promise<T>} work
   */
  async function attempt(work) {
    try {
      return await work();
    } catch (error) {
      if (codeOf(error) !== STALE) {
        const key = codeOf(error) === ENDED ? "run" : undefined;
        notify({ level: "error", text: messageOf(error), key, failure: true });
      }
      return undefined;
    }
  }

  /**
   * An attempt whose success makes the failures before it old news.
   * @template T
   * @param {() => T | Promise<T>} work
   */
  function attemptAnew(work) {
    const failures = store.get().notices.filter(({ failure }) => failure);
    return attempt(async () => {
      const result = await work();
      dismissWhere(store, (notice) => failures.includes(notice));
      return result;
    });
  }

  store.subscribe(({ run, status }, previous) => {
    if (previous.run && run !== previous.run) {
      // Warnings and errors wait to be closed, but those of one run say nothing of the next.
      dismissWhere(store, ({ level = "info" }) => level !== "info");
    } else if (previous.status?.dead && status && !status.dead) {
      dismissWhere(store, ({ key }) => key === "run");
    }
  });

  return { notify, confirm, attempt, attemptAnew };
}

/**
 * @param {Store} store
 * @param {Notice} notice
 */
function renderNotice(store, notice) {
  const { level = "info", text, action } = notice;
  const close = () => dismissWhere(store, (each) => each === notice);
  const act = () => {
    close();
    action?.run();
  };
  return html`<div class="notice ${level}" role=${level === "error" ? "alert" : "status"}>
    <p>${text}</p>
    ${action ? button({ label: action.label, onClick: act }) : nothing}
    ${button({ label: "Dismiss", icon: "close", iconOnly: true, kind: "quiet", onClick: close })}
  </div>`;
}

/** @param {Element} [dialog] */
export function openModal(dialog) {
  // The element joins the document only when this render ends.
  queueMicrotask(() => dialog instanceof HTMLDialogElement && dialog.showModal());
}

/** @param {NonNullable<State["question"]>} question */
function renderQuestion({ title, text, confirm = "Continue", cancel = "Cancel", answer }) {
  /** Closing the dialog before it is removed hands the focus back. @param {boolean} yes */
  const reply = (yes) => {
    /** @type {HTMLDialogElement} */ (document.querySelector("dialog.question")).close();
    answer(yes);
  };
  /** Left to the browser, Esc may also close the dialog beneath. @param {KeyboardEvent} event */
  const declineOnEscape = (event) => {
    if (event.key === "Escape") {
      event.preventDefault();
      reply(false);
    }
  };
  return html`<dialog
    class="question"
    aria-labelledby="question-title"
    ${ref(openModal)}
    @keydown=${declineOnEscape}
    @cancel=${() => reply(false)}
  >
    <h2 id="question-title">${title}</h2>
    <p>${text}</p>
    <div class="buttons">
      ${button({ label: cancel, onClick: () => reply(false) })}
      ${button({ label: confirm, kind: "primary", onClick: () => reply(true) })}
    </div>
  </dialog>`;
}

/**
 * @param {Store} store
 * @param {State} state
 */
export function renderMessages(store, { notices, question }) {
  return html`<section class="notices" aria-label="Notices" aria-live="polite">
      ${notices.map((notice) => renderNotice(store, notice))}
    </section>
    ${question ? keyed(question, renderQuestion(question)) : nothing}`;
}
