// The five rules. Each gives a slide a worth, and keeps the directions worth most. Twin: recipe.py.

import { DIRECTIONS, emptyCells, isOver, place, slide } from "../rules/board.js";
import { PRIORITY, SNAKE } from "./config.js";
import { greatest, wayAt } from "./home.js";

/** @import { Board, Direction } from "../rules/board.js" */
/** @import { Home, Rule } from "./config.js" */

/** @type {(board: Board) => [Direction, Board][]} Each legal direction, and the board after it. */
export const slides = (board) =>
  DIRECTIONS.flatMap((_, way) => {
    const slid = slide(board, way);
    return slid.moved ? [[way, slid.board]] : [];
  });

/** @type {(board: Board, home: Home) => number[]} The ranks along the snake. */
export const snakeOf = (board, home) => SNAKE.map((cell) => board[home.cells[cell]]);

/** @type {(snake: number[]) => number} With ranks as digits, the better snake is the larger number. */
const worthOf = (snake) => snake.reduce((worth, rank) => 18 * worth + rank, 0);

/**
 * The best snake that a slide allows, and the second slide that it takes, if any.
 * @type {(slid: Board, home: Home) => {snake: number[], reply?: Direction}}
 */
export function bestSnake(slid, home) {
  const options = ["left", "down", "right"].map((name) => {
    const reply = wayAt(home, name);
    return { snake: snakeOf(slide(slid, reply).board, home), reply };
  });
  return greatest([{ snake: snakeOf(slid, home) }, ...options], (it) => worthOf(it.snake));
}

/** @type {(board: Board, home: Home) => boolean} */
export const isHome = (board, home) => board[home.cells[12]] === Math.max(...board);

/**
 * The new tiles that would end the game.
 * @param {Board} slid
 */
export function deadlyTiles(slid) {
  const [cell, other] = emptyCells(slid);
  return other === undefined ? [2, 4].filter((tile) => isOver(place(slid, { cell, tile }))) : [];
}

/**
 * The only empty cell from the row of the topmost tile down, if there is just one.
 * @type {(slid: Board, home: Home) => number | null}
 */
export function loneGap(slid, { cells }) {
  const top = Math.floor(cells.findIndex((cell) => slid[cell]) / 4);
  const gaps = cells.slice(4 * top).filter((cell) => !slid[cell]);
  return gaps.length === 1 ? gaps[0] : null;
}

/** @type {Record<Rule, (slid: Board, way: Direction, home: Home) => number>} */
const WORTH = {
  alive: (slid) => -deadlyTiles(slid).reduce((odds, tile) => odds + (tile === 2 ? 9 : 1), 0),
  home: (slid, way, home) => Number(way !== wayAt(home, "up") && isHome(slid, home)),
  gap: (slid, _, home) => Number(loneGap(slid, home) === null),
  snake: (slid, _, home) => worthOf(bestSnake(slid, home).snake),
  now: (slid, _, home) => worthOf(snakeOf(slid, home)),
};

/**
 * Each legal direction that `rules` reject, with its rule, in the order of rejection.
 * @param {Board} board
 * @param {Home} home
 */
export function crossedOut(board, home, rules = PRIORITY) {
  /** @type {Map<Direction, Rule>} */
  const out = new Map();
  let left = slides(board);
  for (const rule of PRIORITY) {
    if (!rules.includes(rule) || left.length < 2) continue;
    const worth = left.map(([way, slid]) => WORTH[rule](slid, way, home));
    for (const [at, [way]] of left.entries())
      if (worth[at] < Math.max(...worth)) out.set(way, rule);
    left = left.filter(([way]) => !out.has(way));
  }
  return out;
}
