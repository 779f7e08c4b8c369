// Find what makes one slide worse than another, and can be seen. Twin: causes.py.

import { DIRECTIONS, emptyCells, largestTile, slide, tileOf } from "../rules/board.js";
import { sizeOf } from "../rules/size.js";
import { greatest } from "../strategy/home.js";
import { lapseBeside } from "../strategy/lapses.js";
import { isHome, slides } from "../strategy/recipe.js";
import { GRADES } from "./config.js";
import { factsOf } from "./facts.js";
import { defence, jamChance, jamLine, outcomes } from "./jams.js";

/** @import { Board, Direction } from "../rules/board.js" */
/** @import { Home } from "../strategy/config.js" */
/** @import { Facts } from "./facts.js" */
/** @import { Outcome, Step } from "./jams.js" */
/** @import { Values } from "./words.js" */
/**
 * @typedef {object} Cause
 * @property {string} code
 * @property {Values} values
 * @property {number[][]} [marked] The cells to look at after the worse slide, and after the better.
 * @property {number[]} [spawns] The cells that the sentence means by "a new tile here".
 * @property {Step[]} [opening] The moves that show the worse slide going wrong by a new tile.
 */

const MOSTLY = 0.75;

/** A slide, and what each new tile and each reply to it would leave. */
class Side {
  /**
   * @param {Board} start
   * @param {Direction} way
   */
  constructor(start, way) {
    this.start = start;
    this.way = way;
    this.slid = slide(start, way).board;
    this.facts = factsOf(this.slid, start);
    this.free = emptyCells(this.slid);
    this.pairs = [...this.facts.values()].filter((it) => it.name === "pair" && it.holds);
    this.outcomes = outcomes(this.slid).map((it) => ({
      ...it,
      replies: slides(it.board).map(([, slid]) => factsOf(slid, start)),
    }));
  }

  /**
   * Return the new tiles after which a reply exists, but none keeps this feature.
   * @param {string} feature
   */
  without(feature) {
    return this.outcomes.filter(
      ({ replies }) => replies.length && replies.every((facts) => fails(facts, feature)),
    );
  }
}

/** @param {Board} board */
const isWon = (board) => largestTile(board) >= sizeOf(board).winningTile;
/** @type {(board: Board, way: Direction) => boolean} */
export const makesTheWin = (board, way) => !isWon(board) && isWon(slide(board, way).board);
/** @type {(board: Board) => boolean} Whether advice follows the recipe: on 4×4, until the win. */
export const recipeLeads = (board) => board.length === 16 && !isWon(board);

/**
 * Return the weightiest cause that a sentence can name. `gap` is the difference in risk. With a `home`, a rule of
 * the recipe can be the cause.
 * @type {(board: Board, played: Direction, best: Direction, gap: number, home?: Home) => Cause}
 */
export function mainCause(board, played, best, gap, home) {
  const names = { played: DIRECTIONS[played], best: DIRECTIONS[best] };
  if (makesTheWin(board, best) && !makesTheWin(board, played))
    return { code: "wins", values: names };
  const [worse, better] = [new Side(board, played), new Side(board, best)];
  /** @type {[number, Cause][]} */
  const causes = [[GRADES.LEAST_WEIGHT, { code: "deep", values: {} }], ...jams(worse, better, gap)];
  const lapse = home && recipeLeads(board) ? lapseBeside(board, played, best, home) : null;
  // Without the largest tile at its head, there is no snake to speak of.
  const hasSnake = home && isHome(better.slid, home);
  if (lapse?.step && (hasSnake || !["snake", "now"].includes(lapse.rule)))
    causes.push([GRADES.LAPSE_WEIGHTS[+lapse.isClear], causeOf(lapse)]);
  causes.push(...features(worse, better));
  const marked = [worse.free, better.free];
  const more = better.free.length - worse.free.length;
  if (more > 0 && worse.free.length <= GRADES.CROWDED)
    causes.push([
      (GRADES.ROOM_WEIGHT * more) / better.free.length,
      { code: "crowds", values: {}, marked },
    ]);
  const [, cause] = greatest(causes, ([weight]) => weight);
  return { ...cause, values: { ...names, ...cause.values } };
}

/**
 * Return a broken rule as a cause. If a new tile springs the trap, its line begins with that tile.
 * @type {(lapse: import("../strategy/lapses.js").Lapse) => Cause}
 */
export function causeOf({ code, values, cells: [cell, other] }) {
  if (code !== "boxes" && code !== "gambles") return { code, values, marked: [[cell], [other]] };
  const [played, reply] = [values.played, values.reply].map((it) => DIRECTIONS.indexOf(`${it}`));
  const first = { direction: played, spawn: { cell, tile: +values.tile } };
  const opening = code === "boxes" ? [first, { direction: reply }] : [first];
  return { code, values, spawns: [cell], opening };
}

/**
 * Yield a jam, weighted by how much of the difference in risk it explains.
 * @type {(worse: Side, better: Side, gap: number) => Generator<[number, Cause]>}
 */
function* jams(worse, better, gap) {
  const excess = Array.from(
    { length: GRADES.JAM_WITHIN },
    (_, less) => jamChance(worse.slid, less + 1) - jamChance(better.slid, less + 1),
  );
  const most = Math.max(...excess);
  if (most <= 0) return;
  const tiles = excess.findIndex((it) => it >= MOSTLY * most) + 1;
  const chance = jamChance(worse.slid, tiles);
  const deadly = nameable(
    worse.outcomes.filter((it) => defence(it.board, tiles - 1).chance >= MOSTLY),
  );
  const isNamed = chanceOf(deadly) >= MOSTLY * chance;
  const [wayOut, marked] = findWayOut(worse, better);
  const odds = isNamed ? oddsOf(worse, deadly) : { chance };
  yield [
    GRADES.JAM_WEIGHT * Math.min(1, most / Math.max(gap, GRADES.FEARED_JAM)),
    {
      code: isNamed ? (tiles === 1 ? "ends" : "traps") : "jams",
      values: { ...odds, moves: tiles, bare: !worse.pairs.length, ...wayOut },
      marked: [[], marked],
      spawns: isNamed ? cellsOf(deadly) : [],
      opening: jamLine(worse.start, worse.way, tiles),
    },
  ];
}

/**
 * What the better slide has instead of a jam, and where.
 * @type {(worse: Side, better: Side) => [Values, number[]]}
 */
function findWayOut(worse, { pairs, free }) {
  const pair = pairs.find(({ rank }) => worse.pairs.every((it) => it.rank !== rank));
  if (pair) return [{ escape: "pair", tile: tileOf(pair.rank) }, pair.cells];
  return [{ escape: free.length > worse.free.length ? "room" : "odds" }, free];
}

/**
 * Yield what only the better slide has, weighted by its kind and its chance to outlast a reply.
 * @type {(worse: Side, better: Side) => Generator<[number, Cause]>}
 */
function* features(worse, better) {
  const before = factsOf(worse.start, worse.start);
  for (const [feature, { name, rank, larger, holds, cells }] of worse.facts) {
    const rival = better.facts.get(feature);
    if (!rival?.holds) continue;
    const lasting = chanceOf(worse.without(feature)) - chanceOf(better.without(feature));
    const [base, eachRank] = GRADES.WEIGHTS[name];
    const weight = (base + eachRank * rank) * (0.6 * lasting + 0.4 * Number(!holds));
    /** @type {Values} */
    const values = { feature: name, tile: 2 ** rank, larger: 2 ** larger };
    const marked = [cells, rival.cells];
    const lost = nameable(worse.without(feature));
    if (!holds)
      yield [weight, { code: before.get(feature)?.holds ? "spoils" : "misses", values, marked }];
    // A new tile that parts a pair by itself is not one that forces a move.
    else if (lost.length && !lost.some((it) => fails(factsOf(it.board, worse.start), feature))) {
      const [reply, other] = new Set(lost.flatMap((it) => slides(it.board).map(([way]) => way)));
      if (other !== undefined) continue;
      Object.assign(values, { reply: DIRECTIONS[reply] }, oddsOf(worse, lost));
      const opening = [{ direction: worse.way, spawn: lost[0].spawn }, { direction: reply }];
      yield [weight, { code: "forces", values, marked, spawns: cellsOf(lost), opening }];
    }
  }
}

/**
 * Return the likeliest subset that a few words describe: any tile, a 2 or a 4, on some cells.
 * @param {Outcome[]} meant
 */
function nameable(meant) {
  const parts = [2, 4].map((tile) => meant.filter((it) => it.spawn.tile === tile));
  const both = meant.filter((it) => parts.every((part) => cellsOf(part).includes(it.spawn.cell)));
  return greatest([both, ...parts], chanceOf);
}

/** @type {(side: Side, meant: Outcome[]) => Values} */
function oddsOf(side, meant) {
  const [tile, other] = new Set(meant.map((it) => it.spawn.tile));
  const anywhere = cellsOf(meant).length === side.free.length;
  return { spawn: other ? null : tile, anywhere, chance: chanceOf(meant) };
}

/** @param {Outcome[]} meant */
const chanceOf = (meant) => meant.reduce((total, it) => total + it.chance, 0);
/** @param {Outcome[]} meant */
const cellsOf = (meant) => [...new Set(meant.map((it) => it.spawn.cell))];
/** @type {(facts: Facts, feature: string) => boolean} */
const fails = (facts, feature) => facts.get(feature)?.holds === false;
