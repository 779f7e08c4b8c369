// Smaller boards, in the top left of a packed one. Twin: _frame.py.

import { emptyBits, emptyCount, pack, slides, view } from "./packed.js";

/** @import { Board } from "../rules/board.js" */

export class Frame {
  #ranks = new Uint8Array(16);

  /** @param {import("../rules/size.js").Size} size */
  constructor({ rows, columns }) {
    const all = [...Array(16).keys()];
    /** Where the board's cells are in the packed one. */
    this.cells = all.filter((cell) => cell >> 2 < rows && (cell & 3) < columns);
    this.isWhole = this.cells.length === 16;
    this.outside = pack(all.map((cell) => (this.cells.includes(cell) ? 0 : 15)));
    this.right = 4 * (4 - columns);
    this.rowsBelow = 4 - rows;
    const at = (/** @type {number} */ row, /** @type {number} */ column) => 4 * row + column;
    /** For each symmetry, where each of `cells` comes from. */
    this.symmetries = all.slice(0, rows === columns ? 8 : 4).map((kind) =>
      this.cells.map((cell) => {
        const row = kind & 1 ? rows - 1 - (cell >> 2) : cell >> 2;
        const column = kind & 2 ? columns - 1 - (cell & 3) : cell & 3;
        return kind & 4 ? at(column, row) : at(row, column);
      }),
    );
  }

  /** @type {(board: Board, ceiling: number) => Int32Array} */
  pack(board, ceiling) {
    if (this.isWhole) return pack(view(board, ceiling));
    return pack(Array.from({ length: 16 }, (_, cell) => board[this.cells.indexOf(cell)] ?? 0));
  }

  /**
   * Tiles slide to the packed board's edge, and come back by the width of the margin.
   * @param {Int32Array} boards
   */
  slides(boards) {
    slides(boards);
    if (this.isWhole) return;
    boards[2] >>>= this.right;
    boards[3] >>>= this.right;
    for (let row = 0; row < this.rowsBelow; row++) {
      boards[4] = (boards[4] >>> 16) | (boards[5] << 16);
      boards[5] >>>= 16;
    }
  }

  /** @type {(boards: Int32Array, node: number, half: number) => number} */
  freeBits(boards, node, half) {
    return emptyBits(boards[2 * node + half] | this.outside[half]);
  }

  /** @type {(boards: Int32Array, node: number) => number} */
  freeCount(boards, node) {
    return emptyCount(boards[2 * node] | this.outside[0], boards[2 * node + 1] | this.outside[1]);
  }

  /**
   * Turn a small board to the greatest of its symmetries, in place.
   * @param {Int32Array} board
   */
  upright(board) {
    const { cells } = this;
    const ranks = this.#ranks;
    for (const cell of cells) ranks[cell] = (board[cell >> 3] >> (4 * cell)) & 15;
    let best = this.symmetries[0];
    for (const from of this.symmetries) {
      let at = cells.length - 1;
      while (at > 0 && ranks[from[at]] === ranks[best[at]]) at--;
      if (ranks[from[at]] > ranks[best[at]]) best = from;
    }
    board[0] = board[1] = 0;
    for (let at = 0; at < cells.length; at++)
      board[cells[at] >> 3] |= ranks[best[at]] << (4 * cells[at]);
  }
}
