// Which of the solver's kinds of knowledge a board calls for. Twin: _situation.py.

import { view } from "./packed.js";

/** @import { Board } from "../rules/board.js" */
/**
 * @typedef {object} Walls
 * @property {number[]} turn The symmetry that puts them at the top left.
 * @property {number[]} cells
 * @property {number} smallest The cell of the smallest, whose rank is the goal.
 * @property {number} goal
 */

export const CEILING = 14;
export const BLOCK_GOAL = 9;
const BLOCK = [0, 1, 2, 4, 5, 6];
const SNAKE = [0, 1, 2, 3, 4, 5, 6, 7];
const TIGHT = [SNAKE, [...BLOCK, 8, 9]];

const CELLS = [...Array(16).keys()];
const ACROSS = CELLS.map((cell) => 4 * (cell & 3) + (cell >> 2));
/** For each symmetry, in the order of `symmetries`, where each cell's tile comes from. */
const TURNS = [CELLS, ACROSS].flatMap((from) =>
  [0, 3, 12, 15].map((reflection) => CELLS.map((cell) => from[cell ^ reflection])),
);

/** @type {(board: Board, rank: number) => number} */
const count = (board, rank) => board.filter((it) => it >= rank).length;

/**
 * The first symmetry in which `cells` hold every tile from `rank` up.
 * @type {(board: Board, cells: number[], rank: number) => number[] | undefined}
 */
const turnFor = (board, cells, rank) =>
  TURNS.find((turn) => turn.every((from, cell) => board[from] < rank || cells.includes(cell)));

/** @param {Board} board */
export function isLate(board) {
  const seen = view(board, CEILING);
  if (!count(seen, 13)) return false;
  const isSnake = TURNS.some((turn) => turn.slice(0, 4).every((from) => seen[from] >= BLOCK_GOAL));
  if (isSnake) return false;
  const isBlock = count(seen, BLOCK_GOAL) >= 5 && !!turnFor(seen, BLOCK, BLOCK_GOAL);
  return count(seen, 12) >= 3 || isBlock;
}

/** @param {(cell: number) => number} rankAt */
export function hasBlock(rankAt) {
  let ranks = 0;
  for (const cell of BLOCK) ranks |= 1 << rankAt(cell);
  return ranks === 0b111111 << BLOCK_GOAL;
}

/** @param {Board} board */
export function blockTurn(board) {
  const seen = view(board, CEILING);
  if (count(seen, BLOCK_GOAL) === 6)
    return TURNS.find((turn) => hasBlock((cell) => seen[turn[cell]]));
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
