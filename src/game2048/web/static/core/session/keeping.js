// Which games matter, and what a session needs of a store. Twin: _keeping.py.

import { FALSE_START } from "../../config.js";

/** @import { Game } from "../rules/game.js" */
/** @import { Bests } from "./bests.js" */
/**
 * A game that was left, and can be brought back with one tap. `isOwn`: Autoplay went on from it.
 * @typedef {{id: string, isReal: boolean, isOwn: boolean, movesLeft: number}} Offer
 */
/**
 * @typedef {object} Store
 * @property {Offer | null} offer
 * @property {(game: Game, names: string[]) => void} select Save a game as the one in progress,
 *   and as the one that each name recalls.
 * @property {(game: Game) => void} save
 * @property {(game: Game) => void} discard
 * @property {(id: string) => Game | null} load
 * @property {(name: string) => Game | null} recall The last game of a size, or the last first try
 *   at a "daily" game.
 * @property {(earned: Bests) => Bests} bests Take in new figures, and return them all.
 */

/** @param {Game} game */
export const isPlayed = (game) => game.turns.length + game.undone.length > 0;

/**
 * An untouched opening: holding R down must not fill the history.
 * @param {Game} game
 */
export const isBlank = (game) => opensNormally(game) && !isPlayed(game);

/**
 * Played, and more than a false start.
 * @param {Game} game
 */
export const isReal = (game) =>
  opensNormally(game)
    ? game.turns.length + game.undone.length >= FALSE_START || game.isOver
    : isPlayed(game);

/** @param {Game} game */
const opensNormally = ({ start }) => start.filter(Boolean).length === 2 && Math.max(...start) <= 2;
