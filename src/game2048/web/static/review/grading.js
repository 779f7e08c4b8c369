// Grade one move. Twin: _grading.py.

import { GRADES } from "../advice/config.js";
import { cost, loss } from "../advice/risk.js";
import { explain } from "./explaining.js";

/** @import { Analysis, Solver } from "../solver/solver.js" */
/** @typedef {{board: import("../rules/board.js").Board, played: number}} Move */
/**
 * @typedef {object} GradedMove
 * @property {number} played
 * @property {number} best The move that Hint gives, or the one played when its grade is best.
 * @property {"best" | "good" | "mistake" | "blunder"} grade
 * @property {number} loss The rise in the square root of the risk. It decides the grade.
 * @property {number} cost The rise in the fourth root of the risk. It ranks the key moments.
 * @property {number} safety The chance of not losing soon, with the best move.
 * @property {boolean} [isSuspect] The screen has left it for `confirm`.
 * @property {import("../advice/words.js").Reason} [why]
 * @property {import("./explaining.js").Line[]} [lines] The move played, and the better one.
 * @property {number[]} [accepted] The answers that a retry accepts.
 * @property {number} [lead] The cost of the second best move: how clear the best one is.
 */

/**
 * Grade a move by short searches, which can only pass it or suspect it.
 * @type {(solver: Solver, move: Move) => Promise<GradedMove>}
 */
export async function screen(solver, { board, played }) {
  for (let stage = 0; ; stage++) {
    const [depth, suspect] = GRADES.SCREENS[stage];
    const move = passed(played, await solver.search(board, { depth }));
    if (move.loss < suspect) return move;
    if (stage === GRADES.SCREENS.length - 1) return { ...move, isSuspect: true };
  }
}

/**
 * Grade a move by Hint's own search, and explain it if it is flagged.
 * @type {(solver: Solver, move: Move, alwaysExplain: boolean) => Promise<GradedMove>}
 */
export async function confirm(solver, { board, played }, alwaysExplain) {
  const analysis = await solver.search(board);
  const move = passed(played, analysis);
  if (move.cost < GRADES.ABOUT_AS_GOOD) return move;
  move.best = analysis.values[0][0];
  if (move.loss < GRADES.MISTAKE) move.grade = "good";
  else move.grade = move.loss < GRADES.BLUNDER ? "mistake" : "blunder";
  if (move.grade === "good" && !alwaysExplain) return move;
  const accepted = analysis.values
    .filter(([, value]) => cost(value, move.safety) < GRADES.ABOUT_AS_GOOD)
    .map(([way]) => way);
  const lead = cost(analysis.values[1][1], move.safety);
  return { ...move, accepted, lead, ...(await explain(solver, board, played, analysis)) };
}

/**
 * A move with its figures, and nothing held against it.
 * @type {(played: number, analysis: Analysis) => GradedMove}
 */
function passed(played, { values }) {
  const [value, safety] = [new Map(values).get(played) ?? 0, values[0][1]];
  const figures = { loss: loss(value, safety), cost: cost(value, safety), safety };
  return { played, best: played, grade: "best", ...figures };
}
