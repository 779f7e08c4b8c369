// The board and how it slides. Twin: board.py.

import { BoardError, SIZES, sizeNamed, sizeOf } from "./size.js";

/** @typedef {readonly number[]} Board A rank for each cell in reading order; 0 is empty. */
/** @typedef {number} Direction An index into DIRECTIONS. */
/** @typedef {{from: number, to: number, tile: number}} Path */

export const DIRECTIONS = ["up", "right", "down", "left"];

/**
 * By number of cells and direction: each line's cells, from the edge that the tiles move toward.
 * @type {number[][][][]}
 */
export const LINES = [];
for (const { rows, columns, cells, empty } of SIZES) {
  const all = [...empty.keys()];
  const left = all.slice(0, rows).map((row) => all.slice(row * columns, (row + 1) * columns));
  const up = left[0].map((column) => left.map((row) => row[column]));
  const [right, down] = [left, up].map((lines) => lines.map((line) => [...line].reverse()));
  LINES[cells] = [up, right, down, left];
}

/** @param {number} rank */
export const tileOf = (rank) => (rank ? 1 << rank : 0);
/** @param {number} tile */
export const rankOf = (tile) => (tile ? 31 - Math.clz32(tile) : 0);

/**
 * Slide one line of `board` toward its first cell, in place, and return the points scored.
 * @param {number[]} board
 * @param {readonly number[]} line
 * @param {Path[]} [paths] Is told where each tile goes.
 */
function slideLine(board, line, paths) {
  let points = 0;
  let last = -1;
  let canMerge = false;
  for (const from of line) {
    const rank = board[from];
    if (!rank) continue;
    board[from] = 0;
    if (canMerge && board[line[last]] === rank) {
      points += tileOf(++board[line[last]]);
      canMerge = false;
    } else {
      board[line[++last]] = rank;
      canMerge = true;
    }
    paths?.push({ from, to: line[last], tile: tileOf(rank) });
  }
  return points;
}

/**
 * The board after a slide, with no new tile.
 * @param {Board} board
 * @param {Direction} direction
 */
export function slide(board, direction) {
  const slid = board.slice();
  let points = 0;
  for (const line of LINES[board.length][direction]) points += slideLine(slid, line);
  return { board: slid, points, moved: slid.some((rank, cell) => rank !== board[cell]) };
}

/**
 * Where each tile goes in a slide.
 * @param {Board} board
 * @param {Direction} direction
 */
export function paths(board, direction) {
  /** @type {Path[]} */
  const found = [];
  for (const line of LINES[board.length][direction]) slideLine(board.slice(), line, found);
  return found;
}

/** @param {Board} board */
export const isOver = (board) => !DIRECTIONS.some((_, direction) => slide(board, direction).moved);
/** @param {Board} board */
export const largestTile = (board) => tileOf(board.reduce((a, b) => Math.max(a, b)));
/** @param {Board} board */
export const emptyCells = (board) => [...board.keys()].filter((cell) => !board[cell]);
/** @param {Board} board */
export const toCode = (board) => board.map((rank) => rank.toString(36)).join("");

/**
 * @param {number} cell
 * @param {Board} board
 */
export function cellName(cell, board) {
  const { columns } = sizeOf(board);
  return `row ${Math.floor(cell / columns) + 1}, column ${(cell % columns) + 1}`;
}

/**
 * @param {Board} board
 * @param {{cell: number, tile: number}} spawn
 * @returns {Board}
 */
export function place(board, { cell, tile }) {
  if (cell >= board.length)
    throw new BoardError(`there is no cell ${cell}: cells are numbered 0 to ${board.length - 1}`);
  if (board[cell]) throw new BoardError(`${cellName(cell, board)} is not empty`);
  const placed = board.slice();
  placed[cell] = rankOf(tile);
  return placed;
}

/**
 * @param {string} code
 * @param {string} [size]
 */
export function fromCode(code, size) {
  const { name, cells, columns, maxRank } = sizeNamed(size);
  if (code.length !== cells) throw new BoardError(`a ${name} board's code has ${cells} characters`);
  const ranks = code.split("").map((digit, cell) => {
    const rank = Number.parseInt(digit, maxRank + 1);
    if (rank >= 0) return rank;
    const [row, last] = [Math.floor(cell / columns) + 1, maxRank.toString(36)];
    throw new BoardError(`row ${row}: '${digit}' is not a code digit (0 to ${last})`);
  });
  return checked(ranks);
}

/**
 * @param {Board} board
 * @returns {Board}
 */
export function checked(board) {
  const total = board.reduce((sum, rank) => sum + tileOf(rank), 0);
  const limit = tileOf(sizeOf(board).maxRank + 1);
  if (total < limit) return board;
  throw new BoardError(`the tiles add up to ${total}; a real board stays below ${limit}`);
}
