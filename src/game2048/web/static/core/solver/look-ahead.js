// A plain look-ahead on the rules, for 5×5, which no network covers. Twin: _look_ahead.py.

import { emptyCells, LINES, place, slide, tileOf } from "../rules/board.js";

/** @import { Board } from "../rules/board.js" */

const NUDGE = 2 ** -40;

/** @param {Board} board */
const legalSlides = (board) =>
  [0, 1, 2, 3].map((way) => ({ way, ...slide(board, way) })).filter((it) => it.moved);

/** @param {Board} board */
function roughness(board) {
  const [up, , , left] = LINES[board.length];
  let total = 0;
  for (const line of [...up, ...left])
    for (let at = 1; at < line.length; at++)
      total += Math.abs(tileOf(board[line[at]]) - tileOf(board[line[at - 1]]));
  return total;
}

/** @param {Board} slid */
function after(slid) {
  const empty = emptyCells(slid);
  const tenths = empty.length < 5 ? [9, 1] : [10];
  let [deaths, rough, nodes] = [0, 0, 1];
  for (const cell of empty)
    for (const [at, share] of tenths.entries()) {
      const board = place(slid, { cell, tile: 2 << at });
      const replies = legalSlides(board).map((it) => roughness(it.board));
      if (!replies.length) deaths += share;
      rough += share * (replies.length ? Math.min(...replies) : roughness(board));
      nodes += replies.length;
    }
  return { death: deaths / (10 * empty.length), rough: rough / empty.length, nodes };
}

/**
 * @param {Board} board
 * @returns {import("./solver.js").Analysis}
 */
export function lookAhead(board) {
  const found = legalSlides(board).map((it) => ({ way: it.way, ...after(it.board) }));
  found.sort((a, b) => a.death - b.death || a.rough - b.rough);
  return {
    values: found.map(({ way, death }, at) => [way, (1 - death) * (1 - at * NUDGE)]),
    best: found[0]?.way ?? null,
    depth: 2,
    nodes: found.reduce((sum, it) => sum + it.nodes, 0),
    exact: false,
    lines: [0, 1, 2, 3].map((way) =>
      found.some((it) => it.way === way) ? [{ direction: way }] : [],
    ),
  };
}
