// The lines that play out a move beside a better one. Twin: explaining.py.

import { GRADES } from "../advice/config.js";
import { DIRECTIONS, isOver, place, slide, tileOf } from "../rules/board.js";

/** @import { Cause } from "../advice/causes.js" */
/** @import { Step } from "../advice/jams.js" */
/** @import { Board } from "../rules/board.js" */
/** @import { Analysis } from "../solver/solver.js" */
/**
 * @typedef {object} Line How a move plays out. Cells are those of the board after its first slide.
 * @property {Step[]} steps
 * @property {number[]} marked The cells that the reason is about.
 * @property {number[]} spawns The empty cells that the reason means by "a new tile here".
 */

/**
 * The lines of the move played and of the better one: the cause's, or the solver's.
 * @type {(board: Board, cause: Cause, analysis: Analysis) => Line[]}
 */
export function linesOf(board, { values, marked = [[], []], spawns = [], opening }, { lines }) {
  const [played, best] = [values.played, values.best].map((name) =>
    lines[DIRECTIONS.indexOf(`${name}`)].map(({ direction, cell, rank = 0 }) =>
      cell === undefined ? { direction } : { direction, spawn: { cell, tile: tileOf(rank) } },
    ),
  );
  const better = best.slice(0, GRADES.LINE_MOVES);
  for (const { direction, spawn } of better) {
    board = slide(board, direction).board;
    if (spawn) board = place(board, spawn);
  }
  // Lines use the worst new tiles. Drop one that ends the game, or the better move would look bad.
  if (isOver(board)) better.push({ direction: better.splice(-1)[0].direction });
  return [
    { steps: (opening ?? played).slice(0, GRADES.LINE_MOVES), marked: marked[0], spawns },
    { steps: better, marked: marked[1], spawns: [] },
  ];
}
