// Explain one mistake: its reason, and a line for each of the two moves. Twin: _explaining.py.

import { mainCause } from "../advice/causes.js";
import { GRADES } from "../advice/config.js";
import { Future } from "../advice/futures.js";
import { DIRECTIONS, place, slide, tileOf } from "../rules/board.js";

/** @import { Step } from "../advice/futures.js" */
/** @import { Board } from "../rules/board.js" */
/** @import { Analysis, Solver } from "../solver/solver.js" */
/**
 * @typedef {object} Line How a move plays out. Cells are those of the board after its first slide.
 * @property {Step[]} steps
 * @property {number[]} marked The tiles that the reason is about.
 * @property {number[]} spawns The empty cells that the reason means by "here".
 */

const [REPLY, SEQUEL] = [{ depth: 2 }, { depth: 3 }];

/**
 * Why `played` is worse than the best move, and the lines of the two in that order.
 * @param {Solver} solver
 * @param {Board} board
 * @param {number} played
 * @param {Analysis} analysis
 */
export async function explain(solver, board, played, { values, lines }) {
  const [[best, top]] = values;
  const [worse, better] = [new Future(board, played), new Future(board, best)];
  for (const branch of [...worse.branches, ...better.branches]) {
    const [first] = (await solver.search(branch.board, REPLY)).values;
    if (first) [branch.reply, branch.risk] = [first[0], 1 - first[1]];
  }
  const cause = mainCause(worse, better, top - (new Map(values).get(played) ?? 0));
  const names = { played: DIRECTIONS[played], best: DIRECTIONS[best] };
  return {
    why: { code: cause.code, values: { ...names, ...cause.values } },
    lines: [
      await line(solver, board, lines[played], cause.worse),
      await line(solver, board, lines[best], cause.better),
    ],
  };
}

/**
 * The moves that show the cause and then the solver's, or else the line that it expected.
 * @param {Solver} solver
 * @param {Board} start
 * @param {Analysis["lines"][number]} expected
 * @param {import("../advice/causes.js").Showing} showing
 * @returns {Promise<Line>}
 */
async function line(solver, start, expected, showing = {}) {
  const { marked = [], spawns = [], opening = [], reply } = showing;
  let rest = expected;
  if (opening.length) {
    const board = opening.reduce(
      (it, step) => place(slide(it, step.direction).board, step.spawn),
      start,
    );
    const { lines, best } = await solver.search(board, SEQUEL);
    rest = best === null ? [] : lines[reply ?? best];
  }
  const sequel = rest.map(({ direction, cell, rank = 0 }) =>
    cell === undefined ? { direction } : { direction, spawn: { cell, tile: tileOf(rank) } },
  );
  return { steps: [...opening, ...sequel].slice(0, GRADES.LINE_MOVES), marked, spawns };
}
