// The solver, as the page's workers use it. It hands boards to the compiled engine, as solver.py does.

import { sizeOf } from "../rules/size.js";
import { CALIBRATIONS } from "./config.js";
import { placeNetwork, placeTable } from "./knowledge.js";
import { Machine } from "./machine.js";
import { Workspace } from "./workspace.js";

/** @import { Role } from "../../config.js" */
/** @import { Board } from "../rules/board.js" */
/** @import { Argument } from "./machine.js" */

/** @typedef {{depth?: number, nodes?: number, effort?: number}} Limit With none, the search is Hint's. */
/** @typedef {{direction: number, cell?: number, rank?: number}} Step A slide and its new tile. */
/**
 * @typedef {object} Analysis
 * @property {[direction: number, value: number][]} values Legal directions, best first.
 * @property {number | null} best
 * @property {number | null} goal The tile that the values are chances of making, in an endgame.
 * @property {number} horizon With no goal, they are chances of surviving this many moves.
 * @property {number[]} solved The directions whose values are exact. Others are estimates.
 * @property {boolean} exact Whether the best direction is solved.
 * @property {number} depth
 * @property {number} nodes
 * @property {Step[][]} lines By direction; empty where it is not legal.
 */
/**
 * @typedef {object} Source Where the solver's files come from.
 * @property {() => Promise<WebAssembly.Instance>} engine
 * @property {(role: Role) => Promise<Uint8Array<ArrayBuffer>>} file Unpacked and checked.
 * @property {(role: Role) => void} expect Hears that a file may soon be asked for.
 */

const RETRY_MS = 60_000;

export class Solver {
  #source;
  /** @type {Promise<Workspace> | undefined} */
  #workspace;
  /** @type {Map<Role, Promise<Argument | undefined>>} */
  #known = new Map();

  /** @param {Source} source */
  constructor(source) {
    this.#source = source;
  }

  /**
   * @param {Board} board
   * @param {Limit} limit
   * @returns {Promise<Analysis>}
   */
  async search(board, { depth = 0, nodes = 0, effort = 1 } = {}) {
    this.#workspace ??= this.#source.engine().then((it) => new Workspace(new Machine(it)));
    const space = await this.#workspace;
    const { name, rows, columns } = sizeOf(board);
    const request = [rows, columns, depth, nodes, effort].map(BigInt);
    if (name === "5x5") return space.lookAhead(board, request);

    const [isLate, isBlock] = space.needs(board, request);
    if (isLate) this.#source.expect("block");
    const role = isLate ? "endgame" : name === "4x4" ? "solver" : /** @type {Role} */ (name);
    // Without a connection, what is already here stands in.
    let net = await this.#get(role, space.machine);
    if (isLate) net ??= await this.#get("solver", space.machine);
    const table = isBlock ? await this.#get("block", space.machine) : undefined;
    return net ? space.analyse(board, request, net, table) : space.lookAhead(board, request);
  }

  /**
   * Load a file once. Only the first network is essential: for another, failure gives nothing.
   * @param {Role} role
   * @param {Machine} machine
   */
  #get(role, machine) {
    const load = async () => {
      try {
        const file = await this.#source.file(role);
        const placed =
          role === "block"
            ? placeTable(machine, file)
            : placeNetwork(machine, file, CALIBRATIONS[role]);
        // Give the memory back now. The garbage collector would wait, and the tab's peak would grow.
        file.buffer.transfer?.(0);
        return placed;
      } catch (error) {
        if (role === "solver") throw error;
        setTimeout(() => this.#known.delete(role), RETRY_MS);
      }
    };
    if (!this.#known.has(role)) this.#known.set(role, load());
    return this.#known.get(role);
  }
}
