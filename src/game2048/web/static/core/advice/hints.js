// Hint's move and its one line, and what Warn me says. Twin: hints.py.

import { DIRECTIONS } from "../rules/board.js";
import { sizeOf } from "../rules/size.js";
import { greatest } from "../strategy/home.js";
import { isGrave, lapseBeside, lapseOf } from "../strategy/lapses.js";
import { crossedOut } from "../strategy/recipe.js";
import { causeOf, mainCause, makesTheWin, recipeLeads } from "./causes.js";
import { GRADES } from "./config.js";
import { isWorse, loss } from "./risk.js";
import { closeOdds, odds, say } from "./words.js";

/** @import { Board, Direction } from "../rules/board.js" */
/** @import { Home } from "../strategy/config.js" */
/** @import { Cause } from "./causes.js" */
/** @import { Reason, Values } from "./words.js" */
/** @typedef {{values: [direction: number, value: number][]}} Analysis Of a game that is not over. */

/** @type {(reason: Reason, more?: Values) => Reason} */
const asHint = ({ code, values }, more) => ({
  code: `hint_${code}`,
  values: { ...values, ...more },
});

/** @type {(analysis: Analysis, way: Direction) => number} */
export const valueOfWay = ({ values }, way) => new Map(values).get(way) ?? 0;

/**
 * A move that wins, or the recipe's if it is about as good, or else the solver's.
 * @type {(board: Board, analysis: Analysis, home: Home) => Direction}
 */
export function hintedMove(board, { values }, home) {
  const out = recipeLeads(board) ? crossedOut(board, home) : new Map();
  const win = values.find(([way]) => makesTheWin(board, way));
  const sound = values.find(([way, value]) => !out.has(way) && !isWorse(value, values[0][1]));
  return (win ?? sound ?? values[0])[0];
}

/** @type {(board: Board, analysis: Analysis, home: Home) => {move: Direction, reason: Reason}} */
export function hint(board, analysis, home) {
  const [{ values }, move] = [analysis, hintedMove(board, analysis, home)];
  const [[safest, top], value] = [values[0], valueOfWay(analysis, move)];
  if (makesTheWin(board, move)) {
    const risks = { best: DIRECTIONS[move], reply: DIRECTIONS[safest], chance: 1 - value };
    const code = isWorse(value, top) ? "hint_wins_at_a_risk" : "hint_wins";
    return { move, reason: { code, values: risks } };
  }
  const out = recipeLeads(board) && top >= GRADES.HOPELESS ? crossedOut(board, home) : null;
  if (!out?.size) return { move, reason: hintReason(board, analysis) };
  if (out.has(move)) {
    const [[rival, rivals]] = values.filter(([way]) => !out.has(way));
    const cause = mainCause(board, rival, move, top - rivals);
    return { move, reason: asHint(cause, { overrules: true }) };
  }
  // Name the lapse that shows best on the board. Of equals, name the rule that was applied last.
  const lapses = [...out].reverse().map(([way, rule]) => lapseOf(board, way, move, rule, home));
  const lapse = greatest(
    lapses,
    (it) => (it.step ? 4 : 0) + (it.rule === "home" ? 0 : 2) + +it.isClear,
  );
  return { move, reason: asHint(lapse, { rule: lapse.rule }) };
}

/**
 * One line on the solver's own move: what it has over the nearest clearly worse one.
 * @type {(board: Board, analysis: Analysis) => Reason}
 */
function hintReason(board, { values }) {
  const [[best, top]] = values;
  if (values.length < 2) return { code: "hint_only", values: {} };
  if (top < GRADES.HOPELESS) return { code: "hint_hopeless", values: {} };
  // The look-ahead for 5×5 sees no risk on most boards, and then goes by smoothness.
  let reason = { code: sizeOf(board).name === "5x5" ? "smooth" : "even", values: {} };
  for (const [rival, value] of values)
    if (isWorse(value, top) && ["smooth", "even", "deep"].includes(reason.code))
      reason = mainCause(board, rival, best, top - value);
  return asHint(reason);
}

/**
 * By direction, the chance of losing, as in "1 in 700". They get more digits when a clearly worse
 * move would read the same as a better one.
 * @param {Analysis} analysis
 */
export function chances({ values }) {
  const isBlurred = values.some(([, low]) =>
    values.some(([, high]) => isWorse(low, high) && odds(1 - low) === odds(1 - high)),
  );
  const words = DIRECTIONS.map(() => "blocked");
  for (const [way, value] of values) words[way] = (isBlurred ? closeOdds : odds)(1 - value);
  return words;
}

/**
 * Why a move should be taken back: a blunder, or a grave lapse that gains nothing.
 * @type {(board: Board, analysis: Analysis, played: Direction, home: Home) => Cause | null}
 */
export function warning(board, analysis, played, home) {
  if (makesTheWin(board, played)) return null;
  const [best, [[, top]]] = [hintedMove(board, analysis, home), analysis.values];
  const value = valueOfWay(analysis, played);
  if (loss(value, top) >= GRADES.BLUNDER) return mainCause(board, played, best, top - value, home);
  if (board.length !== 16 || value >= valueOfWay(analysis, best)) return null;
  const lapse = lapseBeside(board, played, best, home);
  // After the win, experts take such risks on purpose, but not with their corner.
  const matters = lapse && isGrave(lapse) && (recipeLeads(board) || lapse.rule === "home");
  return matters ? causeOf(lapse) : null;
}

/**
 * What `chances` are the chances of.
 * @param {{goal: number | null, horizon: number}} analysis
 */
export const chancesTitle = ({ goal, horizon }) =>
  say({ code: goal ? "chances_of_goal" : "chances_of_survival", values: { tile: goal, horizon } });
