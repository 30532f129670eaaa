// Builds the manual from README.md and docs/, as a part of the site.
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { layOut } from "./layout.js";
import { publishedName, renderArticle } from "./render.js";

/**
 * @import { Contents } from "./layout.js"
 * @import { Article, Link } from "./render.js"
 */

const PROJECT = fileURLToPath(new URL("../..", import.meta.url));
const STYLES = ["web/panels/styles/tokens.css", "tools/manual/manual.css"];
const FONT = "node_modules/@fontsource-variable/inter/files/inter-latin-wght-normal.woff2";

/** @param {string} path */
const isFile = (path) => statSync(path, { throwIfNoEntry: false })?.isFile() ?? false;

/**
 * The README, and then every page.
 * @param {string} root
 */
function readArticles(root) {
  const pages = readdirSync(join(root, "docs"), { recursive: true, encoding: "utf8" })
    .filter((name) => name.endsWith(".md"))
    .map((name) => name.replaceAll(sep, "/"));
  return ["README.md", ...pages.sort().map((name) => `docs/${name}`)].map((file) =>
    renderArticle(file, readFileSync(join(root, file), "utf8")),
  );
}

/**
 * The README, then the pages as it lists them under its third-level headings, then any others.
 * @param {Article[]} articles
 * @returns {Contents}
 */
function contentsOf([readme, ...pages]) {
  const unlisted = new Map(pages.map((page) => [page.file, page]));
  /** @type {Contents} */
  const contents = new Map([["", [readme]]]);
  for (const { file, anchor, group } of readme.links) {
    const page = unlisted.get(file);
    if (!page || !group || anchor) continue;
    unlisted.delete(file);
    contents.set(group, [...(contents.get(group) ?? []), page]);
  }
  if (unlisted.size > 0) contents.set("More", [...unlisted.values()]);
  return contents;
}

/**
 * @param {string} [root] The folder that holds README.md and docs/.
 * @returns {{ files: Map<string, string | Uint8Array>, brokenLinks: string[] }}
 */
export function buildManual(root = PROJECT) {
  const articles = readArticles(root);
  const contents = contentsOf(articles);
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
    files.set(publishedName(article.file), layOut(article, contents));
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
