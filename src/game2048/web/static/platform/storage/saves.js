// Games in local storage. Like git's objects, a save is never overwritten: each change goes under
// a new key, and then the key that it came from is removed. So two tabs that move at once leave
// two saves, and neither can harm the other. A game's newest save is its head.

import { dumps, fromFields, loads, parse } from "../../core/records/record.js";
import { RecordError } from "../../core/records/replay.js";
import * as local from "./local.js";

/** @import { Game } from "../../core/rules/game.js" */

const TAB = Math.random().toString(36).slice(2, 6);

/** @type {WeakMap<Game, string>} The key that each game was last read from or written to. */
export const keyOf = new WeakMap();
/** @type {WeakMap<Game, number>} When the history's copy that each grew from was saved. */
export const baseOf = new WeakMap();

/** @param {string} id */
export const headOf = (id) => local.keys(`game:${id}:`).at(-1);

/** What `write` put in a key. Version 1's keys have no time, tab or base. */
export function partsOf(key = "") {
  const [, id, time, tab, base = 0] = key.split(":");
  return { id, time: Number(time) || 0, isOwn: tab === TAB, base: Number(base) };
}

/** Version 1 had one game in progress under `game`, and the others under `past:`. */
export const allKeys = () => [...local.keys("past:"), ...local.keys("game")];

/** @param {Game} game */
export function write(game) {
  const newest = partsOf(headOf(game.id)).time;
  const time = `${Math.max(Date.now(), newest + 1)}`.padStart(13, "0");
  const key = `game:${game.id}:${time}:${TAB}:${baseOf.get(game) ?? 0}`;
  local.set(key, dumps(game), keyOf.get(game));
  keyOf.set(game, key);
}

/**
 * Throws a RecordError when the save is damaged, or from a newer version.
 * @param {string} key
 */
export function read(key) {
  const text = local.get(key) ?? "";
  const game = key.startsWith("past:") ? fromFields(parse(text).record ?? {}) : loads(text);
  keyOf.set(game, key);
  baseOf.set(game, partsOf(key).base);
  return game;
}

/**
 * The game under a key. An unreadable one is moved out of the way, whole, if there is room.
 * @param {string | undefined} key
 * @param {(error: RecordError) => void} [onFault]
 */
export function readOrSetAside(key, onFault) {
  const text = key === undefined ? null : local.get(key);
  if (key === undefined || text === null) return null;
  try {
    return read(key);
  } catch (error) {
    if (!(error instanceof RecordError)) throw error;
    if (setAside(text)) local.remove(key);
    onFault?.(error);
    return null;
  }
}

/** @param {string} text */
export const setAside = (text) => local.trySet(`unreadable:${local.fingerprint(text)}`, text);

/**
 * Whether `later` is `earlier`, or what it became with no move lost.
 * @param {import("../../core/records/record.js").Fields} later
 * @param {import("../../core/records/record.js").Fields} earlier
 */
export function covers(later, earlier) {
  const [line, start] = [later, earlier].map((it) => it.moves + it.undone);
  const isSameGame = ["seed", "start", "practice"].every((name) => later[name] === earlier[name]);
  // Along one line, every undo is counted, and each move played again adds to `moves`.
  const lead =
    line.length - start.length ||
    later.undos - earlier.undos ||
    later.moves.length - earlier.moves.length ||
    later.hints - earlier.hints;
  return isSameGame && line.startsWith(start) && lead >= 0;
}
