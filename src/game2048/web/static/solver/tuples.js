// The n-tuple network's arithmetic. Twin: _tuples.py.

import { MIRRORED, transpose } from "./packed.js";

export const TUPLES = [
  [0, 1, 2, 3, 4],
  [4, 5, 6, 7, 8],
  [0, 1, 2, 4, 5],
  [4, 5, 6, 8, 9],
  [0, 1, 2, 3, 5],
  [4, 5, 6, 9, 10],
  [1, 2, 4, 5, 6],
  [0, 1, 2, 8, 4],
];
export const WEIGHT_COUNT = TUPLES.length << 20;
export const UNIT = 128;

const LOWEST_SUM = -8 * UNIT;
const HIGHEST_SUM = 24 * UNIT;
const RISKS = new Float64Array(HIGHEST_SUM - LOWEST_SUM + 1);
// Repeated multiplication gives the same bits in every language; `exp` does not.
for (let at = 0, odds = 0.00033546262790251185; at < RISKS.length; at++) {
  RISKS[at] = 1 / (1 + odds);
  odds *= 1.007843097206448;
}

const board = new Int32Array(2);
const turned = new Int32Array(2);
// Four boards, row by row. Read from the bottom up, they are the other four symmetries.
const rows = new Uint16Array(16);

/**
 * For each node, the chance of dying soon after its slide, from 0 to 1.
 * @param {Int16Array} weights
 * @param {number} trust Added to the log odds.
 * @param {import("./frame.js").Frame} frame
 * @param {Int32Array} boards
 * @param {Float64Array} risks
 * @param {number} first
 * @param {number} end
 */
export function rate(weights, trust, frame, boards, risks, first, end) {
  for (let node = first; node < end; node++) {
    board[0] = boards[2 * node];
    board[1] = boards[2 * node + 1];
    if (!frame.isWhole) frame.upright(board);
    turned[0] = board[0];
    turned[1] = board[1];
    transpose(turned, 0);
    for (let half = 0; half < 4; half++) {
      const bits = half < 2 ? board[half] : turned[half - 2];
      rows[2 * half] = bits;
      rows[2 * half + 1] = bits >>> 16;
      rows[2 * half + 8] = MIRRORED[bits & 0xffff];
      rows[2 * half + 9] = MIRRORED[bits >>> 16];
    }
    let total = trust;
    for (let symmetry = 0; symmetry < 8; symmetry++) {
      const top = 2 * symmetry + (symmetry & 1);
      const a = rows[top];
      const b = rows[top ^ 1];
      const c = rows[top ^ 2];
      const sum =
        weights[a | ((b & 0xf) << 16)] +
        weights[0x100000 | b | ((c & 0xf) << 16)] +
        weights[0x200000 | (a & 0xfff) | ((b & 0xff) << 12)] +
        weights[0x300000 | (b & 0xfff) | ((c & 0xff) << 12)] +
        weights[0x400000 | a | ((b & 0xf0) << 12)] +
        weights[0x500000 | (b & 0xfff) | ((c & 0xff0) << 8)] +
        weights[0x600000 | ((a >> 4) & 0xff) | ((b & 0xfff) << 8)] +
        weights[0x700000 | (a & 0xfff) | ((c & 0xf) << 12) | ((b & 0xf) << 16)];
      total = (total + sum) | 0;
    }
    risks[node] = RISKS[Math.min(Math.max(total, LOWEST_SUM), HIGHEST_SUM) - LOWEST_SUM];
  }
}
