// One plain reason for a flagged move. Twin: _reasons.py.

import { GRADES } from "../config.js";
import { DIRECTIONS, emptyCells, isOver, paths, place, slide, tileOf } from "../rules/board.js";

/** @import { Board } from "../rules/board.js" */

const CELLS = [...Array(16).keys()];
const HOMES = {
  corner: [0, 3, 12, 15],
  edge: CELLS.filter((cell) => ![5, 6, 9, 10].includes(cell)),
};
const NEIGHBOURS = CELLS.map((a) =>
  CELLS.filter((b) => Math.abs((a >> 2) - (b >> 2)) + Math.abs((a & 3) - (b & 3)) === 1),
);
const TIGHT = 3;

/**
 * @param {Board} board
 * @param {number} played
 * @param {number} best
 */
export function reason(board, played, best) {
  const [after, better] = [played, best].map((way) => slide(board, way).board);
  const tenths = deadlyTenths(after);
  if (tenths > deadlyTenths(better))
    return say(tenths === 1 ? "four_ends" : tenths === 9 ? "two_ends" : "any_ends");
  const homes = [...homesMissed(board, after, better)];
  const left = homes.find((home) => home.wasThere);
  if (left) return say(left.name, { tile: left.tile });
  const stillThere = [...merged(board, played), ...pairs(after)];
  const missed = Math.max(...without(merged(board, best), stillThere));
  if (missed >= GRADES.NOTABLE_FROM) return say("merge", { tile: missed });
  const kept = chained(board).filter((tile) => chained(better).includes(tile));
  const split = Math.max(...without(kept, chained(after)));
  const isSpent = merged(board, played).some((tile) => tile === split || 2 * tile === split);
  if (split >= GRADES.CHAIN_FROM && !isSpent) return say("chain", { tile: split, half: split / 2 });
  const walled = without(stranded(after), [...stranded(board), ...stranded(better)]);
  if (walled.length) return say("stranded", { tile: Math.min(...walled) });
  const apart = Math.max(...without(pairs(better), stillThere));
  if (apart >= GRADES.NOTABLE_FROM) return say("pair", { tile: apart });
  const [empty, more] = [after, better].map((each) => emptyCells(each).length);
  if (empty < more && empty <= TIGHT)
    return say("room", {
      empty: empty === 1 ? "1 cell" : `${empty} cells`,
      best: DIRECTIONS[best],
      more,
    });
  if (homes.length) return say(`to_${homes[0].name}`, { tile: homes[0].tile });
  return say("none", { best: DIRECTIONS[best] });
}

/**
 * Large tiles that only the better move has in a corner or on an edge.
 * @param {Board[]} boards Before the move, after it, and after the better one.
 */
function* homesMissed(...boards) {
  for (const rank of [...new Set(boards[0])].sort((a, b) => b - a)) {
    // Only a tile with no equal can be told again after a slide.
    const isAlone = boards.every((it) => it.filter((other) => other === rank).length === 1);
    if (tileOf(rank) < GRADES.CORNER_FROM || !isAlone) continue;
    for (const [name, cells] of Object.entries(HOMES)) {
      const [wasThere, stays, could] = boards.map((it) => cells.includes(it.indexOf(rank)));
      if (could && !stays) yield { tile: tileOf(rank), name, wasThere };
    }
  }
}

/** @type {(name: string, words?: Record<string, string | number>) => string} */
const say = (name, words = {}) =>
  GRADES.REASONS[name].replace(/\{(\w+)\}/g, (_, key) => `${words[key]}`);

/** @type {(tiles: number[], others: number[]) => number[]} */
const without = (tiles, others) => tiles.filter((tile) => !others.includes(tile));

/** @param {Board} slid */
function deadlyTenths(slid) {
  const [cell] = emptyCells(slid);
  const kills = (/** @type {number} */ tile) => Number(isOver(place(slid, { cell, tile })));
  return 9 * kills(2) + kills(4);
}

/** @type {(board: Board, direction: number) => number[]} */
const merged = (board, direction) =>
  paths(board, direction)
    .filter((path, index, all) => all[index + 1]?.to === path.to)
    .map((path) => path.tile);

/** @param {Board} board */
const pairs = (board) => [...merged(board, 0), ...merged(board, 1)];

/** @param {Board} board */
const chained = (board) =>
  CELLS.filter((cell) => NEIGHBOURS[cell].some((other) => board[other] === board[cell] - 1)).map(
    (cell) => tileOf(board[cell]),
  );

/** @param {Board} board */
const stranded = (board) =>
  CELLS.filter((cell) => NEIGHBOURS[cell].every((other) => board[other] >= board[cell] + 2))
    .map((cell) => tileOf(board[cell]))
    .filter((tile) => tile && tile < GRADES.NOTABLE_FROM);
