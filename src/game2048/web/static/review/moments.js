// Twin: _review.py.

import { GRADES } from "../config.js";

/**
 * Indexes into `moves`, in order: the worst move of each of the costliest slips.
 * @param {import("./grading.js").GradedMove[]} moves
 */
export function keyMoments(moves) {
  /** @type {number[]} */
  const worst = [];
  let lastFlag = Number.NEGATIVE_INFINITY;
  for (const [index, move] of moves.entries()) {
    if (!move.reason) continue;
    if (index - lastFlag > GRADES.SAME_SLIP) worst.push(index);
    else if (move.cost > moves[worst[worst.length - 1]].cost) worst[worst.length - 1] = index;
    lastFlag = index;
  }
  worst.sort((a, b) => moves[b].cost - moves[a].cost);
  return worst.slice(0, GRADES.KEY_MOMENTS).sort((a, b) => a - b);
}
