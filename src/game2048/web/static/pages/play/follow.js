// Following a game played elsewhere: after each slide, one tap or key says which tile came where.

import { cellName, emptyCells } from "../../core/rules/board.js";
import { sizeOf } from "../../core/rules/size.js";
import { assign, byId, make, update } from "../../ui/dom.js";

/** @param {import("./state.js").State} state */
export function renderSpots({ session, cursor }) {
  const spots = byId("spots");
  for (const id of ["spots", "asking"]) update(id, { hidden: session.slide === null });
  if (session.slide === null) return;
  const { board } = session;
  if (session.event === "slid")
    spots.replaceChildren(...board.map((rank, cell) => spot(board, cell, rank)));
  for (const [cell, it] of [...spots.querySelectorAll("div")].entries())
    assign(it, { dataCursor: cell === cursor ? "" : null });
}

/** @type {(board: readonly number[], cell: number, rank: number) => HTMLElement} */
function spot(board, cell, rank) {
  const choice = (/** @type {number} */ tile) => {
    const ariaLabel = `New ${tile} at ${cellName(cell, board)}`;
    return make("button", { dataAction: `place${tile}`, value: `${cell}`, ariaLabel }, `${tile}`);
  };
  return make("div", {}, ...(rank ? [] : [2, 4].map(choice)));
}

/**
 * The nearest empty cell in a direction, or `from` if there is none.
 * @param {readonly number[]} board
 * @param {number} from
 * @param {number} direction
 */
export function step(board, from, direction) {
  const { columns } = sizeOf(board);
  const distance = (/** @type {number} */ cell) => {
    const right = (cell % columns) - (from % columns);
    const down = (cell - from - right) / columns;
    const ahead = [-down, right, down, -right][direction];
    return ahead > 0 ? ahead + 2 * Math.abs(direction & 1 ? down : right) : 0;
  };
  const cells = emptyCells(board).filter(distance);
  return cells.sort((a, b) => distance(a) - distance(b))[0] ?? from;
}
