// Putting games into the history. A save leaves local storage only after IndexedDB has it, so a
// game that was left, a killed tab's and one from version 1 all take the same path.

import { fromFields, toFields } from "../../core/records/record.js";
import { largestTile } from "../../core/rules/board.js";
import { earned, merged } from "../../core/session/bests.js";
import { isPlayed, isReal } from "../../core/session/keeping.js";
import { bests } from "./bests.js";
import { database, result, transact } from "./database.js";
import * as local from "./local.js";
import {
  allKeys,
  baseOf,
  covers,
  headOf,
  keyOf,
  partsOf,
  read,
  readOrSetAside,
  write,
} from "./saves.js";
import { pinnedKeys, strayKeys } from "./store.js";

/** @import { Game } from "../../core/rules/game.js" */
/** @import { Tables } from "./database.js" */
/** @typedef {ReturnType<typeof summarise>} Summary */

const BUSY_MS = 40;

/**
 * What a list needs, so that it has no game to replay.
 * @param {Game} game
 */
export const summarise = (game, saved = Date.now()) => ({
  id: game.id,
  saved,
  size: game.size.name,
  date: game.date,
  time: Date.parse(game.date ?? "") || saved,
  day: game.day,
  score: game.score,
  tile: largestTile(game.board),
  moves: game.turns.length,
  ms: game.elapsed,
  over: game.isOver,
  won: game.win !== null,
  practice: game.practice,
  hints: game.hints,
  undos: game.undos,
  counts: !game.practice && isReal(game),
  isCurrent: false,
});

/**
 * Add games, each unless it is there already. Returns how many were new or further on.
 * Throws a DOMException when there is no room.
 * @param {Game[]} games
 */
export async function add(games) {
  bests(merged(...games.map(earned)));
  const addAll = async (/** @type {Tables | null} */ tables) => {
    let added = 0;
    for (const game of games) if (await addOne(game, tables)) added++;
    return added;
  };
  return (await transact("readwrite", addAll)) ?? addAll(null);
}

/**
 * Two lines of play under one ID are two games. The second takes an ID that follows from the
 * first, so that it finds itself there if it comes again.
 * @param {Game} game
 * @param {Tables | null} tables Without them, games go to local storage.
 */
async function addOne(game, tables) {
  for (; ; game.id = local.fingerprint(game.id)) {
    const [fields, head] = [toFields(game), headOf(game.id)];
    const isLive = head && head !== keyOf.get(game) && (!tables || pinnedKeys().includes(head));
    const live = isLive ? readOrSetAside(head) : null;
    const stored = tables && !live && (await result(tables.summaries.get(game.id)));
    const other = live ? toFields(live) : stored && (await result(tables.records.get(game.id)));
    const grewFromIt = stored && stored.saved === baseOf.get(game);
    if (other && !grewFromIt) {
      if (covers(other, fields)) return false;
      if (!covers(fields, other)) continue;
    }
    if (tables && !live) {
      const saved = Math.max(Date.now(), (stored?.saved ?? 0) + 1);
      tables.summaries.put(summarise(game, saved), game.id);
      tables.records.put(fields, game.id);
      return true;
    }
    baseOf.set(game, (live && baseOf.get(live)) ?? 0);
    write(game);
    if (local.isSaved()) return true;
    local.remove(keyOf.get(game) ?? "");
    if (!tables) throw new DOMException("there is no room", "QuotaExceededError");
  }
}

/**
 * Turn items into games, a batch at a time, so that the page stays alive.
 * @template T
 * @param {T[]} items
 * @param {(item: T, index: number) => Game | null} toGame
 */
export async function* batches(items, toGame) {
  for (let index = 0; index < items.length; ) {
    await new Promise((resolve) => setTimeout(resolve));
    const [games, began] = [/** @type {Game[]} */ ([]), performance.now()];
    do {
      const game = toGame(items[index], index);
      if (game) games.push(game);
    } while (++index < items.length && performance.now() - began < BUSY_MS);
    yield games;
  }
}

let queue = Promise.resolve(true);

/** Move every save that nothing points to into the history. Returns false if it cannot. */
export function tidy() {
  queue = queue.then(sweep).catch((error) => {
    if (error instanceof DOMException) return false;
    throw error;
  });
  return queue;
}

async function sweep() {
  if (!(await database())) return false;
  await setApartNamesakes();
  for await (const games of batches(strayKeys(), (key) => readOrSetAside(key))) {
    const keys = games.map((game) => keyOf.get(game) ?? "");
    const oldIds = keys.map((key) => key.match(/^past:(.*)/)?.[1]);
    await add(games.filter((game, index) => isPlayed(game) || oldIds[index]));
    await transact("readwrite", ({ notes }) => {
      for (const [index, key] of oldIds.entries())
        if (key) notes.put({ kind: "link", key, value: games[index].id }, ["link", key]);
    });
    // One may have been resumed meanwhile.
    const pinned = pinnedKeys();
    for (const key of keys) if (!pinned.includes(key)) local.remove(key);
  }
  local.flush();
  return true;
}

/** A game in the history that shares a live game's ID, and is not what that grew from, moves on. */
async function setApartNamesakes() {
  if (!local.isSaved()) return;
  await transact("readwrite", async (tables) => {
    for (const key of new Set(pinnedKeys())) {
      const { id, base } = partsOf(key);
      const stored = id && (await result(tables.summaries.get(id)));
      if (!stored || stored.saved === base || !pinnedKeys().includes(headOf(id))) continue;
      const game = fromFields(await result(tables.records.get(id)));
      tables.summaries.delete(id);
      tables.records.delete(id);
      await addOne(game, tables);
    }
  });
}

/** Copy the games that local storage has no room for, before the page goes. */
export const rescue = () =>
  add(allKeys().filter(local.isWaiting).map(read).filter(isPlayed)).catch(() => {});

let hasAsked = false;

/** Ask the browser not to evict the games, once there are some: Firefox asks the player in turn. */
export function askToPersist(hasGames = local.get("offer") !== null) {
  if (hasGames && !hasAsked) navigator.storage?.persist?.().catch(() => {});
  hasAsked ||= hasGames;
}
