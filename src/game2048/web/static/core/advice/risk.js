// The two scales on which moves are compared. Twin: risk.py.

import { GRADES } from "./config.js";

/** @param {number} value */
const root = (value) => Math.sqrt(Math.max(0, 1 - value));

/** @type {(value: number, best: number) => number} */
export const loss = (value, best) => root(value) - root(best);

/** @type {(value: number, best: number) => number} */
export const cost = (value, best) => Math.sqrt(root(value)) - Math.sqrt(root(best));

/** @type {(value: number, best: number) => boolean} Whether a move is clearly worse. */
export const isWorse = (value, best) =>
  cost(value, best) >= GRADES.ABOUT_AS_GOOD && 1 - value >= GRADES.NO_RISK;
