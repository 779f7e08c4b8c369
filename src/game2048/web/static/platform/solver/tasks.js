// Runs the solver and the review away from the page. `client.js` is the other end.

import { confirm, screen } from "../../core/review/grading.js";
import { Solver } from "../../core/solver/solver.js";
import { loadNetwork } from "./download.js";

/** @import { GradedMove, Move } from "../../core/review/grading.js" */

const solver = new Solver((role) =>
  loadNetwork(role, (share) => postMessage({ progress: ["Loading the solver", share] })),
);

/** @type {(grade: (move: Move) => Promise<GradedMove>) => (moves: Move[]) => Promise<GradedMove[]>} */
const each = (grade) => async (moves) => {
  const grades = [];
  for (const move of moves) grades.push(await grade(move));
  return grades;
};

export const TASKS = {
  /** @param {import("../../core/rules/board.js").Board} board */
  analyse: (board) => solver.search(board),
  screen: each((move) => screen(solver, move)),
  confirm: each((move) => confirm(solver, move, false)),
  examine: each((move) => confirm(solver, move, true)),
};

addEventListener("message", async ({ data: { id, task, input } }) => {
  try {
    postMessage({ id, result: await TASKS[/** @type {keyof typeof TASKS} */ (task)](input) });
  } catch (error) {
    postMessage({ id, error: error instanceof Error ? error.message : `${error}` });
  }
});
