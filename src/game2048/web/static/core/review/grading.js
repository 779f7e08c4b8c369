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
 * @property {number} safety The chance of not losing soon, always by the first screen.
 * @property {boolean} [isSuspect] The screen has left it for `confirm`.
 * @property {import("../advice/words.js").Reason} [why]
 * @property {import("./explaining.js").Line[]} [lines] The move played, and the better one.
 * @property {number[]} [accepted] The answers that a retry accepts.
 * @property {number} [lead] The cost of the second best move: how clear the best one is.
 */

const [GLANCE, LOOK] = [{ depth: 2 }, { depth: 3 }];

/**
 * Grade a move by short searches, which can only pass it or suspect it.
 * @type {(solver: Solver, move: Move) => Promise<GradedMove>}
 */
export async function screen(solver, { board, played }) {
  const glanced = await glance(solver, { board, played });
  if (glanced.loss < GRADES.GLANCE_LOSS) return glanced;
  const move = measured(glanced, await solver.search(board, LOOK));
  const enough = 1 - move.safety < GRADES.SICK_RISK ? GRADES.LOOK_LOSS : GRADES.BLUNDER;
  return move.loss < enough ? move : { ...move, isSuspect: true };
}

/**
 * Grade a move by Hint's own search, and explain it if it is flagged.
 * @type {(solver: Solver, move: Move, alwaysExplain: boolean) => Promise<GradedMove>}
 */
export async function confirm(solver, { board, played }, alwaysExplain) {
  const analysis = await solver.search(board);
  const move = measured(await glance(solver, { board, played }), analysis);
  if (move.cost < GRADES.ABOUT_AS_GOOD) return move;
  const [[best, top], [, second]] = analysis.values;
  move.best = best;
  if (move.loss < GRADES.MISTAKE) move.grade = "good";
  else move.grade = move.loss < GRADES.BLUNDER ? "mistake" : "blunder";
  if (move.grade === "good" && !alwaysExplain) return move;
  const accepted = analysis.values
    .filter(([, value]) => cost(value, top) < GRADES.ABOUT_AS_GOOD)
    .map(([way]) => way);
  const explanation = await explain(solver, board, played, analysis);
  return { ...move, accepted, lead: cost(second, top), ...explanation };
}

/**
 * A move with its figures, and nothing held against it.
 * @type {(solver: Solver, move: Move) => Promise<GradedMove>}
 */
async function glance(solver, { board, played }) {
  const analysis = await solver.search(board, GLANCE);
  const safety = analysis.values[0][1];
  return measured({ played, best: played, grade: "best", loss: 0, cost: 0, safety }, analysis);
}

/** @type {(move: GradedMove, analysis: Analysis) => GradedMove} */
function measured(move, { values }) {
  const [value, top] = [new Map(values).get(move.played) ?? 0, values[0][1]];
  return { ...move, loss: loss(value, top), cost: cost(value, top) };
}
