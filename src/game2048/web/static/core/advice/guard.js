// Holds a learner's move back once when it breaks a rule for no gain, and fades as the habit holds.

import { GRAVE_TILE, HOMES, SNAKE_RANK } from "../strategy/config.js";
import { TEACHING, weigh } from "../strategy/habits.js";
import { isGrave } from "../strategy/lapses.js";
import { makesTheWin, recipeLeads } from "./causes.js";

/** @import { Board, Direction } from "../rules/board.js" */
/** @import { Rule } from "../strategy/config.js" */
/** @import { Lapse } from "../strategy/lapses.js" */

/**
 * Each chance kept earns a point. A habit holds at `needed` points, and a lapse takes `fine` off.
 * The rarer a rule's chances the fewer it needs, and the graver its lapses the larger the fine.
 * @type {Record<Rule, {needed: number, fine: number}>}
 */
const MARKS = {
  home: { needed: 60, fine: 6 },
  snake: { needed: 100, fine: 3 },
  now: { needed: 20, fine: 2 },
  gap: { needed: 8, fine: 3 },
  alive: { needed: 3, fine: 3 },
};
// After a move is held back, only a grave lapse is held for this many moves.
const QUIET_MOVES = 8;

export class Guard {
  /** @type {Map<Rule, number>} The points of each rule that has been taught. */
  #points = new Map();
  /** The board last checked. Only the first try on it counts. */
  #seen = "";
  /** @type {Direction[]} The moves tried on that board, each of which passes the second time. */
  #tried = [];
  #quiet = 0;

  /** @param {any} [saved] What `toJSON` gave. Any part that is not sound is left out. */
  constructor(saved) {
    this.home = HOMES.find((it) => it.name === saved?.home) ?? HOMES[0];
    for (const rule of TEACHING)
      if (Number.isInteger(saved?.points?.[rule])) this.#score(rule, saved.points[rule]);
  }

  /** The first rule whose habit does not hold yet, taught or not. It is null when all five hold. */
  get goal() {
    return TEACHING.find((rule) => this.progress(rule) < 1) ?? null;
  }

  /** @param {Rule} rule */
  isTaught(rule) {
    return this.#points.has(rule);
  }

  /** @type {(rule: Rule) => number} How far its habit has come, from 0 to 1. */
  progress(rule) {
    return Math.min(1, (this.#points.get(rule) ?? 0) / MARKS[rule].needed);
  }

  /**
   * Make a rule the goal, from no points. The rules before it are taken to be habits.
   * @param {Rule} rule
   */
  teach(rule) {
    for (const earlier of TEACHING.slice(0, TEACHING.indexOf(rule))) this.#score(earlier, Infinity);
    this.#score(rule, 0);
  }

  /**
   * Count a legal move that is about to be played, and return its lapse if it is to be held back.
   * @param {Board} board
   * @param {Direction} way
   * @param {boolean} isHinted Where Hint overrules the rules, so does the guard.
   * @returns {Lapse | null}
   */
  check(board, way, isHinted = false) {
    const isFirstTry = `${board}` !== this.#seen;
    if (isFirstTry) [this.#seen, this.#tried] = [`${board}`, []];
    if (this.#tried.includes(way) || !recipeLeads(board) || makesTheWin(board, way)) return null;
    this.#tried.push(way);
    this.#quiet--;
    const { rules, lapse } = weigh(board, way, this.home);
    if (lapse && isHinted) return null;
    const isHeld = lapse && this.isTaught(lapse.rule) && this.#minds(lapse);
    for (const rule of rules.filter((it) => isFirstTry && this.isTaught(it))) {
      const [before, { needed, fine }] = [this.#points.get(rule) ?? 0, MARKS[rule]];
      // A lapse that is never pointed out must not keep the next rule away.
      const after = before + (rule !== lapse?.rule ? 1 : isWorthAWord(lapse) ? -fine : 0);
      // A new habit gets a reserve, so that one lapse does not make it the goal again.
      this.#score(rule, before < needed && after >= needed ? Infinity : after);
    }
    if (!isHeld) return null;
    this.#quiet = QUIET_MOVES;
    return lapse;
  }

  toJSON() {
    return { home: this.home.name, points: Object.fromEntries(this.#points) };
  }

  /**
   * Whether to hold a lapse back: always if it is grave, and otherwise until its habit holds.
   * @param {Lapse} lapse
   */
  #minds(lapse) {
    // A learner who slips from home in any way, and is let through, loses most games.
    if (isGrave(lapse) || (lapse.rule === "home" && isCostly(lapse))) return true;
    if (this.#quiet >= 0 || !isWorthAWord(lapse)) return false;
    return isCostly(lapse) || this.progress(lapse.rule) < 1;
  }

  /** @type {(rule: Rule, points: number) => void} */
  #score(rule, points) {
    this.#points.set(rule, Math.max(0, Math.min(points, 2 * MARKS[rule].needed)));
  }
}

/** @param {Lapse} lapse */
const isCostly = ({ values }) => +values.tile >= GRAVE_TILE;

/** @type {(lapse: Lapse) => boolean} Whether the board shows it, and its tile is not a small one. */
export function isWorthAWord(lapse) {
  const { rule, code, values, isClear } = lapse;
  if (rule !== "snake" && rule !== "now") return isClear || rule === "home";
  // Seeing a large merge two moves off is what beginners lack most.
  return isClear ? +values.tile >= 2 ** SNAKE_RANK : code === "readies" && isCostly(lapse);
}
