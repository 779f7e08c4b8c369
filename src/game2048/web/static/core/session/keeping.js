// Which games matter, and what a session needs of a store. Twin: keeping.py.

import { FALSE_START } from "../../config.js";

/** @import { Game } from "../rules/game.js" */
/** @import { Bests } from "./bests.js" */
/**
 * A game that was left, and can be brought back with one tap. `isEarlier`: another was left since.
 * @typedef {{id: string, score: number, isReal: boolean, isEarlier: boolean, movesLeft: number}} Offer
 */
/**
 * @typedef {object} Store
 * @property {Offer | null} offer
 * @property {(game: Game, names: string[]) => void} select Save a game as the one in progress,
 *   and as the one that each name recalls.
 * @property {(game: Game) => void} save
 * @property {(game: Game) => void} discard
 * @property {(id: string) => Game | null} load
 * @property {(name: string) => Game | null} recall
 * @property {(day: string) => string | null} firstTry The ID of the day's first try, even a deleted one.
 * @property {(earned: Bests) => Bests} bests Take in new figures, and return them all.
 */

/** @param {Game} game */
export const isPlayed = (game) => game.turns.length + game.undone.length > 0;

/**
 * Whether a game uses up its day's first try, which a move or a hint does.
 * @param {Game} game
 */
export const isTry = (game) => !!game.day && !game.practice && (isPlayed(game) || game.hints > 0);

/**
 * Whether it is an untouched opening, which is not kept: holding R must not fill the history.
 * @param {Game} game
 */
export const isBlank = (game) => opensNormally(game) && !isPlayed(game) && !isTry(game);

/**
 * Whether it has been played, and is more than a false start.
 * @param {Game} game
 */
export const isReal = (game) =>
  opensNormally(game)
    ? game.turns.length + game.undone.length >= FALSE_START || game.isOver
    : isPlayed(game);

/**
 * Return the ID of the game that this practice game was copied from, if it was.
 * @param {Game} game
 * @returns {string | undefined}
 */
export const originOf = (game) => game.extra.copy_of;

/**
 * Return the names that recall a game. A daily game or a copy leaves its size's game in place.
 * @param {Game} game
 */
export function namesOf(game) {
  if (game.day) return game.practice ? [] : ["daily"];
  return originOf(game) ? [] : [game.size.name];
}

/** @type {(game: Game) => Offer} */
export const offerOf = (game) => ({
  id: game.id,
  score: game.score,
  isReal: isReal(game),
  isEarlier: false,
  movesLeft: FALSE_START,
});

/**
 * Count advice that was given outside a game, as by a review, and return whether that changed it.
 * @param {Game} game
 */
export function countAdvice(game) {
  if (game.isOver || game.practice || game.hints) return false;
  game.hints = 1;
  return true;
}

/** @param {Game} game */
const opensNormally = ({ start }) => start.filter(Boolean).length === 2 && Math.max(...start) <= 2;
