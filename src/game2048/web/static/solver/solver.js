// The solver, as the page's workers use it. Twins: solver.py and analysis.py.

import { PLANS } from "../config.js";
import { Search } from "./search.js";

/** @import { Role } from "../config.js" */
/** @import { Network } from "./network.js" */

/** @typedef {{depth?: number, nodes?: number}} Limit With neither, the search is Hint's own. */
/** @typedef {{direction: number, cell?: number, rank?: number}} Step A slide and its new tile. */
/**
 * @typedef {object} Analysis
 * @property {[direction: number, value: number][]} values Legal directions, best first.
 * @property {number | null} best
 * @property {number} depth
 * @property {number} nodes
 * @property {boolean} exact
 * @property {Step[][]} lines By direction; empty where it is not legal.
 */

export class Solver {
  #load;
  /** @type {Promise<Network> | undefined} */
  #network;
  /** @type {Map<string, Search>} */
  #searches = new Map();

  /** @param {(role: Role) => Promise<Network>} load Called once for each network that is needed. */
  constructor(load) {
    this.#load = load;
  }

  /**
   * @param {import("../rules/board.js").Board} board
   * @param {Limit} limit
   * @returns {Promise<Analysis>}
   */
  async search(board, { depth, nodes } = {}) {
    this.#network ??= this.#load("solver");
    const network = await this.#network;
    const plan = { ...PLANS.solver, budget: nodes ?? PLANS.solver.budget };
    if (depth) Object.assign(plan, { depth, threshold: 0, effort: 0 });
    const search = this.#searches.get(`${depth} ${nodes}`) ?? new Search(network, plan);
    this.#searches.set(`${depth} ${nodes}`, search);
    const values = search.analyse(board);
    const legal = values.map(([way]) => way).sort();
    return {
      values,
      best: values[0]?.[0] ?? null,
      depth: search.depth,
      nodes: search.nodeCount,
      exact: false,
      lines: [0, 1, 2, 3].map((way) =>
        legal.includes(way) ? search.line(legal.indexOf(way), way) : [],
      ),
    };
  }
}
