// The frame round each page of the manual.
import { publishedName } from "./render.js";

/** @import { Article } from "./render.js" */

/** @typedef {Map<string, Article[]>} Contents Pages in reading order, by the title of their group. */

/** Takes on the style chosen in the lab before anything is painted. Storage may be forbidden. */
const CHOOSE_STYLE = `try {
  document.documentElement.dataset.style = localStorage.getItem("fgc-lab.style") ?? "dark";
} catch {}`;

/** @param {Article} article */
function titleOf({ file, headings }) {
  if (file === "README.md") return "Overview";
  return (headings[0]?.html ?? file).replace(/<[^>]*>/g, "");
}

/**
 * The current page's entry also lists its sections.
 * @param {Article} article
 * @param {Article} current
 */
function contentsEntry(article, current) {
  const address = publishedName(article.file);
  if (article !== current) return `<li><a href="${address}">${titleOf(article)}</a></li>`;
  const sections = article.headings
    .filter(({ depth }) => depth === 2)
    .map(({ id, html }) => `<li><a href="#${id}">${html}</a></li>`);
  const link = `<a href="${address}" aria-current="page">${titleOf(article)}</a>`;
  return `<li>${link}<ul>${sections.join("")}</ul></li>`;
}

/**
 * @param {[string, Article[]]} group
 * @param {Article} current
 */
function contentsGroup([title, articles], current) {
  const entries = articles.map((article) => contentsEntry(article, current));
  return `${title && `<h2>${title}</h2>`}<ul>\n${entries.join("\n")}\n</ul>`;
}

/**
 * @param {Article} article
 * @param {Contents} contents
 */
export function layOut(article, contents) {
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${titleOf(article)} · FGC Lab manual</title>
<link rel="icon" href="../favicon.svg">
<link rel="stylesheet" href="manual.css">
<script>${CHOOSE_STYLE}</script>
</head>
<body>
<header>
<a class="brand" href="index.html"><img src="../favicon.svg" alt="">FGC Lab <span>Manual</span></a>
<a class="open" href="../">Open the lab</a>
</header>
<nav aria-label="Contents">
${[...contents].map((group) => contentsGroup(group, article)).join("\n")}
</nav>
<main>
${article.html}</main>
</body>
</html>
`;
}
