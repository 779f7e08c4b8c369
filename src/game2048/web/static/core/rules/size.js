// The sizes that a board comes in, and what follows from each. Twin: size.py.

/** @typedef {(typeof SIZES)[number]} Size */

export class BoardError extends Error {}

export const SIZES = [
  [2, 4, 128],
  [3, 3, 256],
  [3, 4, 1024],
  [4, 4, 2048],
  [5, 5, 2048],
].map(([rows, columns, winningTile]) => ({
  name: `${rows}x${columns}`,
  rows,
  columns,
  cells: rows * columns,
  winningTile,
  maxRank: rows * columns + 1,
  maxMoves: rows === 5 ? 1_000_000 : 200_000,
  /** @type {readonly number[]} */
  empty: Array(rows * columns).fill(0),
}));

/**
 * No two sizes have the same number of cells, so a board tells its own.
 * @param {readonly number[]} board
 */
export const sizeOf = (board) =>
  /** @type {Size} */ (SIZES.find((size) => size.cells === board.length));

export function sizeNamed(text = "4x4") {
  const name = text.trim().replace(/ *[X×x] */g, "x");
  const size = SIZES.find((it) => it.name === name);
  if (size) return size;
  throw new BoardError(`'${name.slice(0, 20)}' is not a size: use 2x4, 3x3, 3x4, 4x4 or 5x5`);
}
