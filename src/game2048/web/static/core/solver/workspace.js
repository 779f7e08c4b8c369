// The engine's entry points, with the memory that they work in. search/answering.py defines them.

/** @import { Board } from "../rules/board.js" */
/** @import { Argument, Machine } from "./machine.js" */
/** @import { Analysis, Step } from "./solver.js" */

const WAYS = [0, 1, 2, 3];
const LINE_BYTES = 48;
// More than the look-ahead needs, in bytes or in floats.
const SCRATCH = 1024;

export class Workspace {
  #ranks;
  #values;
  #floats;
  #lines;
  #none;
  #tree;
  #memo;

  /** @param {Machine} machine */
  constructor(machine) {
    this.machine = machine;
    this.#ranks = machine.region(Uint8Array, SCRATCH);
    this.#values = machine.region(Float64Array, 4);
    this.#floats = machine.region(Float64Array, SCRATCH);
    this.#lines = machine.region(Int8Array, 4 * LINE_BYTES);
    this.#none = this.#tree = this.#memo = machine.region(BigInt64Array, 0);
  }

  /**
   * @param {Board} board
   * @param {bigint[]} request
   */
  needs(board, request) {
    return this.machine.call("needs", request, this.#enter(board, board.length));
  }

  /**
   * @param {Board} board
   * @param {bigint[]} request
   * @param {Argument} net
   * @param {Argument} table
   */
  analyse(board, request, net, table = this.#none) {
    const [, , treeWords, memoWords] = this.needs(board, request);
    if (this.#tree.length < treeWords) this.#tree = this.machine.region(BigInt64Array, treeWords);
    if (this.#memo.length < memoWords) this.#memo = this.machine.region(BigInt64Array, memoWords);
    const equipment = [[net, net, table], [this.#tree, this.#memo], request];
    return this.#read(
      this.machine.call("analyse", ...equipment, this.#ranks, this.#values, this.#lines),
    );
  }

  /**
   * @param {Board} board
   * @param {bigint[]} request
   */
  lookAhead(board, request) {
    const boards = this.#enter(board, SCRATCH);
    return this.#read(this.machine.call("look_ahead", request, boards, this.#values, this.#floats));
  }

  /**
   * @param {Board} board
   * @param {number} length
   */
  #enter(board, length) {
    this.#lines.items.fill(-1);
    this.#ranks.length = length;
    this.#ranks.items.set(board);
    return this.#ranks;
  }

  /**
   * @param {number[]} summary
   * @returns {Analysis}
   */
  #read([nodes, depth, goal, horizon, solvedBits]) {
    const found = this.#values.items;
    const legal = WAYS.filter((way) => !Number.isNaN(found[way]));
    const ranked = [...legal].sort((a, b) => found[b] - found[a]);
    const solved = legal.filter((way) => (solvedBits >> way) & 1);
    return {
      values: ranked.map((way) => [way, found[way]]),
      best: ranked[0] ?? null,
      goal: goal ? 2 ** goal : null,
      horizon,
      solved,
      exact: solved.includes(ranked[0]),
      depth,
      nodes,
      lines: WAYS.map((way) => (legal.includes(way) ? this.#line(way) : [])),
    };
  }

  /** @param {number} way */
  #line(way) {
    const bytes = this.#lines.items.subarray(way * LINE_BYTES, (way + 1) * LINE_BYTES);
    /** @type {Step[]} */
    const steps = [];
    for (let at = 0; bytes[at] >= 0; at += 3) {
      const [direction, cell, rank] = bytes.subarray(at);
      steps.push(rank ? { direction, cell, rank } : { direction });
    }
    return steps.length ? steps : [{ direction: way }];
  }
}
