// Fetches the solver's files on first use, checks them, and keeps them for playing offline.

import { NETWORKS } from "../../config.js";
import { cacheFor, stored, urlOf } from "./cache.js";
import { unpack } from "./unpacking.js";

/** @import { Role } from "../../config.js" */

const STALLED_MS = 8000;

class Stalled extends Error {}

/** @type {Map<Role, Promise<unknown>>} */
const fetchedAhead = new Map();

/**
 * @param {(share: number) => void} onProgress
 * @returns {import("../../core/solver/solver.js").Source}
 */
export const sourceOfFiles = (onProgress) => ({
  async engine() {
    if (!self.WebAssembly)
      throw new Error("this browser has WebAssembly turned off, as in Lockdown Mode");
    const file = await download(new URL("../../core/solver/engine.wasm", import.meta.url).href);
    // Not streamed, because some hosts send the wrong type.
    return (await WebAssembly.instantiate(await file.arrayBuffer())).instance;
  },
  async file(role) {
    await fetchedAhead.get(role);
    return load(role, onProgress);
  },
  expect: fetchAhead,
});

/**
 * Store a file before it is needed, unless the player is saving data.
 * @param {Role} role
 */
export function fetchAhead(role) {
  const { connection } = /** @type {{connection?: {saveData: boolean}}} */ (navigator);
  if (connection?.saveData || !self.caches) return;
  if (!fetchedAhead.has(role)) {
    // It is checked when it is used. Unpacking it now would hold up hints.
    const fetchOnce = async () => (await stored(role)) || keep(role, await download(urlOf(role)));
    // What fails now is tried again when it is needed.
    fetchedAhead.set(
      role,
      fetchOnce().catch(() => {}),
    );
  }
  return fetchedAhead.get(role);
}

/**
 * Return a file unpacked, from this browser if it has a sound copy, and else from the site.
 * @param {Role} role
 * @param {(share: number) => void} [onProgress]
 */
async function load(role, onProgress) {
  const [url, expected] = [urlOf(role), NETWORKS[role]];
  try {
    const copy = await stored(role);
    if (copy) return await unpack(await copy.blob(), expected);
  } catch {
    // A damaged copy is replaced below.
  }
  const get = async (/** @type {RequestCache} */ mode) => {
    const file = await download(url, mode, (bytes) =>
      onProgress?.(Math.min(bytes / expected.bytes, 1)),
    );
    return { file, content: await unpack(file, expected) };
  };
  // The browser's own cache may hold a bad copy too.
  const { file, content } = await get("default").catch((error) =>
    error instanceof Stalled ? Promise.reject(error) : get("reload"),
  );
  await keep(role, file);
  return content;
}

/**
 * Store a file in place of its earlier versions.
 * @param {Role} role
 * @param {Blob} file
 */
async function keep(role, file) {
  const cache = await cacheFor(role);
  for (const old of (await cache?.keys()) ?? []) await cache?.delete(old);
  await cache?.put(urlOf(role), new Response(file)).catch(() => {});
}

/**
 * @param {string} url
 * @param {RequestCache} cache
 * @param {(bytes: number) => void} onProgress
 */
async function download(url, cache = "default", onProgress = () => {}) {
  const stop = new AbortController();
  const parts = [];
  let timer = setTimeout(() => stop.abort(), STALLED_MS);
  /** @type {Response | undefined} */
  let response;
  try {
    onProgress(0);
    response = await fetch(url, { cache, signal: stop.signal });
    const reader = response.ok ? response.body?.getReader() : undefined;
    for (let length = 0; reader; ) {
      const { value } = await reader.read();
      if (!value) return new Blob(parts);
      parts.push(value);
      length += value.length;
      onProgress(length);
      clearTimeout(timer);
      timer = setTimeout(() => stop.abort(), STALLED_MS);
    }
  } catch {
    if (stop.signal.aborted) throw new Stalled("its download stalled");
    throw new Error(response ? "its download broke off" : "its first use needs a connection");
  } finally {
    clearTimeout(timer);
  }
  const trouble = response.status === 404 ? "does not have its file" : "failed to send it";
  throw new Error(`the site ${trouble} (error ${response.status})`);
}
