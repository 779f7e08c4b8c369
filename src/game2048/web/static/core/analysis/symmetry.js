// Turning and mirroring, which change nothing about a position but its directions.

import { sizeOf } from "../rules/size.js";

/** @import { Board } from "../rules/board.js" */
/** @typedef {{isMirrored: boolean, quarters: number}} Symmetry Left for right, and then clockwise. */

/**
 * Return the symmetries that keep a board's shape.
 * @param {Board} board
 * @returns {Symmetry[]}
 */
export function symmetriesOf(board) {
  const { rows, columns } = sizeOf(board);
  const turns = rows === columns ? [0, 1, 2, 3] : [0, 2];
  return [false, true].flatMap((isMirrored) => turns.map((quarters) => ({ isMirrored, quarters })));
}

/** @type {(symmetry: Symmetry, direction: number) => number} */
export const wayUnder = ({ isMirrored, quarters }, direction) =>
  ((isMirrored ? 4 - direction : direction) + quarters) % 4;

/** @type {(symmetry: Symmetry, cell: number, board: Board) => number} */
export function cellUnder({ isMirrored, quarters }, cell, board) {
  let { rows, columns } = sizeOf(board);
  let [row, column] = [Math.floor(cell / columns), cell % columns];
  if (isMirrored) column = columns - 1 - column;
  for (let turn = 0; turn < quarters; turn++)
    [row, column, rows, columns] = [column, rows - 1 - row, columns, rows];
  return row * columns + column;
}

/** @type {(symmetry: Symmetry, board: Board) => Board} */
export function boardUnder(symmetry, board) {
  const ranks = [...board];
  for (const [from, rank] of board.entries()) ranks[cellUnder(symmetry, from, board)] = rank;
  return ranks;
}

/** @type {(one: Board, other: Board) => boolean} Whether they differ only by a symmetry. */
export const areAlike = (one, other) =>
  symmetriesOf(one).some((it) => boardUnder(it, one).join() === other.join());
