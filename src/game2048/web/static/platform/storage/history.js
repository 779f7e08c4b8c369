// Every game that this browser has. None goes unless the player asks. Reading throws a DOMException
// when the database cannot be read, so that it is never taken for an empty one.

import { covers } from "../../core/records/lineage.js";
import { fromFields, toFields } from "../../core/records/record.js";
import { RecordError } from "../../core/records/replay.js";
import { merged } from "../../core/session/bests.js";
import { countAdvice, isPlayed, namesOf } from "../../core/session/keeping.js";
import { nullIfUnavailable, result, transact } from "./database.js";
import { durable, entryOf, merge, sync } from "./durable.js";
import * as local from "./local.js";
import { ABOUT_A_GAME, allNotes, getNote } from "./notes.js";
import { currentId, headOf, noteTry, read, store } from "./store.js";

/** @import { Game } from "../../core/rules/game.js" */
/** @import { Summary } from "./durable.js" */

const DAYS_RESTORABLE = 30;
const BUSY_MS = 40;

/** Return the games in local storage: all there are, when the database cannot be read. */
export const localGames = () =>
  localKeys().flatMap((key) => {
    const game = read(key);
    return game && isPlayed(game) ? game : [];
  });

const localKeys = () => [...local.keys("past:"), ...local.keys("game")];

/**
 * Return every game's summary, deleted ones too, in the order of their IDs.
 * @returns {Promise<Summary[]>}
 */
const summaries = () => transact("readonly", (tables) => result(tables.summaries.getAll()));

/**
 * Return a row for each game, deleted ones too: the game in progress, and then the newest first.
 * An imported practice game has `isMine`, and counts if the player has said that it is theirs.
 * @param {boolean} [isLocalOnly]
 * @returns {Promise<Summary[]>}
 */
export async function list(isLocalOnly) {
  await sync();
  const stored = isLocalOnly ? [] : await summaries();
  const waiting =
    durable.isFailing || isLocalOnly ? localGames().map((it) => entryOf(it).summary) : [];
  /** @type {Summary[]} */
  const rows = [...new Map([...stored, ...waiting].map((row) => [row.id, row])).values()];
  const claims = isLocalOnly ? new Map() : await allNotes("mine");
  // Replays that an earlier release imported have no note, and are known by their lack of a date.
  for (const row of rows)
    if (row.practice && (claims.has(row.id) || !row.date))
      row.counts = row.isMine = claims.get(row.id) === true;
  const current = currentId();
  return rows.sort((a, b) => +(b.id === current) - +(a.id === current) || b.time - a.time);
}

/** Return the record of every game that is not deleted. */
export async function allRecords() {
  await tidy();
  const [rows, records] = await transact("readonly", (tables) =>
    Promise.all([result(tables.summaries.getAll()), result(tables.records.getAll())]),
  );
  const waiting = durable.isFailing ? localGames().map(toFields) : [];
  const isOutdated = (/** @type {any} */ old) =>
    waiting.some((it) => it.id === old.id && covers(it, old));
  return [...waiting, ...records.filter((it, at) => !rows[at].deleted && !isOutdated(it))];
}

/**
 * Return a game, or with no ID the one in progress. Throws a RecordError if it cannot be read.
 * @param {string | null} [id] An ID of version 1 will do.
 * @returns {Promise<Game | null>}
 */
export async function open(id) {
  await (local.keys("past:").length ? tidy() : sync());
  if (!id) return store.open();
  const waiting = () => read(`past:${id}`) ?? localGames().find((it) => it.id === id);
  const game = store.load(id) ?? (durable.isFailing ? waiting() : null);
  if (game) return game;
  try {
    const [row, record] = await transact("readonly", ({ summaries, records }) =>
      Promise.all([result(summaries.get(id)), result(records.get(id))]),
    );
    if (row) return row.deleted ? null : fromFields(record);
    const newer = await getNote("link", id);
    return newer && newer !== id ? open(newer) : null;
  } catch (error) {
    throw error instanceof DOMException ? new RecordError(error.message) : error;
  }
}

/**
 * Add games, and return the ID of each and whether it was new, further on or deleted.
 * Throws a DOMException when there is no room.
 * @param {Game[]} games
 */
export async function add(games) {
  const entries = games.map(entryOf);
  const outcomes = await transact("readwrite", async (tables) => {
    const outcomes = [];
    for (const entry of entries) {
      const { deleted } = (await result(tables.summaries.get(entry.record.id))) ?? {};
      const { id, isNew } = await merge(tables, entry);
      const row = await result(tables.summaries.get(id));
      if (row.deleted) tables.summaries.put({ ...row, deleted: 0 }, id);
      outcomes.push({ id, isNew: isNew || Boolean(deleted && id === entry.record.id) });
    }
    return outcomes;
  });
  credit(entries.map(({ summary }, at) => ({ ...summary, id: outcomes[at].id })));
  return outcomes;
}

/**
 * Take in the first tries and the bests of these games.
 * @param {Summary[]} rows
 */
function credit(rows) {
  for (const row of rows) if (row.day && !row.practice) noteTry(row);
  store.bests(merged(...rows.filter((row) => !isRetry(row)).map((row) => row.bests ?? {})));
}

/**
 * Whether a daily game came after the day's first try, as one from another device can.
 * @param {Summary} row
 */
export const isRetry = ({ id, day }) => day !== null && store.firstTry(day) !== id;

/**
 * Turn items into games, a batch at a time, so that the page stays alive.
 * @template T
 * @param {T[]} items
 * @param {(item: T, index: number) => Game | null} toGame
 */
export async function* batches(items, toGame) {
  for (let index = 0; index < items.length; ) {
    await new Promise((resolve) => setTimeout(resolve));
    const [games, began] = [/** @type {Map<T, Game>} */ (new Map()), performance.now()];
    do {
      const game = toGame(items[index], index);
      if (game) games.set(items[index], game);
    } while (++index < items.length && performance.now() - began < BUSY_MS);
    yield games;
  }
}

/** Move in what earlier releases stored, and work out the bests and first tries from the games. */
export async function tidy() {
  await sync();
  store.open();
  await moveInVersion1().then(rebuild).catch(nullIfUnavailable);
  await sync();
}

async function moveInVersion1() {
  for await (const games of batches(local.keys("past:"), (key) => read(key))) {
    const [keys, outcomes] = [[...games.keys()], await add([...games.values()])];
    await transact("readwrite", ({ notes }) => {
      for (const [at, key] of keys.map((it) => it.slice("past:".length)).entries())
        notes.put({ kind: "link", key, value: outcomes[at].id }, ["link", key]);
    });
    for (const key of keys) local.remove(key);
  }
}

async function rebuild() {
  const rows = await summaries();
  credit(rows);
  const oldest = Date.now() - DAYS_RESTORABLE * 86_400_000;
  for (const { id, deleted } of rows) if (deleted && deleted < oldest) await erase(id);
  // An earlier release's summaries do not say what their games earned.
  const outdated = rows.filter((row) => !row.bests);
  const records = await transact("readonly", (tables) =>
    Promise.all(outdated.map(({ id }) => result(tables.records.get(id)))),
  );
  for await (const games of batches(records, readable)) {
    const fresh = [...games.values()].map((game) => entryOf(game).summary);
    credit(fresh);
    for (const { id, bests } of fresh) await amend(id, { bests });
  }
}

/**
 * Return a record's game, or null if it is damaged.
 * @param {import("../../core/records/record.js").Fields} record
 */
export function readable(record) {
  try {
    return fromFields(record ?? {});
  } catch (error) {
    if (error instanceof RecordError) return null;
    throw error;
  }
}

/** @type {(id: string, changes: Partial<Summary>) => Promise<void>} */
const amend = (id, changes) =>
  transact("readwrite", async ({ summaries }) => {
    const row = await result(summaries.get(id));
    if (row) summaries.put({ ...row, ...changes }, id);
  });

/**
 * Count the review of a game that could still go on as help.
 * @param {Game} game
 */
export function noteReviewed(game) {
  const latest = store.load(game.id) ?? game;
  if (countAdvice(latest)) store.save(latest);
  countAdvice(game);
}

/**
 * Delete a game so that it can be restored. Throws a DOMException if the database cannot keep it.
 * @param {string} id
 */
export async function remove(id) {
  await sync();
  if (durable.isFailing) throw new DOMException("the database cannot be written to");
  await amend(id, { deleted: Date.now(), wasCurrent: id === currentId() });
  await sync();
}

/**
 * Undo a deletion. The game in progress is that again, unless another has been played since.
 * @param {Summary} row
 */
export async function restore({ id, wasCurrent }) {
  await amend(id, { deleted: 0 });
  const [game, current] = [await open(id), store.open()];
  if (game && wasCurrent && !(current && isPlayed(current))) store.select(game, namesOf(game));
}

/**
 * Delete a game for good, with its notes.
 * @param {string} id
 */
export async function erase(id) {
  for (const key of local.keys("past:")) if (read(key)?.id === id) local.remove(key);
  for (let key = headOf(id); key; key = headOf(id)) local.remove(key);
  await transact("readwrite", ({ summaries, records, notes }) => {
    summaries.delete(id);
    records.delete(id);
    for (const kind of ABOUT_A_GAME) notes.delete([kind, id]);
  });
}

/** Return the stored texts that this version cannot read: damaged, or from a newer one. */
export function unreadable() {
  // A save is still in its place when there was no room to set it aside.
  const stuck = localKeys().filter((key) => !read(key));
  return [...local.keys("unreadable:"), ...stuck].flatMap((key) => {
    const text = local.get(key);
    return text === null ? [] : { key, text };
  });
}
