// Runs the solver and the review away from the page. `client.js` is the other end.

import { GRADES } from "../../core/advice/config.js";
import { example, grade, screen, tryLapse } from "../../core/review/grading.js";
import { Solver } from "../../core/solver/solver.js";
import { loadNetwork } from "./download.js";

const solver = new Solver((role) =>
  loadNetwork(role, (share) => postMessage({ progress: ["Loading the solver", share] })),
);

/** @type {<In, Out>(task: (it: typeof solver, move: In, leastCost: number) => Promise<Out>, leastCost?: number) => (moves: In[]) => Promise<Out[]>} */
const each =
  (task, leastCost = 0) =>
  async (moves) => {
    const results = [];
    for (const move of moves) results.push(await task(solver, move, leastCost));
    return results;
  };

export const TASKS = {
  /** @param {import("../../core/rules/board.js").Board} board */
  analyse: (board) => solver.search(board),
  screen: each(screen),
  grade: each(grade, GRADES.SLIP),
  examine: each(grade),
  example: each(example),
  tryLapse: each(tryLapse),
};

addEventListener("message", async ({ data: { id, task, input } }) => {
  try {
    postMessage({ id, result: await TASKS[/** @type {keyof typeof TASKS} */ (task)](input) });
  } catch (error) {
    postMessage({ id, error: error instanceof Error ? error.message : `${error}` });
  }
});
