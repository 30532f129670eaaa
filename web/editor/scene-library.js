/**
 * The scenes that the user has edited, kept in the browser. Each is the text of a scene file, a
 * format that is already versioned, under a key of its own, so that no scene replaces another.
 * @import { SceneDocument } from "../../wasm/description.js"
 *
 * @typedef {object} Origin What the versions of one draft share. The library updates it.
 * @property {string} [key] where they are stored, once one of them is
 * @property {string} [text] the version last stored, or a starting point that is not worth storing
 *
 * @typedef {object} StoredScene
 * @property {string} key
 * @property {string} name
 * @property {string} text
 * @property {number} began in milliseconds since 1970; 0 when that is not known
 */
import { sceneText } from "../scene/document.js";

/** The first release kept its one draft here. Later keys add a dot and the time. */
const FIRST_KEY = "fgc-lab.editor-draft";
/** Holds the key of the scene that the editor opens on after a reload. */
const RESUME_KEY = "fgc-lab.editor-resume";

/** @param {string} text */
function nameIn(text) {
  try {
    return String(JSON.parse(text).name || "Unnamed scene");
  } catch {
    return "Damaged scene";
  }
}

export class SceneLibrary {
  #storage;

  /**
   * @param {() => Storage} storage a function, because a browser that withholds storage throws as
   *   soon as it is named
   */
  constructor(storage) {
    this.#storage = storage;
  }

  /** @returns {StoredScene[]} the newest first */
  list() {
    const keys = this.#attempt((storage) =>
      Array.from({ length: storage.length }, (_, index) => storage.key(index) ?? ""),
    );
    return (keys ?? [])
      .filter((key) => key.startsWith(FIRST_KEY))
      .map((key) => {
        const text = this.#read(key) ?? "";
        return { key, text, name: nameIn(text), began: Number(key.slice(FIRST_KEY.length + 1)) };
      })
      .sort((a, b) => b.began - a.began);
  }

  /** The scene that was last worked on, unless the user has put it aside. */
  toResume() {
    const wanted = this.#read(RESUME_KEY) ?? FIRST_KEY;
    return this.list().find(({ key }) => key === wanted);
  }

  /**
   * Where the edits of a scene belong: over its stored version, if it has one.
   * @param {SceneDocument} document
   * @returns {Origin}
   */
  originOf(document) {
    const text = sceneText(document);
    return { key: this.list().find((scene) => scene.text === text)?.key, text };
  }

  putAside() {
    this.#attempt((storage) => storage.setItem(RESUME_KEY, ""));
  }

  /**
   * Stores a version of a draft over the one before it.
   * @param {Origin} origin
   * @param {SceneDocument} document
   * @returns {boolean} false when the storage is full or withheld
   */
  keep(origin, document) {
    const text = sceneText(document);
    if (!origin.key && text === origin.text) return true;
    const key = this.#keyFor(origin, text);
    const isKept = this.#attempt((storage) => {
      storage.setItem(key, text);
      Object.assign(origin, { key, text });
      storage.setItem(RESUME_KEY, key);
      return true;
    });
    return isKept ?? false;
  }

  /** @param {string} key */
  remove(key) {
    this.#attempt((storage) => storage.removeItem(key));
  }

  /**
   * A scene that another tab has changed since is left alone, and this version goes beside it.
   * @param {Origin} origin
   * @param {string} text
   */
  #keyFor(origin, text) {
    if (origin.key && this.#read(origin.key) === origin.text) return origin.key;
    const scenes = this.list();
    const time = Math.max(Date.now(), (scenes.at(0)?.began || 0) + 1);
    return scenes.find((scene) => scene.text === text)?.key ?? `${FIRST_KEY}.${time}`;
  }

  /** @param {string} key */
  #read(key) {
    return this.#attempt((storage) => storage.getItem(key));
  }

  /**
   * @template T
   * @param {(storage: Storage) => T} work
   */
  #attempt(work) {
    try {
      return work(this.#storage());
    } catch {
      return undefined;
    }
  }
}
