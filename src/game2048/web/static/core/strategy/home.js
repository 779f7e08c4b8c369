// Where a player builds: a corner, and one of its two edges. Twin: home.py.

import { DIRECTIONS } from "../rules/board.js";
import { EDGE_WEIGHTS, FIRST_RANK, HOMES, RECENT_BOARDS, ROW_BIAS } from "./config.js";

/** @import { Board } from "../rules/board.js" */
/** @import { Home } from "./config.js" */

/**
 * The first of the items that measure most.
 * @type {<T>(items: T[], measure: (item: T) => number) => T}
 */
export const greatest = (items, measure) =>
  items.reduce((best, item) => (measure(item) > measure(best) ? item : best));

/**
 * The home whose edge held the largest tiles on these 4×4 boards, or else the first. Of a
 * corner's two edges, it is the one that the moves `played` leave less often.
 * @param {Board[]} boards
 * @param {number[]} played
 */
export function homeOf(boards, played = []) {
  const grown = boards.filter((it) => it.length === 16 && Math.max(...it) >= FIRST_RANK);
  const totals = HOMES[0].cells.map((_, cell) => grown.reduce((sum, it) => sum + it[cell] ** 2, 0));
  const weight = (/** @type {Home} */ { cells, words }) => {
    const total = EDGE_WEIGHTS.reduce((sum, share, at) => sum + share * totals[cells[12 + at]], 0);
    return words.edge.endsWith("row") ? total * ROW_BIAS : total;
  };
  const corner = greatest(HOMES, weight).cells[12];
  const edges = HOMES.filter((it) => it.cells[12] === corner).sort((a, b) => weight(b) - weight(a));
  return greatest(edges, (home) => -played.filter((way) => way === wayAt(home, "up")).length);
}

/**
 * The home that Hint takes after so many of a game's moves, or after them all.
 * @param {import("../rules/game.js").Game} game
 */
export function recentHome({ start, turns }, moves = turns.length) {
  const recent = turns.slice(Math.max(0, moves - RECENT_BOARDS), moves);
  const played = recent.map((turn) => turn.direction);
  return homeOf(moves ? recent.map((turn) => turn.board) : [start], played);
}

/**
 * The player's direction for one that the written recipe names.
 * @type {(home: Home, name: string) => number}
 */
export const wayAt = (home, name) => DIRECTIONS.indexOf(home.words[name]);

/**
 * Fill in a text of the recipe's with a home's words, and any figures.
 * @type {(home: Home, text: string, figures?: Record<string, unknown>) => string}
 */
export const sayAt = (home, text, figures = {}) =>
  text.replace(/\{(\w+)\}/g, (_, name) => {
    const word = `${figures[name] ?? home.words[name]}`;
    return DIRECTIONS.includes(name) ? word[0].toUpperCase() + word.slice(1) : word;
  });
