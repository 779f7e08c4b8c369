// The session's store: the working copy, in local storage, of the few games that are in play.
// It can be read and written at once. `durable.js` takes it to the database, which outlasts a crash.
//
// A save is never overwritten: each change goes under a new key, and then the old key is removed.
// So two tabs that move at once leave two saves. A game's newest save is its head.

import { FALSE_START } from "../../config.js";
import { parse } from "../../core/records/fields.js";
import { covers } from "../../core/records/lineage.js";
import { dumps, fromFields, loads, toFields } from "../../core/records/record.js";
import { RecordError } from "../../core/records/replay.js";
import { merged } from "../../core/session/bests.js";
import { isTry, offerOf } from "../../core/session/keeping.js";
import * as local from "./local.js";

/** @import { Game } from "../../core/rules/game.js" */
/** @import { Offer } from "../../core/session/keeping.js" */
/** @typedef {Record<string, {id: string, date: string}>} Days Each day's first try, and its start. */

const TAB = Math.random().toString(36).slice(2, 6);

/** @type {WeakMap<Game, string>} The key that each game was last read from or written to. */
const keyOf = new WeakMap();
/** @type {Game | null} The session's game, which `read` has no need to replay. */
let playing = null;

/** @param {string} id */
export const headOf = (id) => local.keys(`game:${id}:`).at(-1);

export const currentId = () => local.get("ref:current");

/** The games that are in progress: the current one, each size's and the daily one. */
export const idsInProgress = () => local.keys("ref:").map((key) => local.get(key) ?? "");

/**
 * Make a record its game's head, and return the new key.
 * @type {(id: string, text: string, replaced?: string, time?: number) => string}
 */
export function write(id, text, replaced, time = Date.now()) {
  const newest = Number(headOf(id)?.split(":")[2] ?? 0);
  const key = `game:${id}:${`${Math.max(time, newest + 1)}`.padStart(13, "0")}:${TAB}`;
  local.set(key, text, replaced);
  return key;
}

/**
 * Return the game under a key. An unreadable one is moved out of the way, whole, if there is room.
 * @param {string | undefined} key
 * @returns {Game | null}
 */
export function read(key) {
  const text = key === undefined ? null : local.get(key);
  if (key === undefined || text === null) return null;
  if (playing && keyOf.get(playing) === key) return playing;
  try {
    const game = key.startsWith("past:") ? fromFields(parse(text).record ?? {}) : loads(text);
    keyOf.set(game, key);
    return game;
  } catch (error) {
    if (!(error instanceof RecordError)) throw error;
    if (setAside(text)) local.remove(key);
    store.onNews("unreadable", error.message);
    return null;
  }
}

/** @param {string} text */
export const setAside = (text) => local.trySet(`unreadable:${local.fingerprint(text)}`, text);

/**
 * Take in first tries, and return them all. Of two for one day, the one that began earlier stays.
 * @param {Record<string, any>} [others]
 * @returns {Days}
 */
export function days(others = {}) {
  const all = local.getFields("days");
  const earlier = Object.entries(others).filter(([day, it]) => {
    const isValid = /^[\d-]{10}$/.test(day) && [it?.id, it?.date].every((x) => x === `${x}`);
    return isValid && !(all[day]?.date <= it.date);
  });
  for (const [day, { id, date }] of earlier) all[day] = { id, date };
  if (earlier.length) local.set("days", JSON.stringify(all));
  return all;
}

/** @param {{id: string, day: string | null, date: string | null}} game */
export const noteTry = ({ id, day, date }) => days({ [`${day}`]: { id, date: date ?? `${day}` } });

/** @type {(id: string) => Game | null} */
const load = (id) => read(headOf(id));

/** @type {(name: string) => Game | null} */
const recall = (name) => load(local.get(`ref:${name}`) ?? "");

export const store = {
  /** @type {(code: "unreadable" | "parted", detail?: string) => void} */
  onNews: () => {},

  /** @returns {Offer | null} */
  get offer() {
    const offer = /** @type {Offer} */ (local.getFields("offer"));
    return offer.id && headOf(offer.id) ? offer : null;
  },

  set offer(offer) {
    if (offer) local.set("offer", JSON.stringify(offer));
    else local.remove("offer");
  },

  /** @param {Record<string, unknown>} [earned] */
  bests(earned = {}) {
    const stored = local.getFields("bests");
    const all = merged(stored, earned);
    if (Object.keys(all).some((name) => all[name] !== stored[name]))
      local.set("bests", JSON.stringify({ ...stored, ...all }));
    return all;
  },

  /** @param {Game} game */
  save(game) {
    if (isTry(game) && !store.firstTry(game.day ?? "")) noteTry(game);
    keyOf.set(game, write(game.id, dumps(game), keyOf.get(game)));
  },

  /** @type {(game: Game, names: string[]) => void} */
  select(game, names) {
    store.save(game);
    for (const name of [...names, "current"]) local.set(`ref:${name}`, game.id);
  },

  /** @param {Game} game */
  discard: (game) => local.remove(keyOf.get(game) ?? ""),

  load,
  recall,

  /** @type {(day: string) => string | null} */
  firstTry: (day) => days()[day]?.id ?? null,

  /** Return the game in progress, taking up what earlier releases left. */
  open() {
    const daily = local.get("days") === null && store.recall("daily");
    if (daily && isTry(daily)) noteTry(daily);
    return adoptVersion1() ?? store.recall("current");
  },

  /**
   * Return the game in progress now: `game` itself unless another tab has changed that, and null
   * if it has been deleted.
   * @param {Game} game
   */
  latest(game) {
    playing = game;
    const [mine, id] = [keyOf.get(game) ?? "", currentId() ?? game.id];
    if (headOf(id) === mine) return game;
    const theirs = store.load(id);
    const isOvertaken = theirs?.id === game.id && mine.endsWith(TAB) && local.get(mine) !== null;
    if (isOvertaken && !covers(toFields(theirs), toFields(game))) store.onNews("parted");
    if (theirs || currentId()) return theirs;
    // The site's data has been cleared under the open page, which may have the only copy.
    store.select(game, [game.size.name]);
    return game;
  },
};

/** Version 1 kept its game in progress under `game`, and the others under `past:`. */
function adoptVersion1() {
  const game = read("game");
  if (!game) return null;
  // A tab of that version may have stayed open, and played on beside this one.
  const isStage = (/** @type {Game | null} */ it) => !it || covers(toFields(game), toFields(it));
  const current = store.recall("current");
  if (current && isStage(current)) game.id = current.id;
  while (!isStage(store.load(game.id))) game.id = local.fingerprint(game.id);
  const movesLeft = FALSE_START - game.turns.length;
  const left = movesLeft > 0 && read(`past:${local.get("previous")}`);
  if (left && !headOf(left.id) && left.id !== game.id) {
    // Its old key stays until the history has it, so that old links go on working.
    write(left.id, dumps(left));
    store.offer = { ...offerOf(left), movesLeft };
  }
  local.remove("previous");
  // The old key goes last, so that a kill at any step leads here again.
  keyOf.delete(game);
  store.select(game, [game.size.name]);
  local.set("ref:current", game.id, "game");
  return game;
}
