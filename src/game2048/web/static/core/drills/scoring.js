// How one try at a drill has gone, and what a drill's tries add up to.

import { valueOfWay } from "../advice/hints.js";
import { isCertain, isExact, kept } from "../analysis/chances.js";
import { tileOf } from "../rules/board.js";

/** @import { Board } from "../rules/board.js" */
/** @import { Analysis } from "../solver/solver.js" */
/**
 * @typedef {object} Result The note of kind `drill`.
 * @property {string} drill Its name, or the code of the board from the player's own game.
 * @property {boolean} isMade
 * @property {number} accuracy The share of the chance of success that the moves kept.
 * @property {number} perfect The chance of success from that start, with perfect play.
 */

/** @type {(board: Board, least: number) => number} */
const sumFrom = (board, least) =>
  board.map(tileOf).reduce((sum, tile) => sum + (tile >= least ? tile : 0), 0);

/**
 * Score a try as far as the solver has come.
 * @param {import("../rules/game.js").Game} game
 * @param {number} goal
 * @param {(board: Board) => Analysis | undefined} about
 */
export function score({ start, board, turns, isOver }, goal, about) {
  const boards = [start, ...turns.map((turn) => turn.board)];
  const moves = turns.flatMap(({ direction: played }, at) => {
    const analysis = about(boards[at]);
    return analysis
      ? { at, board: boards[at], played, analysis, kept: kept(analysis, played) }
      : [];
  });
  const hasAnother = (/** @type {number} */ tile) => sumFrom(board, tile) > sumFrom(start, tile);
  const [last, isGraded] = [moves.at(-1), moves.length === turns.length];
  // The goal tile counts as made once the solver is certain that it will merge.
  const isPlaced = isGraded && last && isCertain(valueOfWay(last.analysis, last.played));
  // One that was made with little room to spare counts once the next goal is solved.
  const now = about(board);
  const isPast = now?.exact && (now.goal ?? 0) > goal;
  const isMade = hasAnother(2 * goal) || Boolean(hasAnother(goal) && (isPlaced || isPast));
  return {
    moves,
    /** The boards that the solver has yet to answer for. */
    open: boards.filter((it) => !about(it)),
    isGraded,
    isMade,
    /** No move can be taken, at least until the solver has judged the last. */
    isHalted: isMade || isOver || (hasAnother(goal) && !(isGraded && now)),
    accuracy: moves.reduce((product, move) => product * move.kept, 1),
    estimated: moves.filter((move) => !isExact(move.analysis, move.played)).length,
    isSolved: about(start)?.exact,
    perfect: about(start)?.values[0]?.[1] ?? 0,
  };
}

/**
 * Whether a note can be counted. A backup can bring anything.
 * @param {any} note
 * @returns {note is Result}
 */
export const isResult = (note) =>
  typeof note?.drill === "string" &&
  typeof note.isMade === "boolean" &&
  [note.accuracy, note.perfect].every((it) => typeof it === "number" && it >= 0 && it <= 1);

/** @type {(results: Result[], figure: "isMade" | "accuracy" | "perfect") => number} */
export const mean = (results, figure) =>
  results.reduce((sum, result) => sum + Number(result[figure]), 0) / results.length;
