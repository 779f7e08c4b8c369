// The n-tuple network's arithmetic. Twin: _tuples.py.

import { emptyBits, MIRRORED, transpose } from "./packed.js";
import { isAdrift } from "./situation.js";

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
export const LAYOUTS = ["plain", "ranked", "wide"];
export const WEIGHT_COUNT = TUPLES.length << 20;
export const UNIT = 128;

// Each wide tuple's cells: in the top two rows, then in the third.
const WIDE = Int32Array.of(
  ...[0x0fff0fff, 0x0000, 0x00ffffff, 0x0000, 0x00ff00ff, 0x00ff, 0x0ff00ff0, 0x0ff0],
  ...[0xffff000f, 0x000f, 0x00ff0fff, 0x000f, 0xffff00ff, 0x0000, 0x0ff0ffff, 0x0000],
);
const [TOP_RANK, FIRST_PLACE, LEAST_RANKED] = [15, 14, 10];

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
 * @param {import("./network.js").Network} network
 * @param {import("./config.js").Plan} plan
 * @param {import("./frame.js").Frame} frame
 * @param {Int32Array} boards
 * @param {Float64Array} risks
 * @param {number} first
 * @param {number} end
 */
export function rate({ weights, layout }, { trust, adrift }, frame, boards, risks, first, end) {
  const [isWide, isRanked] = [layout === "wide", layout === "ranked"];
  for (let node = first; node < end; node++) {
    board[0] = boards[2 * node];
    board[1] = boards[2 * node + 1];
    if (isRanked) rankLargeTiles();
    else if (!isWide && !frame.isWhole) frame.upright(board);
    const bias = adrift && isAdrift(boards, node) ? trust + adrift : trust;
    const total = bias + (isWide ? wideSum(weights) : plainSum(weights));
    risks[node] = RISKS[Math.min(Math.max(total, LOWEST_SUM), HIGHEST_SUM) - LOWEST_SUM];
  }
}

function rankLargeTiles() {
  const [low, high] = [board[0], board[1]];
  for (let rank = TOP_RANK, place = FIRST_PLACE; rank >= LEAST_RANKED; rank--) {
    const everywhere = Math.imul(rank, 0x11111111);
    const [above, below] = [emptyBits(low ^ everywhere), emptyBits(high ^ everywhere)];
    board[0] += Math.imul(above, place - rank);
    board[1] += Math.imul(below, place - rank);
    if (above | below) place--;
  }
}

/** @param {Int16Array} weights */
function plainSum(weights) {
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
  let total = 0;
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
  return total;
}

/** @param {Int16Array} weights */
function wideSum(weights) {
  rows[0] = board[0];
  rows[1] = board[0] >>> 16;
  rows[2] = board[1];
  for (let row = 0; row < 3; row++) rows[4 + row] = MIRRORED[rows[row]];
  let total = 0;
  // Rows 0 and 2 each take a turn at the top, as they are and mirrored.
  for (let top = 0; top < 8; top += 2) {
    const low = rows[top] | (rows[(top & 4) + 1] << 16);
    const high = rows[top ^ 2];
    for (let tuple = 0; tuple < 8; tuple++) {
      const mixed =
        Math.imul(low & WIDE[2 * tuple], 0x9e3779b1) +
        Math.imul(high & WIDE[2 * tuple + 1], 0x85ebca6b);
      total = (total + weights[(tuple << 20) | (mixed >>> 12)]) | 0;
    }
  }
  return total;
}
