// IndexedDB as promises. `summaries` and `records` go by a game's ID, and `notes` by [kind, key].

const TABLES = /** @type {const} */ (["summaries", "records", "notes"]);
// Safari has been known to leave a request to open unanswered.
const PATIENCE_MS = 10_000;

/** @typedef {Record<(typeof TABLES)[number], IDBObjectStore>} Tables */

/** @type {Promise<IDBDatabase | null> | null} */
let opening = null;

/** The database, or null where the browser has none to give. */
export function database() {
  opening ??= new Promise((resolve, reject) => {
    const request = indexedDB.open("game2048", 1);
    request.onupgradeneeded = () => {
      for (const name of TABLES) request.result.createObjectStore(name);
    };
    result(request).then(resolve, reject);
    setTimeout(reject, PATIENCE_MS);
  }).then(
    (opened) => {
      opened.onversionchange = opened.onclose = () => {
        opened.close();
        opening = null;
      };
      return opened;
    },
    () => null,
  );
  return opening;
}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
export const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/**
 * Do `work` as one transaction, and return once it is on the disk. Without a database, the result
 * is undefined. A full disk throws a DOMException. `work` may await nothing but `result`.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(tables: Tables) => T | Promise<T>} work
 */
export async function transact(mode, work) {
  const transaction = (await database())?.transaction(TABLES, mode, { durability: "strict" });
  if (!transaction) return undefined;
  const done = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error ?? new DOMException("it was cut short"));
  });
  const tables = Object.fromEntries(TABLES.map((name) => [name, transaction.objectStore(name)]));
  const working = (async () => work(/** @type {Tables} */ (tables)))();
  // Half a change is worse than none. It may have ended already, and then this throws.
  working.catch(() => transaction.abort()).catch(() => {});
  return (await Promise.all([working, done]))[0];
}
