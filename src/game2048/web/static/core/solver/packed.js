// Boards in two int32s, four bits a cell: `low` has the top two rows. Twin: _packed.py.
// Hot functions pass boards in typed arrays, because engines box an int32 argument on the heap.

import { slideRow } from "../rules/board.js";

const TOP_RANK = 15;
const LOWEST_GAP = 4;

export const MIRRORED = new Uint16Array(2 ** 16);
const LEFT = new Uint16Array(2 ** 16);
const RIGHT = new Uint16Array(2 ** 16);

/** @param {readonly number[]} ranks */
const packRun = (ranks) =>
  ranks.reduce((bits, rank, at) => bits | (Math.min(rank, 15) << (4 * at)), 0);

/** @param {readonly number[]} ranks */
export const pack = (ranks) => Int32Array.of(packRun(ranks.slice(0, 8)), packRun(ranks.slice(8)));

for (let row = 0; row < 2 ** 16; row++) {
  const ranks = [row & 15, (row >> 4) & 15, (row >> 8) & 15, row >> 12];
  LEFT[row] = packRun(slideRow(ranks).ranks);
  MIRRORED[row] = packRun(ranks.reverse());
}
for (let row = 0; row < 2 ** 16; row++) RIGHT[row] = MIRRORED[LEFT[MIRRORED[row]]];

/**
 * Transpose the board at `boards[at]` in place.
 * @param {Int32Array} boards
 * @param {number} at
 */
export function transpose(boards, at) {
  const lowSwap = (boards[at] ^ (boards[at] >>> 12)) & 0xf0f0;
  const highSwap = (boards[at + 1] ^ (boards[at + 1] >>> 12)) & 0xf0f0;
  const low = boards[at] ^ lowSwap ^ (lowSwap << 12);
  const high = boards[at + 1] ^ highSwap ^ (highSwap << 12);
  boards[at] = (low & 0x00ff00ff) | ((high & 0x00ff00ff) << 8);
  boards[at + 1] = (high & 0xff00ff00) | ((low >>> 8) & 0x00ff00ff);
}

/** Where `slides` finds its board, after the four results. */
export const SOURCE = 8;

/**
 * Fill the start of `boards` with the results of up, right, down and left.
 * @param {Int32Array} boards
 */
export function slides(boards) {
  boards[0] = boards[SOURCE];
  boards[1] = boards[SOURCE + 1];
  transpose(boards, 0);
  for (let half = 0; half < 2; half++) {
    const columns = boards[half];
    const rows = boards[SOURCE + half];
    boards[half] = LEFT[columns & 0xffff] | (LEFT[columns >>> 16] << 16);
    boards[2 + half] = RIGHT[rows & 0xffff] | (RIGHT[rows >>> 16] << 16);
    boards[4 + half] = RIGHT[columns & 0xffff] | (RIGHT[columns >>> 16] << 16);
    boards[6 + half] = LEFT[rows & 0xffff] | (LEFT[rows >>> 16] << 16);
  }
  transpose(boards, 0);
  transpose(boards, 4);
}

/**
 * The lowest bit of every empty cell.
 * @param {number} half
 */
export function emptyBits(half) {
  const folded = half | (half >>> 2);
  return ~(folded | (folded >>> 1)) & 0x11111111;
}

/**
 * The lowest bit of every cell with that rank or more.
 * @type {(half: number, rank: number) => number}
 */
export function atLeast(half, rank) {
  const bias = (16 - rank) * 0x01010101;
  const even = (half & 0x0f0f0f0f) + bias;
  const odd = ((half >>> 4) & 0x0f0f0f0f) + bias;
  return ((even & 0x10101010) >>> 4) | (odd & 0x10101010);
}

/** @type {(low: number, high: number) => number} */
export const emptyCount = (low, high) =>
  Math.imul(emptyBits(low) + emptyBits(high), 0x11111111) >>> 28;

/**
 * Halve the tiles above a board's highest gap until none tops `ceiling`.
 * @param {readonly number[]} ranks
 * @param {number} ceiling
 */
export function view(ranks, ceiling) {
  let top = Math.max(...ranks);
  /** @type {number[]} */
  const closed = [];
  for (let rank = top - 1; rank > 0; rank--) {
    if (top <= ceiling || (rank < LOWEST_GAP && top <= TOP_RANK)) break;
    if (ranks.includes(rank)) continue;
    closed.push(rank);
    top--;
  }
  return ranks.map((rank) => rank - closed.filter((gap) => gap < rank).length);
}

const CELLS = [...Array(16).keys()];
const ACROSS = CELLS.map((cell) => 4 * (cell & 3) + (cell >> 2));
/** For each symmetry, in the order of `symmetries`, where each cell's tile comes from. */
export const TURNS = [CELLS, ACROSS].flatMap((from) =>
  [0, 3, 12, 15].map((reflection) => CELLS.map((cell) => from[cell ^ reflection])),
);
