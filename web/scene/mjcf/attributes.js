// An element's attributes as numbers and choices, with the model's default classes behind them.

import { childrenOf, ModelError, titleOf } from "./source.js";

/** @import { Element } from "./source.js" */

const NUMBER = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
/** Between these, no volume or inertia overflows or vanishes. */
const [SMALLEST, LARGEST] = [1e-30, 1e12];

/** These are all spellings of one element, and share one default. */
const ACTUATOR_TAGS = ["general", "motor", "position", "velocity"];

/** @param {string} tag */
function defaultTagsOf(tag) {
  if (ACTUATOR_TAGS.includes(tag)) return ACTUATOR_TAGS;
  if (tag === "connect") return ["equality"];
  return tag === "spatial" || tag === "fixed" ? ["tendon"] : [tag];
}

export class Attributes {
  /**
   * @param {Element} element
   * @param {Element[]} [layers] What sets its attributes, the last word last.
   */
  constructor(element, layers = [element]) {
    this.element = element;
    this.layers = layers;
  }

  /** The last layer that sets any of `names`. @param {string[]} names */
  setter(...names) {
    for (const { asked } of this.layers) {
      for (const name of names) asked.add(name);
    }
    return this.layers.findLast(({ attributes }) => names.some((name) => name in attributes));
  }

  /** @param {string} name */
  text(name) {
    return this.setter(name)?.attributes[name];
  }

  /**
   * @template {string} Choice
   * @param {string} name
   * @param {Choice[]} choices The first is the default.
   * @returns {Choice}
   */
  choice(name, choices) {
    const value = this.text(name)?.trim() ?? choices[0];
    const chosen = choices.find((choice) => choice === value);
    if (chosen) return chosen;
    throw this.fault(name, `must be one of ${choices.join(", ")}, not "${value}"`);
  }

  /**
   * A layer that gives fewer numbers than `defaults` keeps the rest from those before it.
   * @param {string} name
   * @param {number[]} defaults
   * @param {number} [fewest]
   */
  numbers(name, defaults, fewest = defaults.length) {
    const values = [...defaults];
    if (!this.setter(name)) return values;
    for (const layer of this.layers.filter(({ attributes }) => name in attributes)) {
      const given = parseNumbers(layer, name);
      if (given.length < fewest || given.length > defaults.length) {
        const wanted = fewest < defaults.length ? `${fewest} to ${defaults.length}` : fewest;
        throw new ModelError(layer, `${name} needs ${wanted} numbers, and has ${given.length}.`);
      }
      values.splice(0, given.length, ...given);
    }
    return values;
  }

  /**
   * @param {string} name
   * @param {number} [fallback]
   */
  number(name, fallback = 0) {
    return this.numbers(name, [fallback])[0];
  }

  /**
   * A number that cannot be negative.
   * @param {string} name
   * @param {number} [fallback]
   */
  amount(name, fallback = 0) {
    const value = this.number(name, fallback);
    if (value < 0) throw this.fault(name, "cannot be negative");
    return value;
  }

  /**
   * A range, if it is in force: when its switch says so, or says nothing and the range is given.
   * @param {string} name
   * @param {string} switchName
   */
  limits(name, switchName) {
    const limited = this.choice(switchName, ["auto", "true", "false"]);
    const [low, high] = this.numbers(name, [0, 0]);
    if (limited === "false" || (limited === "auto" && low === 0 && high === 0)) return undefined;
    if (low >= high) throw this.fault(name, "must run from a lower number to a higher one");
    return [low, high];
  }

  /**
   * @param {string} name
   * @param {string} fault
   */
  fault(name, fault) {
    const place = this.setter(name) ?? this.element;
    return new ModelError(place, `${name} of ${titleOf(this.element)} ${fault}.`);
  }

  /** @param {string} reason Follows the element's title. */
  refusal(reason) {
    return new ModelError(this.element, `${titleOf(this.element)} ${reason}.`);
  }
}

/**
 * @param {Element} element
 * @param {string} name
 */
function parseNumbers(element, name) {
  const words = element.attributes[name].split(/\s+/).filter(Boolean);
  const wrong = words.find((word) => !NUMBER.test(word) || Math.abs(Number(word)) > LARGEST);
  if (wrong === undefined) {
    return words.map(Number).map((value) => (Math.abs(value) < SMALLEST ? 0 : value));
  }
  const advice = wrong.includes(",") ? " Use a decimal point, and spaces between numbers." : "";
  throw new ModelError(element, `${name} holds "${wrong}", which is not a usable number.${advice}`);
}

/**
 * The attributes of a section that may be written several times, such as <option>.
 * @param {Element[]} parents
 * @param {string} tag
 */
export function section(parents, tag) {
  const layers = childrenOf(parents, tag);
  return new Attributes(layers.at(-1) ?? parents[0], layers);
}

export class DefaultClasses {
  /** Each class's <default> elements, from the outermost in. @type {Map<string, Element[]>} */
  #chains = new Map();

  /** @param {Element} root */
  constructor(root) {
    const outermost = childrenOf([root], "default");
    this.#chains.set("main", outermost);
    this.#addClasses(outermost, outermost);
  }

  /**
   * @param {Element[]} parents
   * @param {Element[]} chain
   */
  #addClasses(parents, chain) {
    for (const element of childrenOf(parents, "default")) {
      const name = element.attributes.class;
      if (!name) throw new ModelError(element, "a nested <default> needs a class.");
      if (this.#chains.has(name)) throw new ModelError(element, `the class "${name}" is repeated.`);
      this.#chains.set(name, [...chain, element]);
      this.#addClasses([element], [...chain, element]);
    }
  }

  /**
   * @param {Element} element
   * @param {string} [inherited] The nearest `childclass`.
   */
  of(element, inherited = "main") {
    const name = element.attributes.class ?? inherited;
    const chain = this.#chains.get(name);
    if (!chain) throw new ModelError(element, `there is no default class "${name}".`);
    const tags = defaultTagsOf(element.tag);
    const layers = chain.flatMap(({ children }) =>
      children.filter(({ tag }) => tags.includes(tag)),
    );
    return new Attributes(element, [...layers, element]);
  }
}
