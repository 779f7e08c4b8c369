// New tiles, as a pure function of (seed, number). Twin: spawn.py.

import { emptyCells, place } from "./board.js";
import { sizeNamed } from "./size.js";

/** @import { Board } from "./board.js" */
/** @typedef {{cell: number, tile: number}} Spawn */

const RANGE = 2 ** 32;
const FOUR_BELOW = Math.floor(RANGE / 10);

/** @param {number} value */
function mix(value) {
  const once = Math.imul(value ^ (value >>> 16), 0x7feb352d);
  const twice = Math.imul(once ^ (once >>> 15), 0x846ca68b);
  return (twice ^ (twice >>> 16)) >>> 0;
}

/**
 * @param {number} seed
 * @param {number} number
 */
function draw(seed, number) {
  const low = seed >>> 0;
  const key = mix(mix(low + 0x9e3779b9) ^ Math.floor(seed / RANGE));
  return mix(mix(key + number) ^ mix(low ^ 0x85ebca6b));
}

/**
 * A game's `number`th new tile: 0 and 1 open the game, and move n brings n + 1.
 * @param {Board} board
 * @param {number} seed
 * @param {number} number
 * @returns {Spawn}
 */
export function spawn(board, seed, number) {
  const empty = emptyCells(board);
  const cell = empty[Math.floor((draw(seed, 2 * number) * empty.length) / RANGE)];
  return { cell, tile: draw(seed, 2 * number + 1) < FOUR_BELOW ? 4 : 2 };
}

/**
 * @param {number} seed
 * @param {string} [size]
 */
export function opening(seed, size) {
  const { empty } = sizeNamed(size);
  const first = place(empty, spawn(empty, seed, 0));
  return place(first, spawn(first, seed, 1));
}

export function randomSeed() {
  const [high, low] = crypto.getRandomValues(new Uint32Array(2));
  return (high >>> 11) * RANGE + low;
}
