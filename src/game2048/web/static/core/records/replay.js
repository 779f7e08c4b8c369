// What every format shares: the limits, and checking moves by playing them. Twin: replay.py.

import { DIRECTIONS } from "../rules/board.js";
import { BoardError } from "../rules/size.js";

/** @import { Game } from "../rules/game.js" */
/** @typedef {[number, import("../rules/spawn.js").Spawn, number | null]} Move */

export class RecordError extends Error {}

/**
 * @param {number} moves
 * @param {import("../rules/size.js").Size} size
 */
export function checkLength(moves, { maxMoves }) {
  if (moves <= maxMoves) return;
  const limit = maxMoves.toLocaleString("en");
  throw new RecordError(`that has over ${limit} moves, more than any game can last`);
}

/**
 * @param {Game} game
 * @param {Iterable<Move>} moves
 */
export function replay(game, moves) {
  for (const [direction, spawn, ms] of moves) {
    const number = game.turns.length + 1;
    try {
      if (game.move(direction, spawn, ms)) continue;
    } catch (error) {
      if (!(error instanceof BoardError)) throw error;
      throw new RecordError(`move ${number}: its new tile cannot appear, as ${error.message}`);
    }
    throw new RecordError(`move ${number}: ${DIRECTIONS[direction]} moves nothing`);
  }
}
