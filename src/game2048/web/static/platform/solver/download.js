// Fetch a network on first use, and keep it for playing offline.

import { NETWORKS } from "../../config.js";
import { readBlockTable } from "../../core/solver/block.js";
import { readNetwork } from "../../core/solver/network.js";
import { cacheFor, stored, urlOf } from "./cache.js";

const STALLED_MS = 8000;

class Stalled extends Error {}

/**
 * @param {import("../../config.js").Role} role
 * @param {(share: number) => void} onProgress
 */
export async function loadNetwork(role, onProgress) {
  const url = urlOf(role);
  const read = role === "block" ? readBlockTable : readNetwork;
  try {
    const copy = await stored(role);
    if (copy) return await read(new Uint8Array(await copy.arrayBuffer()));
  } catch {
    // A damaged copy is replaced below.
  }
  const get = async (/** @type {RequestCache} */ mode) => {
    const file = await download(url, mode, NETWORKS[role].bytes, onProgress);
    try {
      return { file, network: await read(new Uint8Array(await file.arrayBuffer())) };
    } catch (cause) {
      throw new Error("its file arrived damaged", { cause });
    }
  };
  // The browser's own cache may hold a bad copy too.
  const { file, network } = await get("default").catch((error) =>
    error instanceof Stalled ? Promise.reject(error) : get("reload"),
  );
  const cache = await cacheFor(role);
  for (const old of (await cache?.keys()) ?? []) await cache?.delete(old);
  await cache?.put(url, new Response(file)).catch(() => {});
  return network;
}

/**
 * @param {string} url
 * @param {RequestCache} cache
 * @param {number} size
 * @param {(share: number) => void} onProgress
 */
async function download(url, cache, size, onProgress) {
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
      onProgress(Math.min(length / size, 1));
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
