// The n-tuple network's arithmetic. Twin: _tuples.py.

import { MIRRORED, transposedHigh, transposedLow } from "./packed.js";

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

/** @type {(weights: Int16Array, a: number, b: number, c: number) => number} */
const topThreeRows = (weights, a, b, c) =>
  weights[a | ((b & 0xf) << 16)] +
  weights[0x100000 | b | ((c & 0xf) << 16)] +
  weights[0x200000 | (a & 0xfff) | ((b & 0xff) << 12)] +
  weights[0x300000 | (b & 0xfff) | ((c & 0xff) << 12)] +
  weights[0x400000 | a | ((b & 0xf0) << 12)] +
  weights[0x500000 | (b & 0xfff) | ((c & 0xff0) << 8)] +
  weights[0x600000 | ((a >> 4) & 0xff) | ((b & 0xfff) << 8)] +
  weights[0x700000 | (a & 0xfff) | ((c & 0xf) << 12) | ((b & 0xf) << 16)];

/** @type {(weights: Int16Array, low: number, high: number) => number} */
function fourSymmetries(weights, low, high) {
  const a = low & 0xffff;
  const b = low >>> 16;
  const c = high & 0xffff;
  const d = high >>> 16;
  return (
    topThreeRows(weights, a, b, c) +
    topThreeRows(weights, d, c, b) +
    topThreeRows(weights, MIRRORED[a], MIRRORED[b], MIRRORED[c]) +
    topThreeRows(weights, MIRRORED[d], MIRRORED[c], MIRRORED[b])
  );
}

/**
 * The chance of dying soon after this slide, from 0 to 1.
 * @type {(weights: Int16Array, low: number, high: number) => number}
 */
export function risk(weights, low, high) {
  const total =
    fourSymmetries(weights, low, high) +
    fourSymmetries(weights, transposedLow(low, high), transposedHigh(low, high));
  return RISKS[Math.min(Math.max(total, LOWEST_SUM), HIGHEST_SUM) - LOWEST_SUM];
}
