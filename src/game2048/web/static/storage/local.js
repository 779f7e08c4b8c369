// Local storage that never throws. Where it is blocked, memory stands in for this visit.

// Other sites on this host share the storage.
const PREFIX = "game2048:";

/** @type {Map<string, string>} */
const memory = new Map();
const storage = open();
export const isLasting = storage !== null;

function open() {
  try {
    localStorage.getItem(PREFIX);
    return localStorage;
  } catch {
    return null;
  }
}

/** @param {string} key */
export const get = (key) => (storage ? storage.getItem(PREFIX + key) : (memory.get(key) ?? null));

/**
 * Returns false when there is no room.
 * @param {string} key
 * @param {string} text
 */
export function set(key, text) {
  try {
    if (storage) storage.setItem(PREFIX + key, text);
    else memory.set(key, text);
    return true;
  } catch {
    return false;
  }
}

/** @param {string} key */
export function remove(key) {
  storage?.removeItem(PREFIX + key);
  memory.delete(key);
}

/**
 * What follows `start` in each key that begins with it.
 * @param {string} start
 */
export function keysAfter(start) {
  const keys = storage ? Object.keys(storage) : [...memory.keys()].map((key) => PREFIX + key);
  const full = PREFIX + start;
  return keys.filter((key) => key.startsWith(full)).map((key) => key.slice(full.length));
}

/**
 * @param {string} key
 * @returns {Record<string, any>}
 */
export function getFields(key) {
  try {
    return JSON.parse(get(key) ?? "") ?? {};
  } catch {
    return {};
  }
}

/**
 * A key made from the text, so that storing it twice keeps one copy.
 * @param {string} text
 */
export function fingerprint(text) {
  let [a, b] = [text.length, 1];
  for (let index = 0; index < text.length; index++) {
    a = Math.imul(a ^ text.charCodeAt(index), 0x01000193);
    b = Math.imul(b ^ (b >>> 15) ^ a, 0x7feb352d);
  }
  return [a, b].map((half) => (half >>> 0).toString(16).padStart(8, "0")).join("");
}

/**
 * Call back whenever another tab may have written. A frozen tab misses storage events.
 * @param {() => void} callback
 */
export function watch(callback) {
  const ifVisible = () => document.hidden || callback();
  addEventListener("storage", ifVisible);
  addEventListener("pageshow", ifVisible);
  document.addEventListener("visibilitychange", ifVisible);
}
