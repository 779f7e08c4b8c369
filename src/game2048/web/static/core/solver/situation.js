// Which of the solver's kinds of knowledge a board calls for. Twin: _situation.py.

import { atLeast, TURNS, view } from "./packed.js";

/** @import { Board } from "../rules/board.js" */
/**
 * @typedef {object} Walls
 * @property {number[]} turn The symmetry that puts them at the top left.
 * @property {number[]} cells
 * @property {number} smallest The cell of the smallest, whose rank is the goal.
 * @property {number} goal
 */

export const CEILING = 14;
export const LARGE = 9;
const SNAKE = [0, 1, 2, 3, 4, 5, 6, 7];
const TIGHT = [SNAKE, [0, 1, 2, 4, 5, 6, 8, 9]];

/** @type {(board: Board, rank: number) => number} */
const count = (board, rank) => board.filter((it) => it >= rank).length;

/**
 * The first symmetry in which `cells` hold every tile from `rank` up.
 * @type {(board: Board, cells: number[], rank: number) => number[] | undefined}
 */
const turnFor = (board, cells, rank) =>
  TURNS.find((turn) => turn.every((from, cell) => board[from] < rank || cells.includes(cell)));

/** @param {Board} seen As the search sees it. */
export function isLate(seen) {
  if (!count(seen, 13) || count(seen, 11) < 3) return false;
  return !TURNS.some((turn) => turn.slice(0, 4).every((from) => seen[from] >= LARGE));
}

/** @type {(boards: Int32Array, node: number) => boolean} */
export function isAdrift(boards, node) {
  const low = boards[2 * node];
  const high = boards[2 * node + 1];
  const corners = (atLeast(low, 11) & 0x1001) | (atLeast(high, 11) & 0x10010000);
  return !corners && (atLeast(low, 13) | atLeast(high, 13)) !== 0;
}

/** @type {(board: Board, turn: number[]) => boolean} */
function isFamiliar(board, turn) {
  const ranks = turn.map((from) => board[from]);
  return ranks.slice(0, 4).filter((rank) => rank > Math.max(...ranks.slice(4, 8))).length >= 3;
}

/**
 * @param {Board} board
 * @returns {Walls | undefined}
 */
export function tightWalls(board) {
  const seen = view(board, 15);
  for (const goal of [6, 7]) {
    const walls = seen.filter((rank) => rank >= goal);
    if (walls.length !== 8 || new Set(walls).size !== 8 || !walls.includes(goal)) continue;
    for (const cells of TIGHT) {
      const turn = turnFor(seen, cells, goal);
      if (!turn || (goal === 6 && cells === SNAKE && isFamiliar(seen, turn))) continue;
      return { turn, cells, smallest: turn.indexOf(seen.indexOf(goal)), goal };
    }
  }
}
