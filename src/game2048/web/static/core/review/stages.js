// Split a game where each large tile was made, and rate each part. Twin: stages.py.

import { GRADES } from "../advice/config.js";
import { tileOf } from "../rules/board.js";

/** @import { Board } from "../rules/board.js" */
/** @import { Game } from "../rules/game.js" */
/** @import { GradedMove } from "./grading.js" */
/**
 * @typedef {object} Span
 * @property {number} goal
 * @property {number | null} beside The largest tile, where the goal is a smaller one beside it.
 * @property {boolean} made
 * @property {number} first The index of its first move.
 * @property {number} moves
 */
/**
 * A run of solved moves with one goal. `worst` is the move that kept least of the chance.
 * @typedef {{goal: number, first: number, worst: number, accuracy: number}} Endgame
 */
/** @typedef {Span & {accuracy: number, luck: number, endgame: Endgame | null}} Stage */

/**
 * Split a game into spans, which between them have every move.
 * @param {Game} game
 */
export function split({ start, turns, size: { winningTile } }) {
  /** @type {Span[]} */
  const spans = [];
  let [first, held] = [0, largeTiles(start, winningTile)];
  for (const [index, { board }] of turns.entries()) {
    const now = largeTiles(board, winningTile);
    const made = total(now) > total(held);
    if (!made && index < turns.length - 1) continue;
    spans.push({ ...goalOf(held, now, winningTile), made, first, moves: index + 1 - first });
    [first, held] = [index + 1, now];
  }
  return spans;
}

/**
 * Rate the spans whose moves have all been graded.
 * @type {(spans: Span[], moves: GradedMove[]) => Stage[]}
 */
export const rate = (spans, moves) =>
  spans.flatMap((span) => {
    const own = moves.slice(span.first, span.first + span.moves).filter(Boolean);
    if (own.length < span.moves) return [];
    const luck = total(own.map((it) => it.luck ?? 0));
    return {
      ...span,
      accuracy: accuracy(own),
      luck,
      endgame: leastAccurate(endgames(span, moves)),
    };
  });

/**
 * Of equally accurate endgames, the last.
 * @param {Endgame[]} found
 */
export const leastAccurate = (found) =>
  [...found]
    .reverse()
    .sort((a, b) => a.accuracy - b.accuracy)
    .at(0) ?? null;

/**
 * The largest tile, its half and so on, until one is missing or is below the win.
 * @type {(board: Board, winningTile: number) => number[]}
 */
function largeTiles(board, winningTile) {
  const tiles = [];
  for (let rank = Math.max(...board); board.includes(rank) && tileOf(rank) >= winningTile; rank--)
    tiles.push(tileOf(rank));
  return tiles;
}

/** @type {(held: number[], now: number[], winningTile: number) => Pick<Span, "goal" | "beside">} */
function goalOf(held, now, winningTile) {
  const [largest = 0, least = 0] = [held[0], held.at(-1)];
  if (now[0] > largest) return { goal: now[0], beside: null };
  if (least > winningTile) return { goal: least / 2, beside: largest };
  return { goal: 2 * largest || winningTile, beside: null };
}

/** @type {(span: Span, moves: GradedMove[]) => Endgame[]} */
function endgames({ first, moves: count }, moves) {
  /** @type {Endgame[]} */
  const found = [];
  /** @type {Endgame | undefined} */
  let current;
  for (let at = first; at < first + count; at++) {
    const { goal, exact } = moves[at];
    if (goal !== current?.goal) current = undefined;
    if (!goal || !exact) continue;
    if (!current) {
      current = { goal, first: at, worst: at, accuracy: 1 };
      found.push(current);
    }
    current.accuracy *= kept(moves[at]);
    if (kept(moves[at]) < kept(moves[current.worst])) current.worst = at;
  }
  return found;
}

/**
 * The share of the chance that a move kept. On a board already lost, that is all.
 * @param {GradedMove} move
 */
const kept = ({ value, safety }) => (safety >= GRADES.HOPELESS ? value / safety : 1);

/** @param {GradedMove[]} moves */
const accuracy = (moves) => moves.reduce((share, move) => share * kept(move), 1);

/** @param {number[]} numbers */
const total = (numbers) => numbers.reduce((a, b) => a + b, 0);
