// Past games, a key each. Nothing here drops a game unless the player asks.

import { fromFields, isCount, toFields } from "../records/record.js";
import { largestTile } from "../rules/board.js";
import * as local from "./local.js";

/** @import { Game } from "../rules/game.js" */
/** @typedef {ReturnType<typeof entryFor>} Entry */

// History always leaves this many characters free: enough for the longest game there can be.
const HEADROOM = 250_000;

/**
 * A record, with what a list needs to show it without replaying it.
 * @param {Game} game
 */
export const entryFor = (game) => ({
  saved: Date.now(),
  score: game.score,
  tile: largestTile(game.board),
  moves: game.turns.length,
  over: game.isOver,
  record: toFields(game),
});

/**
 * Keep a game, and return its id, or null when there is no room.
 * @param {Game} game
 */
export function add(game) {
  const entry = entryFor(game);
  const id = local.fingerprint(JSON.stringify(entry.record));
  if (find(id)) return id;
  const text = JSON.stringify(entry);
  // Padded first, to prove the headroom. The padding is harmless if the page dies in between.
  const key = `past:${id}`;
  return local.set(key, text + " ".repeat(HEADROOM)) && local.set(key, text) ? id : null;
}

/** @param {string} id */
export function find(id) {
  const entry = local.getFields(`past:${id}`);
  const isWhole =
    [entry.saved, entry.score, entry.tile, entry.moves].every(isCount) &&
    typeof entry.record?.moves === "string";
  return isWhole ? /** @type {Entry} */ (entry) : null;
}

/**
 * Throws a RecordError when the game is damaged.
 * @param {string} id
 */
export function open(id) {
  const entry = find(id);
  return entry && fromFields(entry.record);
}

/** @param {string} id */
export const remove = (id) => local.remove(`past:${id}`);

/** @param {Entry} entry */
export const timeOf = (entry) => Date.parse(entry.record.date ?? "") || entry.saved;

/** Newest first. */
export function list() {
  const entries = local.keysAfter("past:").flatMap((id) => {
    const entry = find(id);
    return entry ? [{ id, ...entry }] : [];
  });
  return entries.sort((a, b) => timeOf(b) - timeOf(a) || b.saved - a.saved);
}

/** Stored text that this version cannot read: damaged, or from a newer one. */
export function unreadable() {
  const damaged = local.keysAfter("past:").filter((id) => !find(id));
  const keys = [
    ...local.keysAfter("unreadable:").map((id) => `unreadable:${id}`),
    ...damaged.map((id) => `past:${id}`),
  ];
  return keys.map((key) => ({ key, text: local.get(key) ?? "" }));
}

/** @param {string} text */
export const setAside = (text) => local.set(`unreadable:${local.fingerprint(text)}`, text);
