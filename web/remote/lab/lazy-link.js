/** The requests with which a page links to `fgc lab --remote`. Other pages never fetch the link's code. */
import { loadPlugins } from "../../live/plugins.js";

/** @import { RunExtension } from "../../live/extension.js" */
/** @import { RunKeeper } from "../../live/replay/keeper.js" */
/** @import { Session } from "../../live/session.js" */

/**
 * @param {Session} session
 * @param {RunKeeper} keeper
 * @param {string[]} plugins A program may name their controllers and metrics.
 * @returns {RunExtension}
 */
export function createLinkExtension(session, keeper, plugins) {
  /** @type {Promise<import("./page-link.js").PageLink> | undefined} */
  let loading;

  async function load() {
    const [{ PageLink }] = await Promise.all([import("./page-link.js"), loadPlugins(plugins)]);
    const link = new PageLink(session.port, keeper);
    session.extend(...link.extensions);
    return link;
  }

  const handlers = {
    async "remote-link"(/** @type {{ url: string }} */ { url }) {
      loading ??= load();
      (await loading).connect(url);
    },
    async "remote-hold"(/** @type {{ isHeld: boolean }} */ { isHeld }) {
      (await loading)?.hold(isHeld);
    },
  };
  return { handlers: Object(handlers) };
}
