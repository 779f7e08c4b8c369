// What Hint says beside its arrow. Twin: _hint.py.

import { DIRECTIONS } from "../rules/board.js";
import { sizeOf } from "../rules/size.js";
import { mainCause } from "./causes.js";
import { GRADES } from "./config.js";
import { Future } from "./futures.js";
import { cost, loss } from "./risk.js";
import { odds } from "./words.js";

export { CHANCES_TITLE } from "./config.js";
export { say } from "./words.js";

/** @typedef {{values: [direction: number, value: number][]}} Analysis */

/**
 * One short line on the best move: what it has over the nearest rival that it can tell of.
 * @param {import("../rules/board.js").Board} board
 * @param {Analysis} analysis
 * @returns {import("./words.js").Reason}
 */
export function hintReason(board, { values }) {
  if (values.length < 2) return { code: values.length ? "hint_only" : "hint_over", values: {} };
  const [[best, top], [second]] = values;
  if (top < GRADES.HOPELESS) return { code: "hint_hopeless", values: {} };
  const worse = values.filter(([, value]) => cost(value, top) >= GRADES.ABOUT_AS_GOOD);
  // The look-ahead for 5×5 sees no risk on most boards, and then goes by smoothness.
  let reason = { code: sizeOf(board).name === "5x5" ? "hint_smooth" : "hint_even", values: {} };
  for (const [rival, value] of worse) {
    const cause = mainCause(new Future(board, rival), new Future(board, best), top - value);
    const names = { played: DIRECTIONS[rival], best: DIRECTIONS[best] };
    // "Then Down ... Down is as good" would read as a riddle.
    const isTie = second !== worse[0][0] && DIRECTIONS[second] !== cause.values?.reply;
    const tie = isTie ? { tie: DIRECTIONS[second] } : null;
    reason = { code: `hint_${cause.code}`, values: { ...names, ...cause.values, ...tie } };
    if (cause.code !== "deep") break;
  }
  return reason;
}

/**
 * By direction, the chance of losing soon, as in "1 in 700".
 * @param {Analysis} analysis
 */
export function chances({ values }) {
  const words = DIRECTIONS.map(() => "blocked");
  for (const [way, value] of values) words[way] = odds(1 - value);
  return words;
}

/** @type {(analysis: Analysis, direction: number) => boolean} */
export const isBlunder = ({ values }, direction) =>
  values.some(([way, value]) => way === direction && loss(value, values[0][1]) >= GRADES.BLUNDER);
