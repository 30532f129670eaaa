// Turns one Markdown file of the project into HTML whose links work inside the built site.
import { posix } from "node:path";
import GithubSlugger from "github-slugger";
import highlighter from "highlight.js/lib/common";
import { Marked } from "marked";

/**
 * @typedef {{ depth: number, id: string, html: string }} Heading
 * @typedef {{ file: string, anchor: string, group: string }} Link `file` is relative to the
 *   project's root. `group` is the third-level heading that the link stands under, or empty.
 * @typedef {{ file: string, html: string, headings: Heading[], links: Link[] }} Article
 */

/** Browsers show these as they are. Any other linked file is published as plain text. */
const VIEWABLE = /\.(png|jpe?g|webp|gif|svg|json|txt)$/;

/**
 * Where a file of the project goes, relative to the manual's folder. A page's address leaves
 * out its part of the manual, so that it can move to another.
 * @param {string} file
 */
export function publishedName(file) {
  if (file === "README.md") return "index.html";
  if (/^docs\/.+\.md$/.test(file)) return `${posix.basename(file, ".md")}.html`;
  return VIEWABLE.test(file) ? `files/${file}` : `files/${file}.txt`;
}

/**
 * @param {string} text
 * @param {string} [language]
 */
function codeBlock(text, language) {
  const known = language && highlighter.getLanguage(language) ? language : "plaintext";
  const { value } = highlighter.highlight(text, { language: known });
  return `<pre tabindex="0"><code>${value}</code></pre>\n`;
}

/**
 * @param {string} file Relative to the project's root.
 * @param {string} markdown
 * @returns {Article}
 */
export function renderArticle(file, markdown) {
  const slugger = new GithubSlugger();
  /** @type {Heading[]} */
  const headings = [];
  /** @type {Link[]} */
  const links = [];
  let group = "";

  /** @param {string} href */
  function relink(href) {
    if (/^[a-z]+:/.test(href)) return href;
    const [path, anchor = ""] = decodeURI(href).split("#");
    const target = path ? posix.join(posix.dirname(file), path) : file;
    links.push({ file: target, anchor, group });
    return publishedName(target) + (anchor && `#${anchor}`);
  }

  const marked = new Marked({
    walkTokens(token) {
      if (token.type === "heading") group = token.depth === 3 ? token.text : "";
      if (token.type === "link" || token.type === "image") token.href = relink(token.href);
    },
    renderer: {
      code: ({ text, lang }) => codeBlock(text, lang?.split(" ")[0]),
      heading({ tokens, depth }) {
        // The same anchors as on GitHub, so that one link serves both.
        const id = slugger.slug(this.parser.parseInline(tokens, this.parser.textRenderer));
        const html = this.parser.parseInline(tokens);
        headings.push({ depth, id, html });
        return `<h${depth} id="${id}">${html}</h${depth}>\n`;
      },
    },
  });
  const html = marked
    .parse(markdown, { async: false })
    .replaceAll("<table>", '<div class="table" tabindex="0"><table>')
    .replaceAll("</table>", "</table></div>");
  return { file, html, headings, links };
}
