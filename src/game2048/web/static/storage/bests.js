// Personal bests. They only ever improve, whichever tab or import reports them.

import { isCount } from "../records/record.js";
import * as local from "./local.js";

/** @typedef {{score?: number, fewest_moves?: number, lowest_score?: number}} Bests */

const BETTER = /** @type {const} */ ([
  ["score", Math.max],
  ["fewest_moves", Math.min],
  ["lowest_score", Math.min],
]);

/** @type {Bests} Stands in while storage is full. */
let unsaved = {};

/**
 * Merge in `others`, and return the result.
 * @param {Bests} [others]
 */
export function bests(others = {}) {
  const stored = local.getFields("bests");
  /** @type {Bests} */
  const merged = {};
  for (const [name, better] of BETTER) {
    const known = [stored[name], unsaved[name], others[name]].filter(isCount);
    if (known.length) merged[name] = better(...known);
  }
  if (BETTER.some(([name]) => merged[name] !== stored[name]))
    unsaved = local.set("bests", JSON.stringify({ ...stored, ...merged })) ? {} : merged;
  return merged;
}

/** @param {import("../rules/game.js").Game} game */
export function credit(game) {
  if (game.practice) return;
  const win = game.hints || game.undos ? null : game.win;
  bests({ score: game.score, fewest_moves: win?.moves, lowest_score: win?.score });
}
