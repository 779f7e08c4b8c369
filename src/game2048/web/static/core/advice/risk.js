// The two scales on which moves are compared. Twin: _risk.py.

/** @param {number} value */
const root = (value) => Math.sqrt(Math.max(0, 1 - value));

/** @type {(value: number, best: number) => number} */
export const loss = (value, best) => root(value) - root(best);

/** @type {(value: number, best: number) => number} */
export const cost = (value, best) => Math.sqrt(root(value)) - Math.sqrt(root(best));
