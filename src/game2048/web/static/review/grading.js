// Grade one move. Twin: _grading.py.

import { GRADES } from "../config.js";
import { reason } from "./reasons.js";

/** @import { Search } from "../solver/search.js" */
/**
 * @typedef {object} GradedMove
 * @property {number} best
 * @property {"best" | "good" | "mistake" | "blunder"} grade
 * @property {number} loss The share of the best move's value that was given up.
 * @property {number} cost The value given up.
 * @property {string} [reason] Only a flagged move has one.
 * @property {number[]} [accepted] The answers that a retry accepts.
 */

/**
 * @param {Search} judge
 * @param {Search} solver
 * @param {import("../rules/board.js").Board} board
 * @param {number} played
 * @returns {GradedMove}
 */
export function gradeMove(judge, solver, board, played) {
  const ranked = judge.analyse(board);
  const values = new Map(ranked);
  const [favourite, top] = ranked[0];
  const costOf = (/** @type {number} */ way) => top - (values.get(way) ?? 0);
  const lossOf = (/** @type {number} */ way) => (top > 0 ? costOf(way) / top : 0);
  const [loss, cost] = [lossOf(played), costOf(played)];
  if (loss <= GRADES.BEST) return { best: played, grade: "best", loss, cost };
  if (loss < GRADES.MISTAKE) return { best: favourite, grade: "good", loss, cost };

  const [[hint]] = solver.analyse(board);
  if (hint === played) return { best: played, grade: "best", loss: 0, cost: 0 };
  const best = lossOf(hint) <= GRADES.ABOUT_AS_GOOD ? hint : favourite;
  return {
    best,
    grade: loss < GRADES.BLUNDER ? "mistake" : "blunder",
    loss,
    cost,
    reason: reason(board, played, best),
    accepted: [0, 1, 2, 3].filter((way) => way === hint || lossOf(way) <= GRADES.ABOUT_AS_GOOD),
  };
}
