/**
 * Renaming and renumbering, carried into all that mentions the thing: formulas, joints, the view.
 * @import { Description, SceneDocument } from "../../../wasm/description.js"
 * @import { Language, NameKind } from "../../../wasm/problem.js"
 * @import { SensorDocument } from "../../../wasm/sensors.js"
 * @import { Reference } from "../formula-text.js"
 * @import { Path } from "../paths.js"
 *
 * @typedef {{ names: Description["names"], language: Language,
 *   sensors?: Description["sensors"] }} Vocabulary Before the edit.
 * @typedef {(formula: string) => string} Rewrite
 */
import { membersAsWritten } from "../as-written.js";
import { pathsIn, ZONE_LISTS } from "../entities.js";
import { replaceReferences, writeName } from "../formula-text.js";
import { getAt, listAt, setAt } from "../paths.js";
import { setValue } from "./values.js";

/** A property belongs to the first of these that has both it and the name. */
const THINGS = /** @type {const} */ (["body", "joint", "point", "zone", "sensor"]);

/** @type {Record<string, NameKind | undefined>} */
const KIND_OF_LIST = {
  bodies: "body",
  joints: "joint",
  ...Object.fromEntries(ZONE_LISTS.map((list) => [list, "zone"])),
};

/** The fields that hold a body's name. @type {Record<string, string[]>} */
export const BODY_NAME_FIELDS = { joints: ["body", "parent"], no_contact: ["a", "b"] };

/** What a scene traces, marks and follows: "ship", "nose" or "ship.nose". */
const SHOWN_NAMES = [["trace"], ["mark"], ["camera", "follow"]];

/** @type {(root: unknown, path: Path) => string[]} */
export const keysAt = (root, path) =>
  membersAsWritten(Object(getAt(root, path))).map(({ key }) => key);

/** Whether a path leads to the name of a body, a joint or a zone. @param {Path} path */
export const isNameOfThing = (path) =>
  path.length === 3 && path[2] === "name" && Object.hasOwn(KIND_OF_LIST, path[0]);

/**
 * The name itself if it is free, or else the first free one that a number makes of it.
 * @param {string} name
 * @param {unknown[]} taken
 */
export function freeName(name, taken) {
  const stem = name.replace(/_\d+$/, "");
  let free = name;
  for (let number = 2; taken.includes(free); number++) {
    free = `${stem}_${number}`;
  }
  return free;
}

/**
 * Gives the entry at a path another key, in the same place among its neighbours.
 * @param {SceneDocument} document
 * @param {Path} path
 * @param {string} key
 */
export function rekey(document, path, key) {
  const map = path.slice(0, -1);
  if (key === "") throw new Error("Give it a name.");
  if (key !== path.at(-1) && keysAt(document, map).includes(key)) {
    throw new Error(`There is already one called "${key}".`);
  }
  const entries = keysAt(document, map).map((each) => [
    each === path.at(-1) ? key : each,
    getAt(document, [...map, each]),
  ]);
  return setAt(document, map, Object.fromEntries(entries));
}

/**
 * @param {unknown} root
 * @param {Path} path
 * @returns {Path[]} Of every text at or under it.
 */
function textsUnder(root, path) {
  const value = getAt(root, path);
  if (typeof value === "string") return [path];
  const keys = Array.isArray(value) ? [...value.keys()] : keysAt(root, path);
  return keys.flatMap((key) => textsUnder(root, [...path, key]));
}

/** @type {(document: SceneDocument, paths: Path[], rewrite: Rewrite) => SceneDocument} */
const rewriteAt = (document, paths, rewrite) =>
  paths.reduce(
    (edited, path) => setAt(edited, path, rewrite(String(getAt(edited, path)))),
    document,
  );

/** @param {SceneDocument} document */
function formulaPaths(document) {
  const types = keysAt(document, ["agent_types"]).map((type) => ["agent_types", type, "physics"]);
  const bodies = [...pathsIn(document, "bodies"), ...types];
  const pushes = bodies
    .filter((body) => getAt(document, [...body, "actuator", "kind"]) === "formula")
    .flatMap((body) => textsUnder(document, [...body, "actuator"]))
    .filter((path) => path.at(-2) === "actuator" && path.at(-1) !== "kind");
  const paths = bodies.flatMap((body) => textsUnder(document, [...body, "path"]));
  return [...textsUnder(document, ["problem"]), ...paths, ...pushes];
}

/** @param {SceneDocument} document */
export const hasFormulas = (document) =>
  Boolean(document.problem) || formulaPaths(document).length > 0;

/**
 * The keys of `problem.start` are formulas too.
 * @param {SceneDocument} document
 * @param {Rewrite} rewrite
 */
export function rewriteFormulas(document, rewrite) {
  const edited = rewriteAt(document, formulaPaths(document), rewrite);
  const starts = Object.entries(edited.problem?.start ?? {});
  if (starts.every(([key]) => rewrite(key) === key)) return edited;
  const rewritten = starts.map(([key, formula]) => [rewrite(key), formula]);
  return setAt(edited, ["problem", "start"], Object.fromEntries(rewritten));
}

/**
 * For a parameter, a definition or a variable.
 * @param {string} from
 * @param {string} to
 * @returns {Rewrite}
 */
export function renamingValue(from, to) {
  return (formula) =>
    replaceReferences(formula, ({ words: [word, property], index, isPlace }) =>
      word.text === from && !property && !index && !isPlace
        ? { ...word, text: writeName(to) }
        : undefined,
    );
}

/**
 * The readings of the scene's own sensors of one name.
 * @param {Pick<Vocabulary, "sensors">} vocabulary
 * @param {string} name
 */
export function readingsOf({ sensors = [] }, name) {
  const named = sensors.filter((sensor) => sensor.declared && sensor.name === name);
  return [...new Set(named.flatMap(({ readings }) => readings))];
}

/**
 * What a reference begins with, where things of several kinds may share that name.
 * @param {Vocabulary} vocabulary
 * @param {Reference} reference
 */
export function kindOfThing(
  { names, language, sensors },
  { words: [first, second], index, isPlace },
) {
  if (index) return KIND_OF_LIST[first.text];
  const kinds = THINGS.filter((kind) =>
    names.some((named) => named.kind === kind && named.name === first.text),
  );
  if (!second)
    return isPlace ? kinds.find((kind) => kind !== "joint" && kind !== "sensor") : undefined;
  const owner = kinds.find((kind) =>
    kind === "sensor"
      ? readingsOf({ sensors }, first.text).includes(second.text)
      : language.properties[kind].some(({ name }) => name === second.text),
  );
  return owner ?? kinds.at(0);
}

/**
 * Bodies, points and zones all have an x, so one would take over the other's formulas.
 * @param {Vocabulary} vocabulary
 * @param {NameKind} kind
 * @param {string | undefined} name
 */
function requireFree({ names }, kind, name) {
  const placed = ["body", "point", "zone"];
  const rival = names.find(
    (named) => named.name === name && named.kind !== kind && placed.includes(named.kind),
  );
  if (rival && placed.includes(kind)) {
    throw new Error(`A ${rival.kind} is already called "${name}".`);
  }
}

/**
 * @param {SceneDocument} document
 * @param {unknown} from
 * @param {string | undefined} to
 */
function renameInJoints(document, from, to) {
  const mentions = Object.entries(BODY_NAME_FIELDS)
    .flatMap(([list, fields]) =>
      pathsIn(document, list).flatMap((item) => fields.map((field) => [...item, field])),
    )
    .filter((path) => getAt(document, path) === from);
  if (mentions.length > 0 && !to) {
    throw new Error(`${mentions[0][0]}[${mentions[0][1]}] needs this body to have a name.`);
  }
  return mentions.reduce((edited, path) => setAt(edited, path, to), document);
}

/**
 * @param {SceneDocument} document
 * @param {Rewrite} rewrite
 */
function renameInPresentation(document, rewrite) {
  const paths = SHOWN_NAMES.flatMap((path) => textsUnder(document, ["presentation", ...path]));
  return rewriteAt(document, paths, rewrite);
}

/**
 * Stops tracing, marking and following bodies that are about to be deleted, and their points.
 * @param {SceneDocument} document
 * @param {number[]} bodies
 */
export function forgetInPresentation(document, bodies) {
  const gone = bodies.flatMap((body) => {
    const { name } = document.bodies[body];
    const points = keysAt(document, ["bodies", body, "points"]);
    return [name, ...points, ...points.map((point) => `${name}.${point}`)];
  });
  const isKept = (/** @type {unknown} */ name) => !gone.includes(String(name));
  return SHOWN_NAMES.map((path) => ["presentation", ...path]).reduce((edited, path) => {
    const shown = getAt(document, path);
    const names = [shown ?? []].flat();
    if (names.every(isKept)) return edited;
    return setAt(edited, path, names.some(isKept) ? names.filter(isKept) : undefined);
  }, document);
}

/**
 * A sensor of joints calls its readings after them: `legs.hip_q`.
 * @param {SceneDocument} document
 * @param {Vocabulary} vocabulary
 * @param {string} from
 * @param {string} to
 */
function renameJointReadings(document, vocabulary, from, to) {
  return rewriteFormulas(document, (formula) =>
    replaceReferences(formula, ({ words }) => {
      const [sensor, word] = words.slice(-2);
      const isReading = word && readingsOf(vocabulary, sensor.text).includes(word.text);
      if (!isReading || word.text.replace(/_[a-z]+$/, "") !== from) return undefined;
      return { ...word, text: writeName(to + word.text.slice(from.length)) };
    }),
  );
}

/**
 * Names a body, a joint or a zone. Without a name, formulas go on by its number.
 * @param {SceneDocument} document
 * @param {Vocabulary} vocabulary
 * @param {Path} thing Such as ["bodies", 2].
 * @param {{ from: unknown, to: string | undefined }} names `from` may be inherited or a default.
 */
export function renameThing(document, vocabulary, thing, { from, to }) {
  const [list, number] = thing;
  const kind = KIND_OF_LIST[list] ?? "body";
  requireFree(vocabulary, kind, to);
  const named = setAt(document, [...thing, "name"], to);
  if (!from) return named;
  const unnamed = kind === "joint" ? `joint_${number}` : `${list}[${number}]`;
  const text = to ? writeName(to) : unnamed;
  /** @param {Reference} reference */
  const replacement = (reference) => {
    const [word] = reference.words;
    const isMeant = word.text === from && kindOfThing(vocabulary, reference) === kind;
    return isMeant && !reference.index ? { ...word, text } : undefined;
  };
  const edited = rewriteFormulas(named, (formula) => replaceReferences(formula, replacement));
  if (kind === "joint") {
    return renameJointReadings(edited, vocabulary, String(from), to ?? unnamed);
  }
  if (kind !== "body") return edited;
  return renameInPresentation(renameInJoints(edited, from, to), (name) =>
    to && `${name}.`.startsWith(`${from}.`) ? to + name.slice(String(from).length) : name,
  );
}

/**
 * The word of a reference that may name a point or a sensor of one body.
 * @param {Vocabulary} vocabulary
 * @param {Reference} reference
 * @param {{ kind: NameKind, body: unknown }} carried
 */
function carriedWord(vocabulary, reference, { kind, body }) {
  const { words, index, isPlace } = reference;
  if (kindOfThing(vocabulary, reference) === kind) return words[0];
  const isOwner = index
    ? Number(index.text) === body
    : words[0].text === bodyNameIn(vocabulary, body) || words[0].text === "self";
  return isOwner && (words.length > 2 || isPlace) ? words.at(1) : undefined;
}

/** @type {(vocabulary: Vocabulary, body: unknown) => string | undefined} */
const bodyNameIn = ({ names }, body) =>
  names.find(({ kind, index }) => kind === "body" && index === body)?.name;

/** @param {Path} path */
export const isNameOfSensor = ([list, , part, , field]) =>
  list === "bodies" && part === "sensors" && field === "name";

/**
 * @param {SceneDocument} document
 * @param {Vocabulary} vocabulary
 * @param {Path} sensor Such as ["bodies", 2, "sensors", 0].
 * @param {string} name Without one, it goes by its kind.
 */
export function renameSensor(document, vocabulary, sensor, name) {
  const [, body, , index] = sensor;
  const { name: from, kind } = (vocabulary.sensors ?? []).filter((each) => each.body === body)[
    Number(index)
  ];
  const to = name || kind;
  return rewriteFormulas(setValue(document, [...sensor, "name"], name || undefined), (formula) =>
    replaceReferences(formula, (reference) => {
      const word = carriedWord(vocabulary, reference, { kind: "sensor", body });
      const isRead = readingsOf(vocabulary, from).includes(reference.words.at(-1)?.text ?? "");
      return word?.text === from && isRead ? { ...word, text: writeName(to) } : undefined;
    }),
  );
}

/**
 * @param {SceneDocument} document
 * @param {Vocabulary} vocabulary
 * @param {Path} point ["points", name], or the same under a body.
 * @param {string} to
 */
export function renamePoint(document, vocabulary, point, to) {
  requireFree(vocabulary, "point", to);
  const body = point[0] === "bodies" ? point[1] : undefined;
  const owner = bodyNameIn(vocabulary, body);
  const from = point.at(-1);
  const shownNames = new Map([
    [from, to],
    [`${owner}.${from}`, `${owner}.${to}`],
  ]);
  const shown = renameInPresentation(document, (name) => shownNames.get(name) ?? name);
  return rewriteFormulas(rekey(shown, point, to), (formula) =>
    replaceReferences(formula, (reference) => {
      const word = carriedWord(vocabulary, reference, { kind: "point", body });
      return word && word.text === from ? { ...word, text: writeName(to) } : undefined;
    }),
  );
}

/**
 * After a deletion, `bodies[2].x` must go on meaning the same body.
 * @param {SceneDocument} document
 * @param {string} list
 * @param {Set<number>} deleted
 */
export function renumberInFormulas(document, list, deleted) {
  return rewriteFormulas(document, (formula) =>
    replaceReferences(formula, ({ words, index }) => {
      if (!index || words[0].text !== list) return undefined;
      const number = Number(index.text);
      if (deleted.has(number)) throw new Error(`The formula "${formula}" needs it.`);
      const earlier = [...deleted].filter((each) => each < number);
      return { ...index, text: String(number - earlier.length) };
    }),
  );
}

/** @type {(document: SceneDocument, body: Path) => SensorDocument[]} */
const sensorsAt = (document, body) =>
  /** @type {SensorDocument[]} */ (listAt(document, [...body, "sensors"]));

/** @param {SensorDocument} sensor */
const sensorName = ({ name, kind = "rays" }) => name || kind;

/** Those of bodies, joints, zones, points and sensors. @param {SceneDocument} document */
export function namesIn(document) {
  const things = Object.keys(KIND_OF_LIST).flatMap((list) => pathsIn(document, list));
  return [[], ...things].flatMap((thing) => [
    thing.length > 0 && getAt(document, [...thing, "name"]),
    ...keysAt(document, [...thing, "points"]),
    ...sensorsAt(document, thing).map(sensorName),
  ]);
}

/**
 * Gives copies, and their points and sensors, names of their own. Formulas go on meaning the originals.
 * @param {SceneDocument} document
 * @param {Path[]} copies
 */
export function nameCopies(document, copies) {
  let edited = document;
  const taken = namesIn(document);
  /** @param {string} name */
  const claim = (name) => {
    const free = freeName(name, taken);
    taken.push(free);
    return free;
  };
  for (const copy of copies) {
    const name = getAt(document, [...copy, "name"]);
    if (typeof name === "string") edited = setAt(edited, [...copy, "name"], claim(name));
    for (const point of keysAt(document, [...copy, "points"])) {
      edited = rekey(edited, [...copy, "points", point], claim(point));
    }
    for (const [index, sensor] of sensorsAt(document, copy).entries()) {
      edited = setAt(edited, [...copy, "sensors", index, "name"], claim(sensorName(sensor)));
    }
  }
  return edited;
}
