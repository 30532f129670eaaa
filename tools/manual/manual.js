// Builds the manual from README.md and docs/, as a part of the site.
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { layOut } from "./layout.js";
import { publishedName, renderArticle } from "./render.js";

/** @import { Article, Link } from "./render.js" */

const PROJECT = fileURLToPath(new URL("../..", import.meta.url));
const STYLES = ["web/panels/styles/tokens.css", "tools/manual/manual.css"];
const FONT = "node_modules/@fontsource-variable/inter/files/inter-latin-wght-normal.woff2";

/** @param {string} path */
const isFile = (path) => statSync(path, { throwIfNoEntry: false })?.isFile() ?? false;

/**
 * The README, then the pages in the order of its table of them, then the rest.
 * @param {string} root
 */
function readArticles(root) {
  const pages = readdirSync(join(root, "docs")).filter((name) => name.endsWith(".md"));
  const articles = ["README.md", ...pages.sort().map((name) => `docs/${name}`)]
    .filter((file) => isFile(join(root, file)))
    .map((file) => renderArticle(file, readFileSync(join(root, file), "utf8")));
  const links = articles[0]?.links ?? [];
  /** @param {Article} article */
  const place = ({ file }) => {
    const own = links.filter((link) => link.file === file);
    // Prose before or after the table links to sections, and the table to whole pages.
    const link = own.findLast(({ anchor }) => !anchor) ?? own.at(-1);
    return link ? links.indexOf(link) : links.length;
  };
  return [...articles.slice(0, 1), ...articles.slice(1).sort((a, b) => place(a) - place(b))];
}

/**
 * @param {string} [root] The folder that holds README.md and docs/.
 * @returns {{ files: Map<string, string | Uint8Array>, brokenLinks: string[] }}
 */
export function buildManual(root = PROJECT) {
  const articles = readArticles(root);
  /** @type {Map<string, string | Uint8Array>} */
  const files = new Map();
  files.set("manual.css", STYLES.map((file) => readFileSync(join(PROJECT, file))).join("\n"));
  files.set("inter.woff2", readFileSync(join(PROJECT, FONT)));

  /**
   * Publishes what a link points to, and says whether that exists.
   * @param {Link} link
   */
  function follow({ file, anchor }) {
    const article = articles.find((candidate) => candidate.file === file);
    if (article) return !anchor || article.headings.some(({ id }) => id === anchor);
    if (file.startsWith("..") || !isFile(join(root, file))) return false;
    files.set(publishedName(file), readFileSync(join(root, file)));
    return true;
  }

  const brokenLinks = [];
  for (const article of articles) {
    files.set(publishedName(article.file), layOut(article, articles));
    for (const link of article.links) {
      if (follow(link)) continue;
      brokenLinks.push(`${article.file} links to ${link.file}${link.anchor && `#${link.anchor}`}`);
    }
  }
  return { files, brokenLinks };
}

/** @returns {import("vite").Plugin} */
export function manual() {
  return {
    name: "manual",
    generateBundle() {
      const { files, brokenLinks } = buildManual();
      for (const link of brokenLinks) this.warn(`${link}, which is not a file or a heading`);
      for (const [name, source] of files) {
        this.emitFile({ type: "asset", fileName: `manual/${name}`, source });
      }
    },
    configureServer(server) {
      server.middlewares.use("/manual", (request, response, next) => {
        const name = decodeURI(request.url ?? "/").slice(1) || "index.html";
        const content = buildManual().files.get(name);
        if (!content) return next();
        if (name.endsWith(".css")) response.setHeader("Content-Type", "text/css");
        if (name.endsWith(".svg")) response.setHeader("Content-Type", "image/svg+xml");
        response.end(content);
      });
    },
  };
}
