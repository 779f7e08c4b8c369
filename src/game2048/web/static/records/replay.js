// What every format shares: the limits, and checking moves by playing them. Twin: _replay.py.

import { BoardError, DIRECTIONS } from "../rules/board.js";

/** @import { Game } from "../rules/game.js" */
/** @typedef {[number, import("../rules/spawn.js").Spawn]} Move */

export const MAX_BYTES = 2 * 2 ** 20;
const MAX_MOVES = 200_000;

export class RecordError extends Error {}

/** @param {number} moves */
export function checkLength(moves) {
  if (moves > MAX_MOVES)
    throw new RecordError("that has over 200,000 moves, more than any game can last");
}

/**
 * @param {Game} game
 * @param {Iterable<Move>} moves
 */
export function replay(game, moves) {
  for (const [direction, spawn] of moves) {
    const number = game.turns.length + 1;
    try {
      if (game.move(direction, spawn)) continue;
    } catch (error) {
      if (!(error instanceof BoardError)) throw error;
      throw new RecordError(`move ${number}: its new tile cannot appear, as ${error.message}`);
    }
    throw new RecordError(`move ${number}: ${DIRECTIONS[direction]} moves nothing`);
  }
}
