// Fills the manual's table of remote methods, between `<!-- methods -->` and `<!-- end -->`.

import { METHODS } from "../../web/remote/methods.js";

/** @import { Method } from "../../web/remote/methods.js" */

/** @param {[string, Method]} entry */
function rowsOf([name, { help, parameters }]) {
  const { properties, required = [] } = parameters;
  const rows = Object.entries(properties).map(([key, { description, enum: choices }]) => {
    const need = required.includes(key) ? "Required. " : "";
    const among = choices ? `One of \`${choices.join("`, `")}\`. ` : "";
    return `| | \`${key}\` | ${need}${among}${description} |`;
  });
  return [`| **\`${name}\`** | | ${help} |`, ...rows];
}

/** @param {string} page */
export function fillMethods(page) {
  const head = ["| Method | Parameter | Meaning |", "|---|---|---|"];
  const table = [...head, ...Object.entries(METHODS).flatMap(rowsOf)].join("\n");
  return page.replace(
    /(<!-- methods -->\n)[\s\S]*?(<!-- end -->)/,
    (_, start, end) => `${start}${table}\n${end}`,
  );
}
