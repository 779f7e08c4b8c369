// What a player sees on a board: corners, edges, chains, pairs and merges. Twin: facts.py.

import { LINES, tileOf } from "../rules/board.js";
import { SIZES, sizeOf } from "../rules/size.js";
import { GRADES } from "./config.js";

/** @import { Board } from "../rules/board.js" */
/**
 * @typedef {object} Fact Whether a board has something good, and where.
 * @property {string} name
 * @property {number} rank
 * @property {number} larger
 * @property {boolean} holds
 * @property {number[]} cells
 */
/** @typedef {Map<string, Fact>} Facts By feature: a name with its ranks. */
/** @typedef {Map<number, number[]>} Places The cells of each rank, largest first. */

// Ranks: the least tile that counts as a link of a chain, and as a merge to speak of.
const [LINK, MERGE] = [4, 2];

/** @type {<T>(items: T[]) => [T, T][]} */
const pairwise = (items) => items.slice(1).map((item, index) => [items[index], item]);
/** @param {number} cells */
const rowsAndColumns = (cells) => [...LINES[cells][3], ...LINES[cells][0]];

/** @type {number[][][]} By number of cells, and cell. */
const NEIGHBOURS = [];
for (const { cells, empty } of SIZES) {
  const links = rowsAndColumns(cells).flatMap(pairwise);
  NEIGHBOURS[cells] = empty.map((_, cell) =>
    links.filter((link) => link.includes(cell)).map(([a, b]) => a + b - cell),
  );
}

/**
 * The features of a board reached from `start`. One whose tiles are not there is left out.
 * @param {Board} board
 * @param {Board} start
 * @returns {Facts}
 */
export function factsOf(board, start) {
  /** @type {Places} */
  const places = new Map();
  for (const cell of [...board.keys()].sort((a, b) => board[b] - board[a]))
    if (board[cell]) places.set(board[cell], [...(places.get(board[cell]) ?? []), cell]);
  const merged = [...merges(board, places, start)];
  const facts = [
    ...homes(board, places, start),
    ...chains(board, places),
    ...pairs(board, places, merged),
    ...merged,
  ];
  return new Map(facts.map((it) => [`${it.name} ${it.rank} ${it.larger}`, it]));
}

/** @type {(name: string, holds: boolean, cells: number[], rank?: number, larger?: number) => Fact} */
const fact = (name, holds, cells, rank = 0, larger = 0) => ({ name, rank, larger, holds, cells });

/** @type {(board: Board, places: Places, start: Board) => Generator<Fact>} */
function* homes(board, places, start) {
  const [{ winningTile }, top] = [sizeOf(board), Math.max(...board)];
  for (const [rank, cells] of places) {
    const sides = cells.map((cell) => NEIGHBOURS[board.length][cell].length);
    if (rank === top && tileOf(rank) * GRADES.CORNER_SHARE >= winningTile)
      yield fact("corner", sides.includes(2), cells, rank);
    // A tile can be followed through a slide only if no other has its value.
    const isAlone = cells.length === 1 && start.indexOf(rank) === start.lastIndexOf(rank);
    if (isAlone && tileOf(rank) * GRADES.EDGE_SHARE >= winningTile)
      yield fact("edge", sides[0] < 4, cells, rank);
  }
}

/** @type {(board: Board, places: Places) => Generator<Fact>} */
function* chains(board, places) {
  for (const [[larger, above], [rank, below]] of pairwise([...places])) {
    if (rank < LINK || larger - rank > 2) continue;
    const [link] = above.flatMap((a) =>
      below.filter((b) => NEIGHBOURS[board.length][a].includes(b)).map((b) => [a, b]),
    );
    yield fact("chain", Boolean(link), link ?? [...above, ...below], rank, larger);
  }
}

/** @type {(board: Board, places: Places, merged: Fact[]) => Generator<Fact>} */
function* pairs(board, places, merged) {
  /** @type {Places} */
  const linedUp = new Map();
  for (const line of rowsAndColumns(board.length))
    for (const [a, b] of pairwise(line.filter((cell) => board[cell])))
      if (board[a] === board[b]) linedUp.set(board[a], [a, b]);
  for (const [rank, cells] of places) {
    // Once two have merged, it is no fault that others of their size lie apart.
    const mayHaveMerged = rank < MERGE || merged.some((it) => it.rank === rank && it.holds);
    if (cells.length > 1 && (linedUp.has(rank) || !mayHaveMerged))
      yield fact("pair", linedUp.has(rank), linedUp.get(rank) ?? cells, rank);
  }
}

/** @type {(board: Board, places: Places, start: Board) => Generator<Fact>} */
function* merges(board, places, start) {
  let made = 0;
  // From the top down: each tile that is new, or went into a larger one, came from a merge.
  for (let rank = Math.max(...board); rank > MERGE; rank--) {
    made = 2 * made + (places.get(rank)?.length ?? 0) - start.filter((it) => it === rank).length;
    const cells = places.get(made ? rank : rank - 1) ?? [];
    const changed = cells.filter((cell) => start[cell] !== rank);
    yield fact("merge", made > 0, changed.length ? changed : cells, rank - 1);
  }
}
