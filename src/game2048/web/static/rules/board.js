// The board and how it slides. Twin: board.py.

/** @typedef {readonly number[]} Board Sixteen ranks in reading order; 0 is an empty cell. */
/** @typedef {number} Direction An index into DIRECTIONS. */
/** @typedef {{from: number, to: number, tile: number}} Path */

export const DIRECTIONS = ["up", "right", "down", "left"];
export const WINNING_TILE = 2048;
export const MAX_RANK = 17;
/** @type {Board} */
export const EMPTY = Array(16).fill(0);

export class BoardError extends Error {}

const FOUR = [0, 1, 2, 3];
// The cells of each line, starting from the edge that the tiles move toward.
const LINES = [
  FOUR.map((line) => FOUR.map((place) => 4 * place + line)),
  FOUR.map((line) => FOUR.map((place) => 4 * line + 3 - place)),
  FOUR.map((line) => FOUR.map((place) => 12 - 4 * place + line)),
  FOUR.map((line) => FOUR.map((place) => 4 * line + place)),
];

/** @param {number} rank */
export const tileOf = (rank) => (rank ? 1 << rank : 0);
/** @param {number} tile */
export const rankOf = (tile) => (tile ? 31 - Math.clz32(tile) : 0);

/**
 * Slide four ranks toward the first. `places` says where each tile ends up.
 * @param {readonly number[]} row
 */
export function slideRow(row) {
  const ranks = [0, 0, 0, 0];
  const places = [0, 0, 0, 0];
  let points = 0;
  let last = -1;
  let canMerge = false;
  for (let place = 0; place < 4; place++) {
    if (!row[place]) continue;
    if (canMerge && ranks[last] === row[place]) {
      points += tileOf(++ranks[last]);
      canMerge = false;
    } else {
      ranks[++last] = row[place];
      canMerge = true;
    }
    places[place] = last;
  }
  return { ranks, places, points };
}

/**
 * The board after a slide, with no new tile.
 * @param {Board} board
 * @param {Direction} direction
 */
export function slide(board, direction) {
  const slid = board.slice();
  let points = 0;
  for (const [a, b, c, d] of LINES[direction]) {
    const row = slideRow([board[a], board[b], board[c], board[d]]);
    [slid[a], slid[b], slid[c], slid[d]] = row.ranks;
    points += row.points;
  }
  return { board: slid, points, moved: slid.some((rank, cell) => rank !== board[cell]) };
}

/**
 * Where each tile goes in a slide.
 * @param {Board} board
 * @param {Direction} direction
 * @returns {Path[]}
 */
export function paths(board, direction) {
  return LINES[direction].flatMap((line) => {
    const { places } = slideRow(line.map((cell) => board[cell]));
    return line
      .map((from, place) => ({ from, to: line[places[place]], tile: tileOf(board[from]) }))
      .filter((path) => path.tile);
  });
}

/** @param {Board} board */
export const isOver = (board) => !FOUR.some((direction) => slide(board, direction).moved);
/** @param {Board} board */
export const largestTile = (board) => tileOf(Math.max(...board));
/** @param {Board} board */
export const emptyCells = (board) => [...board.keys()].filter((cell) => !board[cell]);
/** @param {Board} board */
export const toCode = (board) => board.map((rank) => rank.toString(36)).join("");
/** @param {number} cell */
export const cellName = (cell) => `row ${(cell >> 2) + 1}, column ${(cell & 3) + 1}`;

/**
 * @param {Board} board
 * @param {{cell: number, tile: number}} spawn
 * @returns {Board}
 */
export function place(board, { cell, tile }) {
  if (board[cell]) throw new BoardError(`${cellName(cell)} is not empty`);
  const placed = board.slice();
  placed[cell] = rankOf(tile);
  return placed;
}

/** @param {string} code */
export function fromCode(code) {
  if (code.length !== 16) throw new BoardError("a board's code has 16 characters");
  const ranks = code.split("").map((digit, cell) => {
    const rank = Number.parseInt(digit, MAX_RANK + 1);
    if (rank >= 0) return rank;
    throw new BoardError(`row ${(cell >> 2) + 1}: '${digit}' is not a code digit (0 to 9, a to h)`);
  });
  return checked(ranks);
}

/**
 * @param {Board} board
 * @returns {Board}
 */
export function checked(board) {
  const total = board.reduce((sum, rank) => sum + tileOf(rank), 0);
  if (total < tileOf(MAX_RANK + 1)) return board;
  throw new BoardError(`the tiles add up to ${total}; a real board stays below 262144`);
}
