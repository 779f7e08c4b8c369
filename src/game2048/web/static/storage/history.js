// Past games, a key each. Nothing here drops a game unless the player asks.

import { fromFields, isCount, loads, toFields } from "../records/record.js";
import { RecordError } from "../records/replay.js";
import { largestTile } from "../rules/board.js";
import * as local from "./local.js";

/** @import { Game } from "../rules/game.js" */
/** @typedef {ReturnType<typeof entryFor>} Entry */

// History leaves free as many characters as it takes, up to enough for the longest game.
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
  const key = `past:${id}`;
  // Padded first, to prove the headroom. The padding is harmless if the page dies in between.
  const fits = (/** @type {number} */ headroom) => local.set(key, text + " ".repeat(headroom));
  const hasRoom = fits(HEADROOM) || fits(Math.min(HEADROOM, totalSize()));
  return hasRoom && local.set(key, text) ? id : null;
}

/** @param {string} id */
const sizeOf = (id) => local.get(`past:${id}`)?.length ?? 0;
const totalSize = () => local.keysAfter("past:").reduce((sum, id) => sum + sizeOf(id), 0);

/**
 * The oldest games whose deletion is sure to make room for `game`, or none if no number would.
 * @param {Game} game
 * @param {string} [spare] The id of a game that must stay.
 */
export function inTheWayOf(game, spare) {
  const [needed, total] = [JSON.stringify(entryFor(game)).length, totalSize()];
  const ids = [];
  let freed = 0;
  for (const { id } of list().reverse()) {
    if (id === spare) continue;
    ids.push(id);
    freed += sizeOf(id);
    if (freed >= needed + Math.min(HEADROOM, total - freed)) return ids;
  }
  return [];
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
  // It is still in its place when there was no room to set it aside.
  if (local.get("game") !== null && !storedGame()) keys.push("game");
  return keys.map((key) => ({ key, text: local.get(key) ?? "" }));
}

/** @param {string} text */
export const setAside = (text) => local.set(`unreadable:${local.fingerprint(text)}`, text);

/** The stored game in progress, for pages that only look. Null if there is none to read. */
export function storedGame() {
  try {
    return loads(local.get("game") ?? "");
  } catch (error) {
    if (error instanceof RecordError) return null;
    throw error;
  }
}
