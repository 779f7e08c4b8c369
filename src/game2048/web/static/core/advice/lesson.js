// A rule, shown on one board and rehearsed on a few more. The boards come from play, at the
// learner's level and corner.

import { DIRECTIONS, fromCode, place, slide } from "../rules/board.js";
import { opening, randomSeed, spawn } from "../rules/spawn.js";
import { PRIORITY, RULES } from "../strategy/config.js";
import { TEACHING } from "../strategy/habits.js";
import { sayAt } from "../strategy/home.js";
import { lapseOf } from "../strategy/lapses.js";
import { crossedOut, deadlyTiles, isHome, slides } from "../strategy/recipe.js";
import { isWorthAWord } from "./guard.js";
import { say } from "./words.js";

/** @import { Board, Direction } from "../rules/board.js" */
/** @import { Home, Rule } from "../strategy/config.js" */
/** @import { Lapse } from "../strategy/lapses.js" */

/** @type {Record<Rule, string[]>} What each board is about: a key of `QUESTIONS`. */
const PLANS = {
  home: ["leave", "return", "leave", "return"],
  snake: ["grow", "grow", "wind", "ahead"],
  now: ["wait", "wait", "wait"],
  gap: ["trap", "trap", "trap"],
  alive: ["gamble", "gamble", "gamble"],
};
/** @type {Record<string, string>} */
const QUESTIONS = {
  leave: "Your turn. Move so that your {tile} stays in its corner.",
  return: "Your {tile} is out of its corner. Bring it home.",
  grow: "Your turn. Get a larger tile into your {edge}.",
  wind: "Your {edge} is full, so the snake winds back. Feed its next line.",
  ahead: "Look two moves ahead. Line up a merge for your {edge}.",
  wait: "Your turn. Grow the snake with this very move.",
  trap: "Picture each move. Choose one that leaves more than one hole among your tiles.",
  gamble: "Picture each move. Choose one after which no new tile can end the game.",
};
const [LOWEST_RANK, HIGHEST_RANK] = [6, 9];
// The boards of flawless play are too tidy to show the rules about danger.
const SLIP_EVERY = 4;
const MOST_GAMES = 300;

export class Lesson {
  /** Which board is up. The first is shown with its answer. */
  at = 0;
  /** @type {{isRight: boolean, way: Direction, lapse: Lapse} | null} The last try on this board. */
  answer = null;
  #steps;

  /**
   * @param {Rule} rule
   * @param {Home} home
   * @param {number} bestScore The learner's, which sets how large the tiles are.
   */
  constructor(rule, home, bestScore, seed = randomSeed()) {
    this.rule = rule;
    this.home = home;
    // A board seldom fills up before there is a 128.
    let rank = rule === "alive" ? LOWEST_RANK + 2 : LOWEST_RANK;
    // Making a tile of rank r scores about (r - 1) * 2 ** r.
    while (rank < HIGHEST_RANK && rank * 2 ** (rank + 1) <= bestScore) rank++;
    this.#steps = findSteps(rule, home, rank, seed);
  }

  get length() {
    return this.#steps.length;
  }

  get board() {
    return this.#steps[this.at].board;
  }

  /** The mistake that this board invites. */
  get lapse() {
    return this.#steps[this.at].lapse;
  }

  get question() {
    const { lapse, home } = this;
    return sayAt(home, this.at ? QUESTIONS[topicOf(lapse)] : RULES[this.rule].gist, lapse.values);
  }

  /** Why the last try was right or wrong. */
  get verdict() {
    if (!this.answer) return "";
    const { code, values } = this.answer.lapse;
    return this.answer.isRight
      ? `Yes: ${say({ code: `hint_${code}`, values })}`
      : say({ code, values });
  }

  /**
   * Judge a legal move by this rule and those that outrank it.
   * @param {Direction} way
   */
  try(way) {
    const { board, home, rule } = this;
    const broken = crossedOut(board, home, PRIORITY.slice(0, PRIORITY.indexOf(rule) + 1)).get(way);
    const { played, best } = this.lapse.values;
    const lapse = broken
      ? lapseOf(board, way, DIRECTIONS.indexOf(`${best}`), broken, home)
      : lapseOf(board, DIRECTIONS.indexOf(`${played}`), way, rule, home);
    this.answer = { isRight: !broken, way, lapse };
  }

  /** Go to the next board, and return whether there was one. */
  next() {
    this.answer = null;
    return ++this.at < this.length;
  }
}

/** @param {Lapse} lapse */
function topicOf(lapse) {
  const { step, code, values } = lapse;
  if (!isWorthAWord(lapse) || code === "holds" || (step === "wind" && values.row !== 1)) return "";
  if (step === "grow" && code === "readies") return "ahead";
  return lapse.isClear ? `${step}` : "";
}

/** @type {(rule: Rule, home: Home, rank: number, seed: number) => {board: Board, lapse: Lapse}[]} */
function findSteps(rule, home, rank, seed) {
  const plan = PLANS[rule];
  const steps = [];
  for (let game = 0; game < MOST_GAMES && steps.length < plan.length; game++)
    for (const board of boardsUpTo(rank, home, (seed % 2 ** 32) + game)) {
      if (!isTidy(board, home, plan[steps.length] !== "return")) continue;
      const lapse = lapsesOn(board, rule, home).find((it) => topicOf(it) === plan[steps.length]);
      if (!lapse) continue;
      steps.push({ board, lapse });
      // One board from each game, so that they differ.
      break;
    }
  if (steps.length) return steps;
  const written = fromCode(RULES[rule].example.board);
  const board = written.map((_, cell) => written[home.cells.indexOf(cell)]);
  return [{ board, lapse: lapsesOn(board, rule, home)[0] }];
}

/**
 * Whether one tile is plainly the largest, and is at home or not as the lesson needs.
 * @type {(board: Board, home: Home, isAtHome: boolean) => boolean}
 */
function isTidy(board, home, isAtHome) {
  const top = Math.max(...board);
  return board.indexOf(top) === board.lastIndexOf(top) && isHome(board, home) === isAtHome;
}

/**
 * The ways to break `rule` on a board, or none if a rule that is still to be taught has a say.
 * @type {(board: Board, rule: Rule, home: Home) => Lapse[]}
 */
function lapsesOn(board, rule, home) {
  const out = crossedOut(board, home);
  const isLater = (/** @type {Rule} */ it) => TEACHING.indexOf(it) > TEACHING.indexOf(rule);
  // Any move that stays home will do at first, whatever the snake makes of it.
  const harmless = rule === "home" ? ["snake", "now"] : [];
  if ([...out.values()].some((it) => isLater(it) && !harmless.includes(it))) return [];
  const [[better]] = slides(board).filter(([way]) => !out.has(way));
  if (rule === "alive" && deadlyTiles(slide(board, better).board).length) return [];
  return [...out].flatMap(([way, it]) =>
    it === rule ? lapseOf(board, way, better, it, home) : [],
  );
}

/**
 * Play a game with slips, and yield its boards whose largest tile has this rank or the one below.
 * @type {(rank: number, home: Home, seed: number) => Generator<Board>}
 */
function* boardsUpTo(rank, home, seed) {
  let board = opening(seed);
  for (let move = 2; Math.max(...board) <= rank && slides(board).length; move++) {
    if (Math.max(...board) >= Math.max(rank - 1, LOWEST_RANK)) yield board;
    const out = crossedOut(board, home, move % SLIP_EVERY ? PRIORITY : ["home"]);
    const left = slides(board).filter(([way]) => !out.has(way));
    const [, slid] = left[(seed + Math.floor(move / SLIP_EVERY)) % left.length];
    board = place(slid, spawn(slid, seed, move));
  }
}
