// What the browser holds until the server has it. It outlasts a reload, and every tab shares it.

const PREFIX = "kept/";
let store = "";

/**
 * Ids mean nothing in another data folder, which may be served at the same address.
 * @param {string} id
 */
export function keepFor(id) {
  store = id;
}

/** @param {string | null} key */
export const isKept = (key) => key === null || key.startsWith(PREFIX);
/** @param {string} start */
const keysFrom = (start) => Object.keys(localStorage).filter((key) => key.startsWith(start)).sort();
/** @param {string} key */
const valueOf = (key) => JSON.parse(localStorage.getItem(key) ?? "null");

/**
 * Things of one kind, each under a key of its own, so that no tab overwrites another's.
 * @template {{ id: string }} Thing
 */
export class Shelf {
  /** @param {string} kind */
  constructor(kind) {
    this.kind = kind;
  }

  /** @param {string} id */
  #key(id) {
    return `${PREFIX}${store}/${this.kind}/${id}`;
  }

  /** @returns {Thing[]} In the order of their ids. */
  all() {
    return keysFrom(this.#key("")).map(valueOf).filter(Boolean);
  }

  /** @param {Thing} thing */
  put(thing) {
    localStorage.setItem(this.#key(thing.id), JSON.stringify(thing));
  }

  /** @param {string} id */
  has(id) {
    return localStorage.getItem(this.#key(id)) !== null;
  }

  /** @param {string} id */
  remove(id) {
    localStorage.removeItem(this.#key(id));
  }
}

/**
 * @param {"assignment" | "firstVersion"} owner
 * @param {number} id
 */
export function forget(owner, id) {
  for (const key of keysFrom(`${PREFIX}${store}/`)) {
    if (valueOf(key)?.[owner] === id) localStorage.removeItem(key);
  }
}

export function forgetEverything() {
  for (const key of keysFrom(PREFIX)) localStorage.removeItem(key);
}
