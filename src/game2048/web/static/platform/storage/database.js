// IndexedDB as promises. `summaries` and `records` go by a game's ID, and `notes` by [kind, key].

const TABLES = /** @type {const} */ (["summaries", "records", "notes"]);
// Safari has been known to leave a request to open unanswered.
const PATIENCE_MS = 10_000;

/** @typedef {Record<(typeof TABLES)[number], IDBObjectStore>} Tables */

/** @type {Promise<IDBDatabase> | null} */
let connection = null;

/** @type {Set<IDBTransaction>} */
const underWay = new Set();
/** @type {Promise<unknown> | undefined} Settles when a page that the player left is shown again. */
let returned;

// A page that is kept for the Back button stops running, and in WebKit its unfinished transaction
// would block every other page. What is aborted is still in local storage, and is tried again.
addEventListener("pagehide", ({ persisted }) => {
  if (!persisted) return;
  returned = new Promise((resolve) => addEventListener("pageshow", resolve, { once: true }));
  // `abort` throws if a transaction has only its commit left, which needs no script.
  for (const it of underWay) (async () => it.abort())().catch(() => {});
});

function connect() {
  connection ??= new Promise((resolve, reject) => {
    const request = indexedDB.open("game2048", 1);
    request.onupgradeneeded = () => {
      for (const name of TABLES) request.result.createObjectStore(name);
    };
    result(request).then(resolve, reject);
    setTimeout(reject, PATIENCE_MS);
  }).then(
    (database) => Object.assign(database, { onversionchange: () => database.close() }),
    () => {
      connection = null;
      throw new DOMException("the browser’s database does not open");
    },
  );
  return connection;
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
 * Do `work` as one transaction, and return its result once that is on the disk. Throws a
 * DOMException if the database is missing, broken or full. `work` may await nothing but `result`,
 * and may be run twice.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(tables: Tables) => T | Promise<T>} work
 */
export async function transact(mode, work) {
  const database = await connect();
  try {
    return await attempt(database, mode, work);
  } catch (error) {
    if (!(error instanceof DOMException)) throw error;
    // A connection can close under the page with no event, as it does in Safari.
    database.close();
    connection = null;
    return attempt(await connect(), mode, work);
  }
}

/** @type {<T>(database: IDBDatabase, mode: IDBTransactionMode, work: (tables: Tables) => T | Promise<T>) => Promise<T>} */
async function attempt(database, mode, work) {
  await returned;
  const transaction = database.transaction(TABLES, mode, { durability: "strict" });
  underWay.add(transaction);
  const done = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error ?? new DOMException("it was cut short"));
  }).finally(() => underWay.delete(transaction));
  const tables = Object.fromEntries(TABLES.map((name) => [name, transaction.objectStore(name)]));
  const working = (async () => work(/** @type {Tables} */ (tables)))();
  // Half a change is worse than none. `abort` throws if the transaction has ended already.
  working.catch(() => transaction.abort()).catch(() => {});
  return (await Promise.all([working, done]))[0];
}

/**
 * For a `catch`: return null for the database's failure, and throw any other error again.
 * @param {unknown} error
 */
export function nullIfUnavailable(error) {
  if (error instanceof DOMException) return null;
  throw error;
}
