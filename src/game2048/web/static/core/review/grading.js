// Grade one move. Twin: grading.py.

import { causeOf, mainCause, makesTheWin, recipeLeads } from "../advice/causes.js";
import { GRADES } from "../advice/config.js";
import { hintedMove, valueOfWay } from "../advice/hints.js";
import { cost, isWorse, loss } from "../advice/risk.js";
import { lapseBeside } from "../strategy/lapses.js";
import { linesOf } from "./explaining.js";

/** @import { Cause } from "../advice/causes.js" */
/** @import { Board } from "../rules/board.js" */
/** @import { Analysis, Solver } from "../solver/solver.js" */
/** @import { Home, Rule } from "../strategy/config.js" */
/** @typedef {{board: Board, played: number, home: Home}} Move `home` is the one that Hint takes. */
/**
 * @typedef {object} GradedMove
 * @property {number} played
 * @property {number} best The move that Hint gives, or the one played when its grade is best.
 * @property {"best" | "good" | "mistake" | "blunder"} grade
 * @property {number} loss The rise in the square root of the risk. It decides the grade.
 * @property {number} cost The rise in the fourth root of the risk. It ranks the key moments.
 * @property {number} safety The best move's value, always by the first screen.
 * @property {boolean} [isSuspect] The screen has left it for `grade`.
 * @property {boolean} [isSearched] Hint's own search gave the grade.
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
export async function screen(solver, { board, played, home }) {
  // Before the win, Hint's search is short too.
  if (recipeLeads(board)) return grade(solver, { board, played, home }, GRADES.SLIP);
  const glanced = await solver.search(board, GLANCE);
  const [rival = 0] = glanced.values.flatMap(([way, value]) => (way === played ? [] : value));
  let move = unfaulted(played, glanced);
  if (loss(rival, valueOfWay(glanced, played)) >= GRADES.GLANCE_LEAD) return move;
  move = measured(move, await solver.search(board, LOOK));
  const enough = 1 - move.safety < GRADES.SICK_RISK ? GRADES.LOOK_LOSS : GRADES.BLUNDER;
  return move.loss < enough ? move : { ...move, isSuspect: true };
}

/**
 * Grade a move by Hint's own search, and explain it if it is flagged or has the `leastCost`.
 * @type {(solver: Solver, move: Move, leastCost: number) => Promise<GradedMove>}
 */
export async function grade(solver, { board, played, home }, leastCost) {
  const start = { ...unfaulted(played, await solver.search(board, GLANCE)), isSearched: true };
  if (makesTheWin(board, played)) return start;
  const analysis = await solver.search(board);
  const [move, value, top] = [
    measured(start, analysis),
    valueOfWay(analysis, played),
    analysis.values[0][1],
  ];
  if (!isWorse(value, top)) return move;
  move.best = hintedMove(board, analysis, home);
  if (move.loss < GRADES.MISTAKE) move.grade = "good";
  else move.grade = move.loss < GRADES.BLUNDER ? "mistake" : "blunder";
  if (move.grade === "good" && move.cost < leastCost) return move;
  return explained(board, move, mainCause(board, played, move.best, top - value, home), analysis);
}

/**
 * Explain a move as a lapse from `rule` if Hint's move at its `home` shows that clearly.
 * @param {Solver} solver
 * @param {Move & {graded: GradedMove, rule: Rule}} move
 * @returns {Promise<GradedMove | null>}
 */
export async function example(solver, { board, played, home, graded, rule }) {
  const analysis = await solver.search(board);
  const best = hintedMove(board, analysis, home);
  const lapse = lapseBeside(board, played, best, home);
  if (lapse?.rule !== rule || !lapse.isClear) return null;
  const faulted = { ...graded, best, grade: graded.grade === "best" ? "good" : graded.grade };
  const move = explained(board, faulted, causeOf(lapse), analysis);
  return {
    ...move,
    accepted: move.accepted.filter((it) => lapseBeside(board, played, it, home)),
  };
}

/**
 * Whether a lapse beats the recipe's move, and whether it is Hint's move.
 * @type {(solver: Solver, move: Move & {better: number}) => Promise<{gains: boolean, isHinted: boolean}>}
 */
export async function tryLapse(solver, { board, played, better, home }) {
  const analysis = await solver.search(board);
  const gains = valueOfWay(analysis, played) > valueOfWay(analysis, better);
  return { gains, isHinted: played === hintedMove(board, analysis, home) };
}

/** @type {(played: number, glanced: Analysis) => GradedMove} */
const unfaulted = (played, { values: [[, safety]] }) => ({
  played,
  best: played,
  grade: "best",
  loss: 0,
  cost: 0,
  safety,
});

/** @type {(move: GradedMove, analysis: Analysis) => GradedMove} */
function measured(move, analysis) {
  const [value, top] = [valueOfWay(analysis, move.played), analysis.values[0][1]];
  return { ...move, loss: loss(value, top), cost: cost(value, top) };
}

/** @type {(board: Board, move: GradedMove, cause: Cause, analysis: Analysis) => GradedMove & {accepted: number[]}} */
function explained(board, move, cause, analysis) {
  const [{ values }, why] = [analysis, { code: cause.code, values: cause.values }];
  const [[, second]] = values.filter(([way]) => way !== move.best);
  const good = values.filter(([way, it]) => !isWorse(it, values[0][1]) || makesTheWin(board, way));
  const [lines, lead] = [
    linesOf(board, cause, analysis),
    cost(second, valueOfWay(analysis, move.best)),
  ];
  return { ...move, why, lines, lead, accepted: good.map(([way]) => way) };
}
