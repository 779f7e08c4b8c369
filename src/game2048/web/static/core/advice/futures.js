// What can follow a slide: each new tile, and each reply to it. Twin: _futures.py.

import { DIRECTIONS, emptyCells, place, slide } from "../rules/board.js";
import { factsOf } from "./facts.js";

/** @import { Board, Direction } from "../rules/board.js" */
/** @import { Spawn } from "../rules/spawn.js" */
/** @typedef {{direction: Direction, spawn?: Spawn}} Step */
/**
 * @typedef {object} Branch
 * @property {Spawn} spawn
 * @property {number} chance
 * @property {Board} board
 * @property {Map<Direction, import("./facts.js").Facts>} replies
 * @property {number} room The most cells that a reply leaves free.
 * @property {Direction} [reply] The solver's choice, where it has been asked.
 * @property {number} risk
 */

export class Future {
  /**
   * @param {Board} start
   * @param {Direction} direction
   */
  constructor(start, direction) {
    this.start = start;
    this.direction = direction;
    this.slid = slide(start, direction).board;
    this.free = emptyCells(this.slid);
    this.facts = factsOf(this.slid, start);
    /** @type {Branch[]} */
    this.branches = spawns(this.slid).map((it) => {
      const options = slides(it.board);
      const replies = new Map(options.map(([way, slid]) => [way, factsOf(slid, start)]));
      const room = Math.max(0, ...options.map(([, slid]) => emptyCells(slid).length));
      return { ...it, replies, room, risk: 1 };
    });
  }

  /** @param {(branch: Branch) => number | boolean} measure */
  mean(measure) {
    return this.branches.reduce((total, it) => total + it.chance * Number(measure(it)), 0);
  }
}

/**
 * The first of the items that measure most.
 * @type {<T>(items: T[], measure: (item: T) => number) => T}
 */
export const greatest = (items, measure) =>
  items.reduce((best, item) => (measure(item) > measure(best) ? item : best));

/**
 * The chance that the game ends within so many new tiles, against the best defence.
 * @type {(slid: Board, tiles: number) => number}
 */
export function jamChance(slid, tiles) {
  if (emptyCells(slid).length > tiles) return 0;
  return spawns(slid).reduce(
    (total, it) => total + it.chance * defence(it.board, tiles - 1).chance,
    0,
  );
}

/**
 * The likeliest way that a jam comes about.
 * @type {(start: Board, first: Direction, tiles: number) => Required<Step>[]}
 */
export function jamLine(start, first, tiles) {
  const options = spawns(slide(start, first).board).map((it) => ({
    ...it,
    reply: defence(it.board, tiles - 1),
  }));
  const { spawn, board, reply } = greatest(options, (it) => it.chance * it.reply.chance);
  const rest = reply.way === undefined ? [] : jamLine(board, reply.way, tiles - 1);
  return [{ direction: first, spawn }, ...rest];
}

/**
 * The slide with the least chance of a jam within so many new tiles, and that chance.
 * @type {(board: Board, tiles: number) => {way?: Direction, chance: number}}
 */
export function defence(board, tiles) {
  let best;
  for (const [way, slid] of slides(board)) {
    const chance = jamChance(slid, tiles);
    if (!best || chance < best.chance) best = { way, chance };
    if (!chance) break;
  }
  return best ?? { chance: 1 };
}

/** @param {Board} slid */
const spawns = (slid) =>
  emptyCells(slid).flatMap((cell, _, empty) =>
    [2, 4].map((tile) => ({
      spawn: { cell, tile },
      chance: (tile === 2 ? 9 : 1) / (10 * empty.length),
      board: place(slid, { cell, tile }),
    })),
  );

/** @type {(board: Board) => [Direction, Board][]} */
const slides = (board) =>
  DIRECTIONS.flatMap((_, way) => {
    const slid = slide(board, way);
    return slid.moved ? [[way, slid.board]] : [];
  });
