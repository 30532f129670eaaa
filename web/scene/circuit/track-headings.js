/**
 * What the words above a track file's numbers mean.
 * @typedef {"x" | "y" | "right" | "left" | "half" | "width"} Role `width` is the whole road's, and
 *   `half` is half of it
 */

/** @param {string} text */
const list = (text) => text.split(" ");

/** The words that give a heading its role; the first line to match wins. @type {[Role, string[]][]} */
const ROLE_WORDS = [
  ["x", list("x xc cx xm xpos posx easting east ost")],
  ["y", list("y yc cy ym ypos posy northing north nord")],
  ["right", list("right wr rw r rechts droite derecha destra direita")],
  ["left", list("left wl lw l links gauche izquierda sinistra esquerda")],
  ["half", list("half halfwidth hw semi semiwidth")],
  ["width", list("width w breite largeur ancho larghezza largura")],
];
/** Words that leave a heading's meaning as its role says. */
const PLAIN_WORDS = [
  ...list("m in metres meters ref center centre centerline centreline line pos position coord"),
  ...list("tr track road total full to the"),
  ...ROLE_WORDS.slice(-2).flatMap(([, words]) => words),
];
const DEGREE_WORDS = list("lat latitude lon lng longitude");
const OTHER_UNIT =
  /^(mm|cm|dm|km|(milli|centi|kilo)met(er|re)s?|ft|feet|foot|inch(es)?|yds?|yards?|mi|miles?|px|pixels?|deg|degrees?)$/;

/** "# wTrRight_m" is w, tr, right and m. @param {string} heading */
export function wordsOf(heading) {
  const spaced = heading.replace(/([a-z])([A-Z])/g, "$1 $2").toLowerCase();
  return [...(spaced.match(/\p{L}+/gu) ?? [])];
}

/**
 * @param {string} heading
 * @returns {{ role: Role, doubt: number } | undefined} `doubt` counts the words that may make it
 *   something else, as in "x_normvec"
 */
export function readHeading(heading) {
  const words = wordsOf(heading);
  const found = ROLE_WORDS.find(([, names]) => names.some((name) => words.includes(name)));
  if (!found) return undefined;
  const [role, names] = found;
  const others = words.filter((word) => !names.includes(word) && !PLAIN_WORDS.includes(word));
  return { role, doubt: others.length };
}

/** @param {string} cell */
export const namesDegrees = (cell) => wordsOf(cell).some((word) => DEGREE_WORDS.includes(word));

/** As in "x_ft" or "[in]". @param {string} cell */
export function namesOtherUnit(cell) {
  const words = wordsOf(cell);
  return words.some((word) => OTHER_UNIT.test(word)) || words.at(-1) === "in";
}

/** As in "Units: feet" or "all in cm", but not "a lap of 5 km". @param {string} title */
export function declaresOtherUnit(title) {
  const words = wordsOf(title);
  return words.some((word, at) => OTHER_UNIT.test(word) && /^(in|units?)$/.test(words[at - 1]));
}
