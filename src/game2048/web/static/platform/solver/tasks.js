// Runs the solver and the review away from the page. `client.js` is the other end.

import { example, grade, gradeTurn, tryLapse } from "../../core/review/grading.js";
import { Solver } from "../../core/solver/solver.js";
import { fetchAhead, sourceOfFiles } from "./download.js";

// The block table is large, and waits until a game nears it.
const NEEDED_OFFLINE = /** @type {const} */ (["solver", "endgame", "2x4", "3x3", "3x4"]);
const IDLE_MS = 500;

const solver = new Solver(
  sourceOfFiles((share) => postMessage({ progress: ["Loading the solver", share] })),
);

/** @type {<In, Out>(task: (it: typeof solver, move: In) => Promise<Out>) => (moves: In[]) => Promise<Out[]>} */
const each = (task) => async (moves) => {
  const results = [];
  for (const move of moves) results.push(await task(solver, move));
  return results;
};

export const TASKS = {
  /** @param {{board: import("../../core/rules/board.js").Board, effort?: number}} question */
  search: ({ board, effort }) => solver.search(board, { effort }),
  grade: each(gradeTurn),
  examine: each(grade),
  example: each(example),
  tryLapse: each(tryLapse),
};

/** Once the solver has been used, every size and stage should have hints without a connection. */
async function stockUp() {
  for (const role of NEEDED_OFFLINE) await fetchAhead(role);
}

/** @type {number | undefined} */
let idle;

addEventListener("message", async ({ data: { id, task, input } }) => {
  clearTimeout(idle);
  try {
    postMessage({ id, result: await TASKS[/** @type {keyof typeof TASKS} */ (task)](input) });
    idle = setTimeout(stockUp, IDLE_MS);
  } catch (error) {
    postMessage({ id, error: error instanceof Error ? error.message : `${error}` });
  }
});
