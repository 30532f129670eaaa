// Reads figures back with a strict XML parser, which is itself a check on them.
import { parseXml } from "@rgrove/parse-xml";

const descendants = (node) =>
  (node.children ?? []).flatMap((child) => (child.name ? [child, ...descendants(child)] : []));

/** The elements of a file, or those within its groups of one class, that have this name. */
export function find(svg, name, group) {
  const all = descendants(parseXml(svg));
  const roots = all.filter(({ attributes }) => attributes.class === group);
  return (group ? roots.flatMap(descendants) : all).filter((each) => each.name === name);
}

export const textsOf = (svg) => find(svg, "text").map(({ text }) => text);

/** A path's unbroken runs of points. */
export const runsOf = ({ attributes: { d } }) =>
  d
    .split("M")
    .slice(1)
    .map((run) => run.split("L").map((point) => point.split(" ").map(Number.parseFloat)));

export const HOSTILE = "<script>&\"' 100% $x^2$ \\input{a} #_~ \u0001\n[z]";
