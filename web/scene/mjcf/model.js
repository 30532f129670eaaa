// A model as MuJoCo would compile it, with the plane that it moves in and its parts' names.

import { DefaultClasses } from "./attributes.js";
import { readBodies } from "./bodies.js";
import { findMasses } from "./inertia.js";
import { findPlane } from "./plane.js";
import { readSettings } from "./settings.js";
import { at, titleOf } from "./source.js";

/**
 * @import { Attributes } from "./attributes.js"
 * @import { Body } from "./bodies.js"
 * @import { Element } from "./source.js"
 * @typedef {{ given: Attributes }} Part
 */

export class Model {
  /** @type {string[]} What could not be kept as it was. */
  notes = [];
  /** @type {Map<Part, string>} */
  #names = new Map();

  /** @param {Element} root */
  constructor(root) {
    this.root = root;
    this.classes = new DefaultClasses(root);
    this.settings = readSettings(root, this.notes);
    this.bodies = readBodies(root, this.classes, this.settings);
    this.world = this.bodies[0];
    this.joints = this.bodies.flatMap((body) => body.joints);
    this.geoms = this.bodies.flatMap((body) => body.geoms);
    this.sites = this.bodies.flatMap((body) => body.sites);
    this.plane = findPlane(this.joints);
    this.masses = findMasses(this.bodies.slice(1), this.settings, this.plane.normal);

    // Formulas reach bodies and points by their bare names, so those two must differ.
    const placeNames = new Set(["world"]);
    this.#names.set(this.world, "world");
    this.#name(this.bodies.slice(1), "body", placeNames);
    this.#name(this.sites, "site", placeNames);
    this.#name(this.joints, "joint", new Set());
  }

  /**
   * @param {Part[]} parts
   * @param {string} kind
   * @param {Set<string>} taken
   */
  #name(parts, kind, taken) {
    const stated = new Set();
    for (const { given } of parts.filter((part) => part.given.text("name"))) {
      if (stated.has(given.text("name"))) throw given.refusal("has the name of an earlier one");
      stated.add(given.text("name"));
    }
    for (const [index, part] of parts.entries()) {
      const wanted = part.given.text("name");
      let name = wanted || `${kind}_${index}`;
      while (taken.has(name) || (name !== wanted && stated.has(name))) name += `_${kind}`;
      if (wanted && name !== wanted) this.note(part, `is called ${name}, as its name is taken`);
      taken.add(name);
      this.#names.set(part, name);
    }
  }

  /** Its name in the scene. @param {Part} part */
  nameOf(part) {
    return /** @type {string} */ (this.#names.get(part));
  }

  /**
   * The part that an attribute names.
   * @template {Part} Kind
   * @param {Kind[]} parts
   * @param {Attributes} given
   * @param {string} attribute
   */
  find(parts, given, attribute) {
    const name = given.text(attribute);
    if (!name) throw given.fault(attribute, "is missing");
    /** @type {(part: Part) => string | undefined} */
    const statedName = (part) => (part === this.world ? "world" : part.given.text("name"));
    const found = parts.find((part) => statedName(part) === name);
    if (!found) throw given.fault(attribute, `names "${name}", which the model does not have`);
    return found;
  }

  /** A body's place in the scene: its centre of mass. @param {Body} body */
  originOf(body) {
    return this.plane.project(this.masses.get(body)?.centre ?? body.pose.position);
  }

  /**
   * A point of the model, from a body's place in the scene.
   * @param {Body} body
   * @param {number[]} point
   */
  pointOn(body, point) {
    const origin = this.originOf(body);
    return this.plane.project(point).map((value, axis) => value - origin[axis]);
  }

  /**
   * @param {Part} part
   * @param {string} text Follows the part's title.
   */
  note({ given }, text) {
    this.notes.push(at(given.element, `${titleOf(given.element)} ${text}.`));
  }
}
