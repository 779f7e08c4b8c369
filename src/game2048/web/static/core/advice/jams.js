// The exact chance that a crowded board dies within a few moves. Twin: jams.py.

import { emptyCells, place, slide } from "../rules/board.js";
import { greatest } from "../strategy/home.js";
import { slides } from "../strategy/recipe.js";

/** @import { Board, Direction } from "../rules/board.js" */
/** @import { Spawn } from "../rules/spawn.js" */
/** @typedef {{direction: Direction, spawn?: Spawn}} Step */
/** @typedef {{spawn: Spawn, chance: number, board: Board}} Outcome A new tile, and the board with it. */

/**
 * The chance that the game ends within so many new tiles, against the best defence.
 * @type {(slid: Board, tiles: number) => number}
 */
export function jamChance(slid, tiles) {
  if (emptyCells(slid).length > tiles) return 0;
  return outcomes(slid).reduce(
    (total, it) => total + it.chance * defence(it.board, tiles - 1).chance,
    0,
  );
}

/**
 * The likeliest way that a jam comes about.
 * @type {(start: Board, first: Direction, tiles: number) => Required<Step>[]}
 */
export function jamLine(start, first, tiles) {
  const options = outcomes(slide(start, first).board).map((it) => ({
    ...it,
    reply: defence(it.board, tiles - 1),
  }));
  const { spawn, board, reply } = greatest(options, (it) => it.chance * it.reply.chance);
  const rest = reply.way === undefined ? [] : jamLine(board, reply.way, tiles - 1);
  return [{ direction: first, spawn }, ...rest];
}

/**
 * The slide with the least chance of a jam within so many new tiles, and that chance.
 * @type {(board: Board, tiles: number) => {way?: Direction, chance: number}}
 */
export function defence(board, tiles) {
  let best;
  for (const [way, slid] of slides(board)) {
    const chance = jamChance(slid, tiles);
    if (!best || chance < best.chance) best = { way, chance };
    if (!chance) break;
  }
  return best ?? { chance: 1 };
}

/** @type {(slid: Board) => Outcome[]} */
export const outcomes = (slid) =>
  emptyCells(slid).flatMap((cell, _, empty) =>
    [2, 4].map((tile) => ({
      spawn: { cell, tile },
      chance: (tile === 2 ? 9 : 1) / (10 * empty.length),
      board: place(slid, { cell, tile }),
    })),
  );
