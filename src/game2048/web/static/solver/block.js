// The block table: solved risks for six large tiles in a corner's 3×2 block. Twin: _block.py.

import { BLOCK_GOAL, hasBlock } from "./situation.js";
import { NetworkError, readTensors } from "./tensors.js";

/** @typedef {{keys: Float64Array, levels: Uint16Array}} BlockTable */

export const MISSING = -1;
const LEVELS = 2 ** 13;
const KEY_BYTES = 5;
const GOAL_CELLS = [7, 8, 9, 10];
// From the highest digit of a key to the lowest.
const FREE_CELLS = [15, 14, 13, 12, 11, 10, 9, 8, 7, 3];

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
  return { keys, levels };
}

/** @param {(cell: number) => number} rankAt With the block at the top left. */
export const isAtGoal = (rankAt) =>
  hasBlock(rankAt) && GOAL_CELLS.some((cell) => rankAt(cell) >= BLOCK_GOAL);

/**
 * The risk after a slide, or `MISSING`.
 * @param {BlockTable} table
 * @param {(cell: number) => number} rankAt With the block at the top left.
 */
export function blockRisk({ keys, levels }, rankAt) {
  if (!hasBlock(rankAt)) return MISSING;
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
