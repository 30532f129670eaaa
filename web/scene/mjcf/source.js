// A MuJoCo model's XML as one tree of elements, with its includes in place. Every element keeps its
// file and line, so that whatever is refused or left out can be found.

import { parseXml, XmlElement, XmlError } from "@rgrove/parse-xml";
import { decodeText } from "../document.js";

/** In bytes, for a model and its includes together. */
export const MOST_MODEL_BYTES = 2 * 1024 * 1024;
const MOST_INCLUDES = 64;
const MOST_DEPTH = 96;

/**
 * @typedef {{ file: string, line: number }} Place `file` is empty for the model's own file.
 * @typedef {Place & { tag: string, attributes: Record<string, string>, children: Element[],
 *   asked: Set<string> }} Element `asked` gathers the attributes that the importer has looked for.
 * @typedef {(path: string) => string | Uint8Array | undefined} IncludeReader Gives the file at a
 *   path from the model's folder, or nothing when it is not at hand.
 * @typedef {{ readInclude?: IncludeReader, onMissing?: (path: string) => unknown }} Includes With
 *   `onMissing`, a file that is not at hand is left out, instead of being an error.
 */

/**
 * A sentence that starts with where it applies.
 * @param {Place} place
 * @param {string} text
 */
export function at({ file, line }, text) {
  return `${file ? `${file}, line` : "Line"} ${line}: ${text}`;
}

/** Why a model cannot be imported. */
export class ModelError extends Error {
  /**
   * @param {Place} place
   * @param {string} text
   */
  constructor(place, text) {
    super(at(place, text));
    this.name = "ModelError";
    this.file = place.file;
    this.line = place.line;
  }
}

/** Such as `the joint "knee"`. @param {Element} element */
export function titleOf({ tag, attributes }) {
  return attributes.name
    ? `the ${tag.replace("freejoint", "joint")} "${attributes.name}"`
    : `this <${tag}>`;
}

/**
 * @param {Element[]} parents
 * @param {string} tag
 */
export function childrenOf(parents, tag) {
  return parents.flatMap(({ children }) => children.filter((child) => child.tag === tag));
}

/** MuJoCo allows "--" within a comment, which XML does not. @param {string} text */
function blankComments(text) {
  return text.replace(/<!--.*?(-->|$)/gs, (comment, end) =>
    end ? comment.replace(/[^\n]/g, " ") : comment,
  );
}

/**
 * The parser ignores a document type, so no entity of the file's own is ever expanded.
 * @param {string} text
 * @param {string} file
 */
function parse(text, file) {
  try {
    return /** @type {XmlElement} */ (parseXml(text, { includeOffsets: true }).root);
  } catch (error) {
    if (error instanceof RangeError) throw tooDeep({ file, line: 1 });
    if (!(error instanceof XmlError)) throw error;
    const [fault] = error.message.split(/ \(line \d+/);
    throw new ModelError({ file, line: error.line }, `this is not well-formed XML. ${fault}.`);
  }
}

/** @param {Place} place */
function tooDeep(place) {
  return new ModelError(place, `elements are nested more than ${MOST_DEPTH} deep.`);
}

/** Gives the line of each offset, when asked in rising order. @param {string} text */
function lineCounter(text) {
  let line = 1;
  let counted = 0;
  return (/** @type {number} */ offset) => {
    for (; counted < offset; counted++) {
      if (text[counted] === "\n") line++;
    }
    return line;
  };
}

class Loader {
  bytes = 0;
  /** @type {Set<string>} */
  included = new Set();

  /** @param {Includes} includes */
  constructor({ readInclude = () => undefined, onMissing }) {
    this.readInclude = readInclude;
    this.onMissing = onMissing;
  }

  /**
   * @param {string | Uint8Array} source
   * @param {string} file
   * @param {number} depth
   * @returns {Element}
   */
  load(source, file, depth) {
    this.bytes += source.length;
    if (this.bytes > MOST_MODEL_BYTES) {
      throw new Error(`A model and its includes can be at most ${MOST_MODEL_BYTES >> 20} MiB.`);
    }
    const decoded = typeof source === "string" ? source : decodeText(source);
    const text = blankComments(decoded.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n"))
      // The declaration must come first in XML, but MuJoCo takes it after blank lines too.
      .replace(/^(\s+)(<\?xml[^>]*>)/, "$2$1");
    const lineAt = lineCounter(text);

    /** @type {(node: XmlElement, level: number) => Element} */
    const convert = (node, level) => {
      const place = { file, line: lineAt(node.start) };
      if (level > MOST_DEPTH) throw tooDeep(place);
      const children = node.children
        .filter((child) => child instanceof XmlElement)
        .flatMap((child) => this.expand(convert(child, level + 1), level));
      return { ...place, tag: node.name, attributes: node.attributes, children, asked: new Set() };
    };
    return convert(parse(text, file), depth);
  }

  /**
   * @param {Element} element
   * @param {number} depth
   */
  expand(element, depth) {
    if (element.tag !== "include") return [element];
    const path = element.attributes.file?.replaceAll("\\", "/").replace(/^(\.\/)+/, "");
    if (!path) throw new ModelError(element, "<include> needs a file.");
    const folder = element.file.replace(/[^/]*$/, "");
    // MuJoCo looks beside the model first, and then beside the file that includes.
    for (const candidate of new Set([path, folder + path])) {
      const source = this.readInclude(candidate);
      if (source === undefined) continue;
      this.count(element, candidate);
      return this.load(source, candidate, depth).children;
    }
    if (this.onMissing) {
      this.count(element, path);
      this.onMissing(path);
      return [];
    }
    throw new ModelError(element, `the included file ${path} is missing. Give it with the model.`);
  }

  /**
   * @param {Element} include
   * @param {string} path
   */
  count(include, path) {
    if (this.included.has(path)) throw new ModelError(include, `${path} is included twice.`);
    this.included.add(path);
    if (this.included.size > MOST_INCLUDES) {
      throw new ModelError(include, `a model can include at most ${MOST_INCLUDES} files.`);
    }
  }
}

/**
 * @param {string | Uint8Array} source
 * @param {Includes} includes
 */
export function loadModelSource(source, includes) {
  const root = new Loader(includes).load(source, "", 0);
  if (root.tag === "mujoco") return root;
  const kind = root.tag === "robot" ? "a URDF robot" : `XML that starts with <${root.tag}>`;
  throw new ModelError(
    root,
    `this is ${kind}, and not a MuJoCo model, which starts with <mujoco>.`,
  );
}
