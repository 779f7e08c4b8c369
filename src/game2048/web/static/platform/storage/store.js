// The session's store: which saves are the game in progress, the offer and each size's game.
// These stay in local storage, where they can be read at once. `history.js` takes the rest.

import { FALSE_START } from "../../config.js";
import { toFields } from "../../core/records/record.js";
import { isReal } from "../../core/session/keeping.js";
import { bests } from "./bests.js";
import * as local from "./local.js";
import { allKeys, covers, headOf, keyOf, partsOf, readOrSetAside, write } from "./saves.js";

/** @import { Game } from "../../core/rules/game.js" */
/** @import { Offer } from "../../core/session/keeping.js" */

export const currentId = () => local.get("ref:current");

/** The saves that something points to. */
export const pinnedKeys = () =>
  [...local.keys("ref:").map(local.get), local.getFields("offer").id].map(headOf);

/** The rest. Version 1's `game` is none of them, since a tab may still be playing it. */
export function strayKeys() {
  const pinned = pinnedKeys();
  return allKeys().filter((key) => key !== "game" && !pinned.includes(key));
}

/** @type {(id: string) => Game | null} */
const load = (id) => readOrSetAside(headOf(id), reportFault);

/** @type {(name: string) => Game | null} */
const recall = (name) => load(local.get(`ref:${name}`) ?? "");

export const store = {
  bests,
  save: write,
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

  /** @type {(game: Game, names: string[]) => void} */
  select(game, names) {
    write(game);
    for (const name of [...names, "current"]) local.set(`ref:${name}`, game.id);
  },

  /** @param {Game} game */
  discard: (game) => local.remove(keyOf.get(game) ?? ""),

  load,
  recall,

  /** The game in progress, which is version 1's if that has been played since. */
  open: () => adoptVersion1() ?? recall("current"),

  /**
   * The game in progress now: `game` itself unless another tab has changed that, and null if it
   * has been deleted.
   * @param {Game} game
   */
  latest(game) {
    const [mine, id] = [keyOf.get(game) ?? "", currentId() ?? game.id];
    if (headOf(id) === mine) return game;
    const theirs = load(id);
    const hasParted = theirs?.id === game.id && partsOf(mine).isOwn && local.get(mine) !== null;
    if (hasParted && !covers(toFields(theirs), toFields(game))) store.onNews("parted");
    // With the site's data cleared under an open page, the page has the only copy.
    if (theirs || currentId()) return theirs;
    store.select(game, [game.size.name]);
    return game;
  },
};

/** @param {Error} error */
const reportFault = (error) => store.onNews("unreadable", error.message);

function adoptVersion1() {
  const game = readOrSetAside("game", reportFault);
  if (!game) return null;
  // A tab of that version may have stayed open, and played on beside this one.
  const follows = (/** @type {Game | null} */ it) => !it || covers(toFields(game), toFields(it));
  const current = recall("current");
  if (current && follows(current)) game.id = current.id;
  while (!follows(load(game.id))) game.id = local.fingerprint(game.id);
  const movesLeft = FALSE_START - game.turns.length;
  const left = movesLeft > 0 && readOrSetAside(`past:${local.get("previous")}`);
  if (left && !headOf(left.id) && left.id !== game.id) {
    // Its old key stays until the history has it, so that old links go on working.
    keyOf.delete(left);
    write(left);
    store.offer = { id: left.id, isReal: isReal(left), isOwn: false, movesLeft };
  }
  local.remove("previous");
  // The old key goes last, so that a kill at any step leads here again.
  keyOf.delete(game);
  store.select(game, [game.size.name]);
  local.set("ref:current", game.id, "game");
  return game;
}
