// Boards in two int32s, four bits a cell: `low` has the top two rows. Twin: _packed.py.

import { slideRow } from "../rules/board.js";

const TOP_RANK = 15;
const LOWEST_GAP = 4;

export const MIRRORED = new Uint16Array(2 ** 16);
const LEFT = new Uint16Array(2 ** 16);
const RIGHT = new Uint16Array(2 ** 16);

/** @param {readonly number[]} ranks */
const pack = (ranks) =>
  ranks.reduce((bits, rank, at) => bits | (Math.min(rank, 15) << (4 * at)), 0);

for (let row = 0; row < 2 ** 16; row++) {
  const ranks = [row & 15, (row >> 4) & 15, (row >> 8) & 15, row >> 12];
  LEFT[row] = pack(slideRow(ranks).ranks);
  MIRRORED[row] = pack(ranks.reverse());
}
for (let row = 0; row < 2 ** 16; row++) RIGHT[row] = MIRRORED[LEFT[MIRRORED[row]]];

/** @param {number} half */
function swapBlocks(half) {
  const difference = (half ^ (half >>> 12)) & 0xf0f0;
  return half ^ difference ^ (difference << 12);
}

/** @type {(low: number, high: number) => number} */
export const transposedLow = (low, high) =>
  (swapBlocks(low) & 0x00ff00ff) | ((swapBlocks(high) & 0x00ff00ff) << 8);
/** @type {(low: number, high: number) => number} */
export const transposedHigh = (low, high) =>
  (swapBlocks(high) & 0xff00ff00) | ((swapBlocks(low) & 0xff00ff00) >>> 8);

/** @type {(table: Uint16Array, half: number) => number} */
const byRows = (table, half) => table[half & 0xffff] | (table[half >>> 16] << 16);

/**
 * Fill `out` with both halves after up, right, down and left.
 * @param {number} low
 * @param {number} high
 * @param {Int32Array} out
 */
export function slides(low, high, out) {
  const columnsLow = transposedLow(low, high);
  const columnsHigh = transposedHigh(low, high);
  for (let at = 0; at < 8; at += 4) {
    const table = at ? RIGHT : LEFT;
    const slidLow = byRows(table, columnsLow);
    const slidHigh = byRows(table, columnsHigh);
    out[at] = transposedLow(slidLow, slidHigh);
    out[at + 1] = transposedHigh(slidLow, slidHigh);
    out[6 - at] = byRows(table, low);
    out[7 - at] = byRows(table, high);
  }
}

/**
 * The lowest bit of every empty cell.
 * @param {number} half
 */
export function emptyBits(half) {
  const folded = half | (half >>> 2);
  return ~(folded | (folded >>> 1)) & 0x11111111;
}

/** @type {(low: number, high: number) => number} */
export const emptyCount = (low, high) =>
  Math.imul(emptyBits(low) + emptyBits(high), 0x11111111) >>> 28;

/**
 * Pack a board, halving the tiles above its highest gap until none tops `ceiling`.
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
  const lowered = ranks.map((rank) => rank - closed.filter((gap) => gap < rank).length);
  return [pack(lowered.slice(0, 8)), pack(lowered.slice(8))];
}
