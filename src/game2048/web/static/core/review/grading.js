// Grade one move. Twin: grading.py.

import { causeOf, mainCause, makesTheWin } from "../advice/causes.js";
import { GRADES } from "../advice/config.js";
import { hintedMove, valueOfWay } from "../advice/hints.js";
import { outcomes } from "../advice/jams.js";
import { cost, isWorse, loss } from "../advice/risk.js";
import { place, slide } from "../rules/board.js";
import { lapseBeside } from "../strategy/lapses.js";
import { linesOf } from "./explaining.js";

/** @import { Cause } from "../advice/causes.js" */
/** @import { Board } from "../rules/board.js" */
/** @import { Spawn } from "../rules/spawn.js" */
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
 * @property {number} safety The best move's chance of making `goal`, or else of lasting `horizon`.
 * @property {number} value The same chance after the move played.
 * @property {number | null} goal
 * @property {number} horizon
 * @property {boolean} exact Both chances are those of a solved endgame.
 * @property {number} [luck] What the new tile added to the chance. It has no part in the grade.
 * @property {import("../advice/words.js").Reason} [why]
 * @property {import("./explaining.js").Line[]} [lines] The move played, and the better one.
 * @property {number[]} [accepted] The answers that a retry accepts.
 * @property {number} [lead] The cost of the second best move: how clear the best one is.
 */

const GLANCE = { depth: 2 };

/**
 * Grade a move of a game, and work out the luck of its new tile.
 * @type {(solver: Solver, move: Move & {spawn: Spawn}) => Promise<GradedMove>}
 */
export async function gradeTurn(solver, turn) {
  const move = await grade(solver, turn, GRADES.SLIP);
  return {
    ...move,
    luck: await luckOf(solver, slide(turn.board, turn.played).board, move, turn.spawn),
  };
}

/**
 * Grade a move by Hint's own search, and explain it if it is flagged or has the `leastCost`.
 * @type {(solver: Solver, move: Move, leastCost?: number) => Promise<GradedMove>}
 */
export async function grade(solver, { board, played, home }, leastCost = 0) {
  const analysis = await solver.search(board);
  const top = topOf(analysis);
  const value = makesTheWin(board, played) ? top : valueOfWay(analysis, played);
  /** @type {GradedMove} */
  const move = {
    played,
    best: played,
    grade: "best",
    loss: loss(value, top),
    cost: cost(value, top),
    safety: top,
    value,
    goal: analysis.goal,
    horizon: analysis.horizon,
    exact: analysis.exact && analysis.solved.includes(played),
  };
  if (isAsGood(value, analysis)) return move;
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
  // On a symmetric board, the mirror image of the better move is right too.
  const isRight = (/** @type {number} */ way) =>
    lapseBeside(board, played, way, home) ||
    Math.abs(cost(valueOfWay(analysis, way), valueOfWay(analysis, best))) < GRADES.EQUAL;
  return { ...move, accepted: move.accepted.filter((way) => way !== played && isRight(way)) };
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

/**
 * The chance after a move's new tile, less its mean over all that could land.
 * @type {(solver: Solver, slid: Board, move: GradedMove, spawn: Spawn) => Promise<number>}
 */
async function luckOf(solver, slid, { value, goal, exact }, spawn) {
  if (1 - value < GRADES.LUCK_RISK) return 0;
  // A solved value is that mean already.
  const after = exact && (await solver.search(place(slid, spawn)));
  if (after && after.goal === goal) return topOf(after) - value;
  let luck = 0;
  for (const { spawn: it, chance, board } of outcomes(slid)) {
    const hasLanded = it.cell === spawn.cell && it.tile === spawn.tile;
    luck += topOf(await solver.search(board, GLANCE)) * (+hasLanded - chance);
  }
  return luck;
}

/** @param {Analysis} analysis */
const topOf = ({ values }) => values[0]?.[1] ?? 0;

/**
 * Whether a value is about as good as the best, and below none that is solved.
 * @type {(value: number, analysis: Analysis) => boolean}
 */
const isAsGood = (value, analysis) =>
  analysis.solved.every((way) => value >= valueOfWay(analysis, way) - GRADES.EQUAL) &&
  !isWorse(value, topOf(analysis));

/** @type {(board: Board, move: GradedMove, cause: Cause, analysis: Analysis) => GradedMove & {accepted: number[]}} */
function explained(board, move, cause, analysis) {
  const [{ values }, why] = [analysis, { code: cause.code, values: cause.values }];
  const [[, second]] = values.filter(([way]) => way !== move.best);
  const good = values.filter(([way, it]) => isAsGood(it, analysis) || makesTheWin(board, way));
  const [lines, lead] = [
    linesOf(board, cause, analysis),
    cost(second, valueOfWay(analysis, move.best)),
  ];
  return { ...move, why, lines, lead, accepted: good.map(([way]) => way) };
}
