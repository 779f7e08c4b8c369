// The solver's values as a strong player reads them.

import { GRADES } from "../advice/config.js";
import { valueOfWay } from "../advice/hints.js";
import { DIRECTIONS } from "../rules/board.js";

/** @import { Direction } from "../rules/board.js" */
/** @import { Analysis } from "../solver/solver.js" */

/** @param {number} chance */
export const isCertain = (chance) => chance > 1 - 1e-9;

/**
 * Write a chance to two places. Only a certainty reads 100.00%.
 * @param {number} chance
 */
export const percent = (chance) =>
  `${(100 * Math.min(chance, isCertain(chance) ? 1 : 0.9999)).toFixed(2)}%`;

/** @type {(analysis: Analysis, way: Direction) => boolean} Whether no move is better. */
export const isBest = (analysis, way) =>
  analysis.values[0][1] - valueOfWay(analysis, way) <= (analysis.goal ? GRADES.EQUAL : 0);

/** @type {(analysis: Analysis, way: Direction) => number} The share of the best move's chance. */
export const kept = (analysis, way) =>
  isBest(analysis, way) ? 1 : valueOfWay(analysis, way) / analysis.values[0][1];

/** @type {(analysis: Analysis, way: Direction) => boolean} Whether `kept` is exact. */
export const isExact = ({ exact, solved }, way) => exact && solved.includes(way);

/** @param {Analysis} analysis */
export const aimOf = ({ goal, horizon }) =>
  goal ? `Chance of making ${goal}` : `Chance of surviving ${horizon} moves`;

/** @type {(analysis: Analysis, played: Direction) => string} What a move cost, in words. */
export function verdict(analysis, played) {
  const [name, best] = [played, analysis.values[0][0]].map((way) =>
    DIRECTIONS[way].replace(/./, (letter) => letter.toUpperCase()),
  );
  const isEstimate = !isExact(analysis, played);
  if (isBest(analysis, played)) return `${name} was best${isEstimate ? ", by estimate" : ""}.`;
  const share = `${isEstimate ? "about " : ""}${percent(kept(analysis, played))}`;
  return `${name} kept ${share} of ${best}’s chance.`;
}
