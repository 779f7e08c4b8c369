// Local storage that never throws. What it has no room for waits in memory, and is tried again.

// Other sites on this host share the storage.
const PREFIX = "game2048:";

/** @type {Map<string, string | null>} Changes still to be made. Null removes a key. */
const waiting = new Map();
const storage = open();

function open() {
  try {
    localStorage.getItem(PREFIX);
    return localStorage;
  } catch {
    return null;
  }
}

export const isBlocked = storage === null;
export const isSaved = () => !waiting.size;

/** Told of each key that this page sets or removes. */
export const listeners = /** @type {((key: string) => void)[]} */ ([]);

/** @param {string} key */
export const get = (key) =>
  (waiting.has(key) ? waiting.get(key) : storage?.getItem(PREFIX + key)) ?? null;

/**
 * @param {string} key
 * @param {string} text
 * @param {string} [replaced] A key that goes once this one is safely there.
 */
export function set(key, text, replaced) {
  waiting.set(key, text);
  if (replaced && storage?.getItem(PREFIX + replaced)) waiting.set(replaced, null);
  else if (replaced) waiting.delete(replaced);
  flush();
  for (const listener of listeners) listener(key);
}

/**
 * Write now or not at all. Returns whether there was room.
 * @param {string} key
 * @param {string} text
 */
export function trySet(key, text) {
  try {
    storage?.setItem(PREFIX + key, text);
    return !isBlocked;
  } catch {
    return false;
  }
}

export function flush() {
  // In the order of their names, a game is written before anything that points to it.
  for (const key of [...waiting.keys()].sort()) {
    const text = waiting.get(key);
    if (!text) continue;
    if (!trySet(key, text)) return;
    waiting.delete(key);
  }
  for (const key of waiting.keys()) remove(key);
}

/** @param {string} key */
export function remove(key) {
  storage?.removeItem(PREFIX + key);
  waiting.delete(key);
  for (const listener of listeners) listener(key);
}

/** @param {string} start */
export function keys(start) {
  const stored = Object.keys(storage ?? {}).filter((key) => key.startsWith(PREFIX + start));
  const all = new Set([...stored.map((key) => key.slice(PREFIX.length)), ...waiting.keys()]);
  return [...all].filter((key) => key.startsWith(start) && waiting.get(key) !== null).sort();
}

/**
 * Return the fields of a JSON object, or none if the text is anything else.
 * @param {string | null} [text]
 * @returns {Record<string, any>}
 */
export function fieldsIn(text) {
  try {
    return { ...JSON.parse(text ?? "{}") };
  } catch {
    return {};
  }
}

/** @param {string} key */
export const getFields = (key) => fieldsIn(get(key));

/**
 * Sixteen hex digits that follow from the text.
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
 * @param {number} rest Milliseconds in which a burst of writes makes one call.
 */
export function watch(callback, rest) {
  let timer = 0;
  const soon = () => {
    if (timer) return;
    timer = setTimeout(() => {
      timer = 0;
      if (!document.hidden) callback();
    }, rest);
  };
  addEventListener("storage", soon);
  addEventListener("pageshow", soon);
  document.addEventListener("visibilitychange", soon);
}
