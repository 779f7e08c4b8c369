// Runs the solver and the review away from the page. `client.js` is the other end.

import { PLANS } from "../config.js";
import { gradeMove } from "../review/grading.js";
import { Search } from "../solver/search.js";
import { loadNetwork } from "./download.js";

/** @import { Role } from "../config.js" */
/** @import { Progress } from "./client.js" */
/** @import { Board } from "../rules/board.js" */

/** @type {Map<Role, Promise<Search>>} */
const searches = new Map();

/**
 * @param {Role} role
 * @param {Progress} report
 */
function searchFor(role, report) {
  const search =
    searches.get(role) ??
    loadNetwork(role, (share) => report(`Loading the ${role}`, share)).then(
      (network) => new Search(network, PLANS[role]),
    );
  searches.set(role, search);
  return search;
}

export const TASKS = {
  /** @type {(board: Board, report: Progress) => Promise<import("../solver/search.js").Values>} */
  analyse: async (board, report) => (await searchFor("solver", report)).analyse(board),

  /**
   * @param {{board: Board, played: number}[]} moves
   * @param {Progress} report
   */
  async grade(moves, report) {
    const judge = await searchFor("judge", report);
    const solver = await searchFor("solver", report);
    return moves.map(({ board, played }) => gradeMove(judge, solver, board, played));
  },
};

addEventListener("message", async ({ data: { id, task, input } }) => {
  /** @type {Progress} */
  const report = (...progress) => postMessage({ id, progress });
  try {
    postMessage({
      id,
      result: await TASKS[/** @type {keyof typeof TASKS} */ (task)](input, report),
    });
  } catch (error) {
    postMessage({ id, error: error instanceof Error ? error.message : `${error}` });
  }
});
