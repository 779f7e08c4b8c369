// The solver, as the page's workers use it. Twins: solver.py and analysis.py.

import { sizeOf } from "../rules/size.js";
import { blockTurn } from "./block.js";
import { PLANS } from "./config.js";
import { Frame } from "./frame.js";
import { lookAhead } from "./look-ahead.js";
import { view } from "./packed.js";
import { Search } from "./search.js";
import { CEILING, isLate, tightWalls } from "./situation.js";
import { TightEndgame } from "./tight.js";

/** @import { Role } from "../../config.js" */
/** @import { Board } from "../rules/board.js" */
/** @import { BlockTable } from "./block.js" */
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

/** @param {number} risk */
function doubted(risk) {
  const safety = (1 - risk) * (1 - risk);
  return 1 - safety * safety;
}

export class Solver {
  #load;
  /** @type {Map<Role, Promise<Network | BlockTable>>} */
  #loaded = new Map();
  /** @type {Map<string, Frame>} */
  #frames = new Map();
  #search = new Search(PLANS.ADAPTIVE.budget);

  /** @param {(role: Role) => Promise<Network | BlockTable>} load Called once for each, at need. */
  constructor(load) {
    this.#load = load;
  }

  /**
   * @param {Board} board
   * @param {Limit} limit
   * @returns {Promise<Analysis>}
   */
  async search(board, { depth, nodes } = {}) {
    const size = sizeOf(board);
    if (size.name === "5x5") return lookAhead(board);
    const frame = this.#frames.get(size.name) ?? new Frame(size);
    this.#frames.set(size.name, frame);
    const adaptive = { ...PLANS.ADAPTIVE, ...PLANS.SMALL_BOARDS[size.name] };
    const plan = depth ? { ...PLANS.FIXED, depth } : adaptive;
    if (nodes) Object.assign(plan, { budget: nodes, solves: false });

    const seen = frame.isWhole ? view(board, CEILING) : board;
    const late = frame.isWhole && isLate(seen);
    const turn = late ? blockTurn(seen) : undefined;
    const role = late ? "endgame" : frame.isWhole ? "solver" : /** @type {Role} */ (size.name);
    const network = /** @type {Network} */ (await this.#get(role));
    const block = turn && {
      table: /** @type {BlockTable} */ (await this.#get("block")),
      turn,
      root: turn.map((from) => seen[from]),
    };

    let found = this.#search.run(board, { network, isLate: late, block, frame }, plan);
    const walls = frame.isWhole && plan.solves && tightWalls(board);
    if (walls && !found.some((it) => it.isSolved)) {
      const endgame = new TightEndgame(walls);
      const exact = endgame.risks(board);
      if (exact.size)
        found = found.map((it) => {
          const [way, risk] = [it.way, exact.get(it.way)];
          if (risk === undefined) return { ...it, risk: doubted(it.risk) };
          return { way, risk, isSolved: true, line: endgame.line(board, way) };
        });
    }
    const lines = [0, 1, 2, 3].map((way) => found.find((it) => it.way === way)?.line ?? []);
    found.sort((a, b) => 1 - b.risk - (1 - a.risk));
    return {
      values: found.map(({ way, risk }) => [way, 1 - risk]),
      best: found[0]?.way ?? null,
      depth: this.#search.depth,
      nodes: this.#search.nodeCount,
      exact: found[0]?.isSolved ?? false,
      lines,
    };
  }

  /** @param {Role} role */
  #get(role) {
    if (!this.#loaded.has(role)) this.#loaded.set(role, this.#load(role));
    return this.#loaded.get(role);
  }
}
