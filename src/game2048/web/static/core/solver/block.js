// The block table: solved risks for five large tiles in a corner's 3×2 block. Twin: _block.py.

import { TURNS } from "./packed.js";
import { NetworkError, readTensors, release } from "./tensors.js";

/** @typedef {{keys: Float64Array, levels: Uint16Array}} BlockTable */
/** @typedef {(cell: number) => number} RankAt With the walls at the top left. */

export const WALLS = [0, 1, 2, 4, 5];
export const LAST_OF_BLOCK = 6;
export const MISSING = -1;
const LEAST_WALL = 8;
const LEVELS = 2 ** 13;
const KEY_BYTES = 6;
// From the highest digit of a key to the lowest.
const FREE_CELLS = [15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 3];

/**
 * @param {Uint8Array<ArrayBuffer>} file
 * @returns {Promise<BlockTable>}
 */
export async function readBlockTable(file) {
  const { header, body } = await readTensors(file);
  const count = header.block?.shape?.[1];
  if (body.length !== (KEY_BYTES + 2) * count) throw new NetworkError("the table is damaged");
  const [keys, levels] = [new Float64Array(count), new Uint16Array(count)];
  for (let at = 0, key = 0; at < count; at++) {
    let gap = 0;
    for (let byte = KEY_BYTES - 1; byte >= 0; byte--) gap = 256 * gap + body[byte * count + at];
    key += gap;
    keys[at] = key;
    levels[at] = body[KEY_BYTES * count + at] | (body[(KEY_BYTES + 1) * count + at] << 8);
  }
  release(body);
  return { keys, levels };
}

/**
 * Of the two that touch the block's last cell.
 * @param {readonly number[]} board
 */
export const leastWall = (board) => Math.min(board[2], board[5]);

/** @param {readonly number[]} board */
function hasWalls(board) {
  const least = leastWall(board);
  const areLargest = board.every((rank, cell) => rank >= least === WALLS.includes(cell));
  return areLargest && least >= LEAST_WALL && new Set(WALLS.map((it) => board[it])).size === 5;
}

/**
 * The symmetry that puts the table's walls at the top left.
 * @param {readonly number[]} board As the search sees it.
 */
export const blockTurn = (board) => TURNS.find((turn) => hasWalls(turn.map((from) => board[from])));

/**
 * The risk after a slide, or `MISSING`.
 * @param {BlockTable} table
 * @param {RankAt} rankAt
 */
export function blockRisk({ keys, levels }, rankAt) {
  let key = 0;
  for (const cell of FREE_CELLS) key = 16 * key + rankAt(cell);
  let low = 0;
  for (let count = keys.length; count > 1; ) {
    const half = count >> 1;
    if (keys[low + half] <= key) low += half;
    count -= half;
  }
  const root = (levels[low] + 0.5) / LEVELS;
  return keys[low] === key ? root * root : MISSING;
}
