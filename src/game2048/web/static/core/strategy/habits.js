// Count how often a player keeps each rule, and name the one to work on. Twin: habits.py.

import { largestTile } from "../rules/board.js";
import * as config from "./config.js";
import { greatest, homeOf, sayAt } from "./home.js";
import { CORNERS, lapseOf } from "./lapses.js";
import { crossedOut, slides } from "./recipe.js";

/** @import { Board, Direction } from "../rules/board.js" */
/** @import { Game } from "../rules/game.js" */
/** @import { Home, Rule } from "./config.js" */
/** @import { Lapse } from "./lapses.js" */
/**
 * @typedef {object} Tally How one game kept the rules, from its first 16 to its win.
 * @property {Home} home
 * @property {number} moves
 * @property {number} cornered The moves made with the largest tile in any corner.
 * @property {Record<string, number>} chances By rule, the moves on which it crossed out a direction.
 * @property {Record<string, number>} broken By rule, the moves that went such a way.
 * @property {Map<number, Lapse>} lapses By the index of the move.
 */
/**
 * @typedef {object} Habit A rule to work on, with the count that shows it.
 * @property {Rule} rule
 * @property {string | null} step A key of `STEPS`, or null for a player who seldom holds a corner.
 * @property {number} count The step's lapses, or else the percentage of moves with a corner held.
 * @property {number} games
 * @property {number} pooled The rule's lapses in all the `games`.
 */

const WINNING_TILE = 2048;
const { HABIT_PHRASES, PRIORITY, RULES, STEPS, WEAK_SHARES } = config;
/** The rules in the order in which they are taught. */
export const TEACHING = /** @type {Rule[]} */ (Object.keys(RULES));

/**
 * Count the chances and lapses of a 4×4 game.
 * @type {(game: Game) => Tally}
 */
export function tally({ start, turns, extra }) {
  const every = [start, ...turns.map((turn) => turn.board)].slice(0, -1);
  const boards = every.filter((board) => largestTile(board) < WINNING_TILE);
  // A learner has chosen a home, however seldom they reach it.
  const chosen = config.HOMES.find((home) => home.name === extra.home);
  if (chosen) return tallyAt(turns, boards, chosen);
  const played = boards.map((_, index) => turns[index].direction);
  const found = tallyAt(turns, boards, homeOf(boards, played));
  if (found.cornered >= config.HOMELESS * found.moves) return found;
  // A player with no corner of their own is given the one that their game shows best.
  return greatest(
    config.HOMES.slice(0, 4).map((home) => tallyAt(turns, boards, home)),
    ({ lapses }) => [...lapses.values()].filter((it) => it.rule === "home" && it.isClear).length,
  );
}

/** @type {(turns: Game["turns"], boards: Board[], home: Home) => Tally} */
function tallyAt(turns, boards, home) {
  const [chances, broken] = [0, 0].map(() => Object.fromEntries(TEACHING.map((it) => [it, 0])));
  const found = { home, moves: 0, cornered: 0, chances, broken, lapses: new Map() };
  for (const [index, board] of boards.entries()) {
    const top = Math.max(...board);
    // No rule holds against a move that wins.
    if (top < config.FIRST_RANK || largestTile(turns[index].board) >= WINNING_TILE) continue;
    found.moves++;
    if (CORNERS.some((cell) => board[cell] === top)) found.cornered++;
    const { rules, lapse } = weigh(board, turns[index].direction, home);
    for (const rule of rules) chances[rule]++;
    if (lapse) broken[lapse.rule]++;
    if (lapse) found.lapses.set(index, lapse);
  }
  return found;
}

/**
 * The rules that a move had a chance to keep, and its lapse from the last of them, if any.
 * @type {(board: Board, played: Direction, home: Home) => {rules: Rule[], lapse?: Lapse}}
 */
export function weigh(board, played, home) {
  const out = crossedOut(board, home);
  const [[better]] = slides(board).filter(([way]) => !out.has(way));
  const lapses = new Map([...out].map(([way, it]) => [way, lapseOf(board, way, better, it, home)]));
  const lapse = lapses.get(played);
  // Once a rule has crossed the move out, those after it have no say.
  const reached = lapse ? PRIORITY.slice(0, PRIORITY.indexOf(lapse.rule) + 1) : PRIORITY;
  const rules = reached.filter((rule) =>
    [...lapses.values()].some((it) => it.step && it.rule === rule),
  );
  return { rules, lapse: lapse?.step ? lapse : undefined };
}

/**
 * The first rule, in teaching order, that is costing the player. `earlier` has the games before,
 * newest first. They count only for a rule broken in the latest.
 * @type {(latest: Tally, earlier?: Pick<Tally, "chances" | "broken">[]) => Habit | null}
 */
export function habitOf(latest, earlier = []) {
  const { cornered, moves, broken } = latest;
  // New tiles can force the largest out of its corner, so that alone shows no habit.
  const isCareless = broken.home || broken.snake > WEAK_SHARES.snake[0] * latest.chances.snake;
  const count = Math.floor((100 * cornered) / moves);
  if (isCareless && cornered < config.ADRIFT * moves)
    return { rule: "home", step: null, count, games: 1, pooled: 0 };
  const pool = [latest, ...earlier].slice(0, config.POOLED_GAMES);
  for (const [tier, games] of [[latest], [latest], pool].entries())
    for (const rule of TEACHING.filter((it) => broken[it])) {
      const pooled = games.reduce((sum, game) => sum + game.broken[rule], 0);
      const chances = games.reduce((sum, game) => sum + game.chances[rule], 0);
      if (
        pooled >=
        Math.max(config.FEWEST_LAPSES[rule], WEAK_SHARES[rule][Math.min(tier, 1)] * chances)
      )
        return { rule, ...firstStep(latest, rule), games: games.length, pooled };
    }
  return null;
}

/**
 * The rule's first step that has a fifth of its lapses.
 * @type {(game: Tally, rule: Rule) => {step: string, count: number}}
 */
function firstStep({ lapses }, rule) {
  const own = [...lapses.values()].filter((it) => it.rule === rule);
  return Object.keys(STEPS)
    .map((step) => ({ step, count: own.filter((it) => it.step === step).length }))
    .filter(({ count }) => 5 * count >= own.length)[0];
}

/**
 * The count that shows a habit, and what to do instead.
 * @type {(habit: Habit, home: Home) => string[]}
 */
export function habitWords({ rule, step, count, games, pooled }, home) {
  const text = step ? STEPS[step] : HABIT_PHRASES.adrift;
  const figures = {
    times: HABIT_PHRASES[count] ?? `${count} times`,
    percent: count,
    games,
    pooled,
  };
  const whole = games > 1 ? `${text} ${HABIT_PHRASES.pooled}` : text;
  return [sayAt(home, whole, figures), sayAt(home, RULES[rule].gist)];
}
