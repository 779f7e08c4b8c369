// From a game's grades to its turning point and key moments. Twin: story.py.

import { GRADES } from "../advice/config.js";
import { kindOf } from "../advice/words.js";
import { wayAt } from "../strategy/home.js";
import { crossedOut } from "../strategy/recipe.js";

/** @import { Board } from "../rules/board.js" */
/** @import { Habit, Tally } from "../strategy/habits.js" */
/** @import { GradedMove } from "./grading.js" */

/** @param {GradedMove} move */
export const isFlagged = (move) => move.grade === "mistake" || move.grade === "blunder";

/**
 * Whether a moment has a reason and one clearly best move.
 * @param {Pick<GradedMove, "why" | "lead">} [move]
 */
export const isPuzzle = (move) =>
  Boolean(move?.why?.values && kindOf(move.why)) && (move?.lead ?? 0) >= GRADES.CLEAR_LEAD;

/**
 * Whether a move can be a key moment. One that is no mistake needs a cause to teach.
 * @param {GradedMove} move
 */
const isSlip = (move) => isFlagged(move) || (Boolean(kindOf(move.why)) && move.cost >= GRADES.SLIP);

/**
 * The slip that a lost game never got over, or null if luck alone lost it.
 * @type {(moves: GradedMove[]) => number | null}
 */
export function turningPoint(moves) {
  const last = healthyMoves(moves).at(-1);
  if (last === undefined) return null;
  const slips = healthyMoves(moves, GRADES.TURNING_MARGIN).filter(
    (it) => Math.abs(it - last) <= GRADES.TURNING_REACH && isSlip(moves[it]),
  );
  const lasting = slips.filter((it) =>
    moves
      .slice(it + 1)
      .every((move) => move.goal !== moves[it].goal || move.safety < moves[it].safety),
  );
  if (lasting.length) return costliestFirst(moves, lasting)[0];
  const later = where(moves, isFlagged).find((it) => it >= last);
  return later === undefined ? null : (slips.at(-1) ?? later);
}

/**
 * The lapses that could show a habit: those of its step, well before the end, first.
 * @type {(game: Tally, habit: Habit, length: number) => number[]}
 */
export function candidates({ lapses }, { rule, step }, length) {
  const isEarly = (/** @type {number} */ index) => index < length - GRADES.ENDING;
  const ranked = [...lapses]
    .filter(([, it]) => it.rule === rule && it.isClear)
    .sort(
      ([i, a], [j, b]) =>
        +isEarly(j) - +isEarly(i) ||
        +(b.step === step) - +(a.step === step) ||
        +b.values.tile - +a.values.tile,
    )
    .map(([index]) => index);
  // Prefer lapses well before the end, except from Stay alive: those tend to end the game.
  const early = ranked.filter((index) => isEarly(index) || rule === "alive");
  return spread(early.length ? early : ranked, [], 2 * GRADES.EXAMPLES);
}

/**
 * Whether a moment's better move would seem to teach the opposite of a rule.
 * @type {(board: Board, best: number, rule: Habit["rule"], home: Tally["home"]) => boolean}
 */
export const belies = (board, best, rule, home) =>
  (rule === "home" && best === wayAt(home, "up")) || crossedOut(board, home, [rule]).has(best);

/**
 * The turning point, with a habit's examples or else with the costliest slips.
 * @type {(moves: GradedMove[], turning: number | null, examples: number[]) => number[]}
 */
export function keyMoments(moves, turning, examples) {
  const chosen = turning === null ? [] : [turning];
  if (examples.length) return inOrder(new Set([...chosen, ...examples]));
  const ranked = costliestFirst(moves, where(moves, isSlip));
  if (turning !== null) chosen.push(...ranked.filter((it) => it > turning).slice(0, 1));
  const mistakesFirst = ranked.sort((a, b) => +isFlagged(moves[b]) - +isFlagged(moves[a]));
  return inOrder(spread(mistakesFirst, chosen, GRADES.KEY_MOMENTS));
}

/**
 * The key of `VERDICTS` for a game with no habit to work on.
 * @type {(moves: GradedMove[], isLost: boolean, turning: number | null) => string}
 */
export const verdict = (moves, isLost, turning) =>
  isLost && turning === null ? "luck" : moves.some(isSlip) ? "moments" : "clean";

/**
 * The moves made on a healthy board, but for the one on which the game died.
 * @param {GradedMove[]} moves
 */
function healthyMoves(moves, margin = 1) {
  const [low, high] = GRADES.HEALTHY_RISK;
  const living = moves.slice(0, Math.max(1, moves.length - 1));
  const recent = moves.slice(-GRADES.RECENT_MOVES);
  // A game that was never healthy turned where it was at its best.
  const least = Math.max(
    low,
    living.reduce((risk, move) => Math.min(risk, 1 - move.safety), 1),
  );
  // The chance of each goal, and of survival, has its own usual level.
  const usual = new Map();
  for (const goal of new Set(recent.map((move) => move.goal))) {
    const risks = recent.filter((move) => move.goal === goal).map((move) => 1 - move.safety);
    usual.set(goal, Math.min(high, median(risks)));
  }
  return where(living, (it) => 1 - it.safety <= margin * Math.max(least, usual.get(it.goal) ?? 0));
}

/**
 * The indexes of the moves that pass a test. While a review runs, `moves` has gaps.
 * @type {(moves: GradedMove[], test: (move: GradedMove) => boolean) => number[]}
 */
export const where = (moves, test) =>
  [...moves.keys()].filter((at) => moves[at] && test(moves[at]));

/** @type {(moves: GradedMove[], indexes: number[]) => number[]} */
export const costliestFirst = (moves, indexes) =>
  [...indexes].sort((a, b) => interest(moves[b]) - interest(moves[a]));

/**
 * A move's rank as a key moment. One with no cause to name teaches less.
 * @param {GradedMove} move
 */
function interest({ cost, exact, safety, value, why }) {
  const weight = cost + +exact * GRADES.SOLVED_WEIGHT * (safety - value);
  return why && !kindOf(why) ? weight / 4 : weight;
}

/**
 * Add moves to those `chosen`, in turn, passing over any that is too near another.
 * @type {(ranked: number[], chosen: number[], most: number) => number[]}
 */
function spread(ranked, chosen, most) {
  for (const index of ranked)
    if (chosen.length < most && chosen.every((it) => Math.abs(index - it) > GRADES.SAME_SLIP))
      chosen.push(index);
  return chosen;
}

/** @param {Iterable<number>} numbers */
const inOrder = (numbers) => [...numbers].sort((a, b) => a - b);

/** @param {number[]} numbers */
const median = (numbers) => inOrder(numbers)[(numbers.length - 1) >> 1];
