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
  const { steps: better, end } = playable(board, best);
  // Lines take the worst new tiles, and one that ends the game would belie the better move.
  if (isOver(end)) better.push({ direction: better.splice(-1)[0].direction });
  return [
    { steps: playable(board, opening ?? played).steps, marked: marked[0], spawns },
    { steps: better, marked: marked[1], spawns: [] },
  ];
}

/**
 * A line's first steps, and the board after them. The solver sees the largest tiles halved, so its
 * line may go on from a merge that never happens.
 * @type {(board: Board, line: Step[]) => {steps: Step[], end: Board}}
 */
function playable(board, line) {
  const steps = [];
  for (const { direction, spawn } of line.slice(0, GRADES.LINE_MOVES)) {
    const { board: slid, moved } = slide(board, direction);
    if (!moved) break;
    if (!spawn || slid[spawn.cell]) return { steps: [...steps, { direction }], end: slid };
    steps.push({ direction, spawn });
    board = place(slid, spawn);
  }
  return { steps, end: board };
}
