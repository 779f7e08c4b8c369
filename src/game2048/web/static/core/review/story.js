// From a game's grades to its turning point, key moments and lesson. Twin: _story.py.

import { GRADES, KINDS, PHRASES, VERDICTS } from "../advice/config.js";
import { kindOf } from "../advice/words.js";

/** @import { GradedMove } from "./grading.js" */
/** @typedef {{kind: string, isUnlucky: boolean, isHasty: boolean}} Lesson */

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
 * The moves that the screen must not decide: a decline, and the slips of a tidy game.
 * @type {(moves: GradedMove[], isLost: boolean) => number[]}
 */
export function secondLooks(moves, isLost) {
  const unexplained = where(moves, (move) => move.cost > 0 && !move.why);
  /** @type {number[]} */
  const chosen = [];
  if (moves.filter(isFlagged).length < GRADES.FEW_MISTAKES) {
    const slips = unexplained.filter((index) => moves[index].cost >= GRADES.SLIP);
    for (const index of costliestFirst(moves, slips))
      if (chosen.length < GRADES.SECOND_LOOKS && isApart(index, chosen)) chosen.push(index);
  }
  const last = isLost ? healthyMoves(moves).at(-1) : undefined;
  if (last !== undefined)
    chosen.push(...unexplained.filter((it) => Math.abs(it - last) <= GRADES.TURNING_REACH));
  return inOrder(new Set(chosen));
}

/**
 * Where a lost game was last healthy, with the code of a reason if the move there was sound.
 * @type {(moves: GradedMove[]) => {index: number, code?: string} | null}
 */
export function turningPoint(moves) {
  const last = healthyMoves(moves).at(-1);
  if (last === undefined) return null;
  const slips = healthyMoves(moves, GRADES.TURNING_MARGIN).filter(
    (it) => Math.abs(it - last) <= GRADES.TURNING_REACH && isSlip(moves[it]),
  );
  const lasting = slips.filter((it) =>
    moves.slice(it + 1).every((move) => move.safety < moves[it].safety),
  );
  if (lasting.length) return { index: costliestFirst(moves, lasting)[0] };
  if (!moves.slice(last).some(isFlagged)) return { index: last, code: "unlucky" };
  return slips.length ? { index: slips[slips.length - 1] } : { index: last, code: "tightens" };
}

/**
 * The turning point, the worst move after it, the worst of all and of each kind, the rest.
 * @type {(moves: GradedMove[], turning: number | null) => number[]}
 */
export function keyMoments(moves, turning) {
  const kindAt = (/** @type {number} */ index) => kindOf(moves[index].why);
  const ranked = costliestFirst(moves, where(moves, isSlip));
  const chosen =
    turning === null ? [] : [turning, ...ranked.filter((it) => it > turning).slice(0, 1)];
  const mistakes = ranked.filter((index) => isFlagged(moves[index]));
  // The lesson needs an example, however near it is to another moment.
  const kind = costliestKind(moves);
  if (kind && !chosen.map(kindAt).includes(kind))
    chosen.push(...ranked.filter((it) => kindAt(it) === kind).slice(0, 1));
  const varied = [...mistakes];
  for (const candidates of [ranked.slice(0, 1), varied, mistakes, ranked])
    for (const index of candidates) {
      const isNewKind = ![null, ...chosen.map(kindAt)].includes(kindAt(index));
      const hasPlace = chosen.length < GRADES.KEY_MOMENTS && isApart(index, chosen);
      if (hasPlace && (isNewKind || candidates !== varied)) chosen.push(index);
    }
  return inOrder(chosen);
}

/** @type {(moves: GradedMove[], times: (number | null)[]) => Lesson} */
export function lessonOf(moves, times) {
  const isUnlucky = moves.some((move) => move.why?.code === "unlucky");
  if (!moves.some(isFlagged))
    return { kind: isUnlucky ? "luck" : "clean", isUnlucky, isHasty: false };
  return { kind: costliestKind(moves) ?? "deep", isUnlucky, isHasty: isHasty(moves, times) };
}

/**
 * What went wrong, and what to do about it.
 * @param {Lesson} lesson
 */
export function lessonWords({ kind, isUnlucky, isHasty }) {
  const { lesson, remedy } = KINDS[kind] ?? VERDICTS[kind];
  return [
    isUnlucky && kind !== "luck" ? `${PHRASES.unlucky} ${lesson}` : lesson,
    isHasty ? `${remedy} ${PHRASES.haste}` : remedy,
  ];
}

/** @param {GradedMove[]} moves */
function costliestKind(moves) {
  /** @type {Map<string, number>} */
  const totals = new Map();
  for (const move of moves.filter(isFlagged)) {
    const kind = kindOf(move.why);
    if (kind) totals.set(kind, (totals.get(kind) ?? 0) + Math.min(move.cost, GRADES.MOST_BLAME));
  }
  return [...totals].sort((a, b) => b[1] - a[1]).at(0)?.[0];
}

/**
 * A sign test: so many mistakes were quicker than the median move that chance will not do.
 * @type {(moves: GradedMove[], times: (number | null)[]) => boolean}
 */
function isHasty(moves, times) {
  const usual = median(times.filter((ms) => ms !== null));
  const spent = where(moves, isFlagged).flatMap((index) => times[index] ?? []);
  const quick = spent.filter((ms) => ms < usual).length;
  return quick > 0 && 2 * quick - spent.length >= 2 * Math.sqrt(spent.length);
}

/**
 * The moves made on a healthy board, but for the one on which the game died.
 * @param {GradedMove[]} moves
 */
function healthyMoves(moves, margin = 1) {
  const [low, high] = GRADES.HEALTHY_RISK;
  const usual = median(moves.slice(-GRADES.RECENT_MOVES).map((move) => 1 - move.safety));
  const living = moves.slice(0, -1);
  // A game that was never healthy turned where it was at its best.
  const least = living.reduce((risk, move) => Math.min(risk, 1 - move.safety), 1);
  const limit = margin * Math.max(low, Math.min(usual, high), least);
  return where(living, (move) => 1 - move.safety <= limit);
}

/** @type {(moves: GradedMove[], test: (move: GradedMove) => boolean) => number[]} */
export const where = (moves, test) => [...moves.keys()].filter((index) => test(moves[index]));

/** @type {(moves: GradedMove[], indexes: number[]) => number[]} */
export const costliestFirst = (moves, indexes) =>
  [...indexes].sort((a, b) => interest(moves[b]) - interest(moves[a]));

/**
 * A mistake with no cause to name teaches less.
 * @param {GradedMove} move
 */
const interest = (move) => (move.lines && !kindOf(move.why) ? move.cost / 2 : move.cost);

/** @type {(index: number, others: number[]) => boolean} */
const isApart = (index, others) => others.every((it) => Math.abs(index - it) > GRADES.SAME_SLIP);

/** @param {Iterable<number>} numbers */
const inOrder = (numbers) => [...numbers].sort((a, b) => a - b);

/** @param {number[]} numbers */
const median = (numbers) => inOrder(numbers)[(numbers.length - 1) >> 1];
