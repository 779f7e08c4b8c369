// Every game that this browser has, wherever it is stored. None goes unless the player asks.

import { fromFields, toFields } from "../../core/records/record.js";
import { isPlayed } from "../../core/session/keeping.js";
import { add, summarise, tidy } from "./archive.js";
import { result, transact } from "./database.js";
import * as local from "./local.js";
import { ABOUT_A_GAME, getNote, mergeNotes } from "./notes.js";
import { allKeys, baseOf, covers, headOf, partsOf, read, readOrSetAside } from "./saves.js";
import { currentId, store } from "./store.js";

/** @import { Game } from "../../core/rules/game.js" */
/** @import { Summary } from "./archive.js" */
/** @import { Fields } from "../../core/records/record.js" */

/**
 * The games in local storage, and those of `table` that none of them has grown from.
 * A game that is on its way from one to the other is found in the first.
 * @param {"summaries" | "records"} table
 */
async function everything(table) {
  const saves = allKeys().flatMap((key) => {
    const game = readOrSetAside(key);
    return game && (isPlayed(game) || key.startsWith("past:")) ? [{ key, game }] : [];
  });
  const bases = new Set(saves.map(({ game }) => `${game.id} ${baseOf.get(game)}`));
  const stored = await transact("readonly", async (tables) => {
    const summaries = await result(tables.summaries.getAll());
    const rows = table === "records" ? await result(tables.records.getAll()) : summaries;
    const arrived = new Set();
    for (const { game } of saves) {
      const copy = await result(tables.records.get(game.id));
      if (copy && covers(toFields(game), copy)) arrived.add(game.id);
    }
    return rows.filter((_, index) => {
      const { id, saved } = summaries[index];
      return !arrived.has(id) && !bases.has(`${id} ${saved}`);
    });
  });
  return { saves, stored: stored ?? [] };
}

/**
 * The game in progress, and then the newest first.
 * @returns {Promise<Summary[]>}
 */
export async function list() {
  const { saves, stored } = await everything("summaries");
  const current = headOf(currentId() ?? "");
  const live = saves.map(({ key, game }) => ({
    ...summarise(game, partsOf(key).time),
    // A save that is no head waits for IndexedDB, and until then goes by its key.
    id: key === headOf(game.id) ? game.id : key,
    isCurrent: key === current,
  }));
  return [...live, ...stored].sort(
    (a, b) => b.isCurrent - a.isCurrent || b.time - a.time || b.saved - a.saved,
  );
}

/** @returns {Promise<Fields[]>} */
export async function allRecords() {
  const { saves, stored } = await everything("records");
  return [...saves.map(({ game }) => toFields(game)), ...stored];
}

/** @param {string} id */
const keyFor = (id) => headOf(id) ?? allKeys().find((key) => key === id || key === `past:${id}`);

/**
 * With no ID, the game in progress. Throws a RecordError when the game is damaged.
 * @param {string | null} [id] An ID of version 1 will do.
 * @returns {Promise<Game | null>}
 */
export async function open(id) {
  if (!id) return store.open();
  // Moving a game of version 1 is what notes where its old ID leads.
  if (keyFor(id)?.startsWith("past:")) await tidy();
  const key = keyFor(id);
  if (key) return read(key);
  const found = await transact("readonly", ({ summaries, records }) =>
    Promise.all([result(summaries.get(id)), result(records.get(id))]),
  );
  if (!found?.[0]) {
    const newer = await getNote("link", id);
    return newer && newer !== id ? open(newer) : null;
  }
  const game = fromFields(found[1]);
  baseOf.set(game, found[0].saved);
  return game;
}

/**
 * Delete a game, and return a function that puts it back.
 * @param {string} id
 */
export async function remove(id) {
  const [game, key] = [await open(id), keyFor(id)];
  const notes = await transact("readwrite", async (tables) => {
    const review = await result(tables.notes.get(["review", id]));
    tables.summaries.delete(id);
    tables.records.delete(id);
    for (const kind of ABOUT_A_GAME) tables.notes.delete([kind, id]);
    return [review];
  });
  if (key) local.remove(key);
  return async () => {
    if (game) await add([fromFields(toFields(game))]);
    await mergeNotes(notes ?? []);
  };
}

/** Stored text that this version cannot read: damaged, or from a newer one. */
export function unreadable() {
  // A save is still in its place when there was no room to set it aside.
  const stuck = allKeys().filter((key) => !readOrSetAside(key) && local.get(key) !== null);
  return [...local.keys("unreadable:"), ...stuck].map((key) => {
    const text = local.get(key) ?? "";
    const erase = async () => {
      local.remove(key);
      return async () => local.set(key, text);
    };
    return { text, erase };
  });
}
