// Notes on whatever the importer did not read, so that nothing is dropped in silence.

import { at } from "./source.js";

/** @import { Element } from "./source.js" */

const READ_SECTIONS = "compiler option flag default worldbody actuator tendon equality contact";
/** What only draws, measures or sizes MuJoCo's memory. */
const IDLE_SECTIONS = "asset visual statistic size sensor custom";
const KNOWN_SECTIONS = new Set(`${READ_SECTIONS} ${IDLE_SECTIONS}`.split(" "));

/** Attributes that change no motion, or that others override. */
const IDLE_ATTRIBUTES = new Set(
  `name class childclass group user rgba material width pos quat density mass mocap energy autolimits
  meshdir texturedir assetdir discardvisual fusestatic balanceinertia strippath friction condim
  priority limited range ctrlrange forcerange diaginertia fullinertia`.split(/\s+/),
);

/** How soft MuJoCo's contacts and limits are, and how it solves for them. */
const SOLVER_ATTRIBUTE =
  /^(sol|margin$|gap$|cone$|impratio$|jacobian$|noslip_)|iterations|tolerance/;

/**
 * @param {Element} element
 * @returns {[string, Element][]}
 */
function unreadAttributes(element) {
  const unread = Object.keys(element.attributes).filter(
    (name) => element.asked.size > 0 && !element.asked.has(name) && !IDLE_ATTRIBUTES.has(name),
  );
  return [
    ...unread.map((name) => /** @type {[string, Element]} */ ([name, element])),
    ...element.children.flatMap(unreadAttributes),
  ];
}

/**
 * Call it last. Each kind of omission is named once, at its first line.
 * @param {Element} root
 */
export function notesOnLeftOut(root) {
  /** @type {Map<string, Element>} */
  const notes = new Map();
  /** @type {(text: string, element: Element) => unknown} */
  const note = (text, element) => notes.has(text) || notes.set(text, element);
  for (const section of root.children) {
    if (!KNOWN_SECTIONS.has(section.tag)) note(`<${section.tag}> is left out.`, section);
    if (section.tag === "asset") continue;
    for (const [name, element] of unreadAttributes(section)) {
      const text = SOLVER_ATTRIBUTE.test(name)
        ? "the settings of MuJoCo's solver are left out. Contacts and limits are hard in the lab."
        : `${name} of <${element.tag}> is left out.`;
      note(text, element);
    }
  }
  return [...notes].map(([text, element]) => at(element, text));
}
