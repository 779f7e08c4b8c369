// Following a game played elsewhere: after each slide, the player says where the tile appeared.

import { cellName, DIRECTIONS, emptyCells, paths, slide } from "../rules/board.js";
import { announce, byId } from "../view/dom.js";

export class Follower {
  /** @type {number | null} The slide that is waiting for its tile. */
  direction = null;
  #spots = /** @type {HTMLButtonElement[]} */ ([...byId("spots").children]);

  /**
   * @param {import("./table.js").Table} table
   * @param {() => void} onSlide
   */
  constructor(table, onSlide) {
    this.table = table;
    this.onSlide = onSlide;
    const four = byId("new-four", HTMLInputElement);
    /** @type {(cell: number, tile: number) => void} */
    const put = (cell, tile) => {
      if (table.sync() || this.direction === null) return;
      table.game.hints++;
      table.move(this.direction, { spawn: { cell, tile } });
    };
    for (const [cell, spot] of this.#spots.entries()) {
      spot.ariaLabel = `New tile at ${cellName(cell)}`;
      spot.onclick = () => put(cell, four.checked ? 4 : 2);
      // Shift may stay, because some layouts need it for digits.
      spot.onkeydown = ({ key, ctrlKey, metaKey, altKey }) => {
        if (["2", "4"].includes(key) && !(ctrlKey || metaKey || altKey)) put(cell, Number(key));
      };
    }
  }

  /**
   * Slide, or with a slide waiting, step to the nearest empty cell that way.
   * @param {number} direction
   */
  move(direction) {
    if (this.direction !== null) return this.#step(direction);
    const before = this.table.game.board;
    const { board, moved } = slide(before, direction);
    if (!moved) return this.table.move(direction);
    this.onSlide();
    this.direction = direction;
    this.table.draw(board, { paths: paths(before, direction) });
    for (const [cell, spot] of this.#spots.entries()) spot.disabled = board[cell] > 0;
    byId("new-two", HTMLInputElement).checked = true;
    byId("spots").hidden = byId("asking").hidden = false;
    byId("undo").ariaDisabled = "false";
    this.#spots[emptyCells(board)[0]].focus({ preventScroll: true });
    announce(`Slid ${DIRECTIONS[direction]}. Go to the new tile's cell, and press 2 or 4.`);
  }

  forget() {
    if (this.direction === null) return;
    this.direction = null;
    byId("board").focus({ preventScroll: true });
    byId("spots").hidden = byId("asking").hidden = true;
  }

  /** @param {number} direction */
  #step(direction) {
    const from = this.#spots.findIndex((spot) => spot.matches(":focus"));
    const distance = (/** @type {number} */ cell) => {
      const [down, right] = [(cell >> 2) - (from >> 2), (cell & 3) - (from & 3)];
      const ahead = [-down, right, down, -right][direction];
      const isOpen = ahead > 0 && !this.#spots[cell].disabled;
      return isOpen ? ahead + 2 * Math.abs(direction & 1 ? down : right) : Number.POSITIVE_INFINITY;
    };
    const distances = this.#spots.map((_, cell) => distance(cell));
    const nearest = Math.min(...distances);
    if (Number.isFinite(nearest)) this.#spots[distances.indexOf(nearest)].focus();
  }
}
