// Expectimax, one layer of moves at a time. Twin: _search.py, which explains the method.
// The arithmetic is the same, in the same order, so both give the same bits.

import { blockRisk, LAST_OF_BLOCK, leastWall, MISSING, WALLS } from "./block.js";
import { SOURCE } from "./packed.js";
import { CEILING, LARGE } from "./situation.js";
import { rate } from "./tuples.js";

/** @import { Plan } from "./config.js" */
/**
 * @typedef {object} Block
 * @property {import("./block.js").BlockTable} table
 * @property {number[]} turn The symmetry in which to ask it.
 * @property {number[]} root The board searched, so turned.
 */
/**
 * @typedef {object} Rater The knowledge that one search uses.
 * @property {import("./network.js").Network} network
 * @property {boolean} isLate
 * @property {Block} [block]
 * @property {import("./frame.js").Frame} frame
 */

const NONE = -1;
const DOUBT_AT_GOAL = 1 / 64;
const TRUST_OFF_TABLE = -256;
const MOST_EDGES = 15 * 2 * 4;

/** @type {(least: number, own: number) => number} */
function share(least, own) {
  let ratio = least / own;
  ratio *= ratio;
  return ratio * ratio;
}

/** @type {(edge: number, empty: number) => number} */
const chance = (edge, empty) => (edge & 4 ? 0.1 : 0.9) / empty;

/** @type {(block: Block, rankAt: import("./block.js").RankAt) => boolean} */
const keepsWalls = ({ root }, rankAt) => WALLS.every((cell) => rankAt(cell) === root[cell]);

export class Search {
  nodeCount = 0;
  depth = 0;
  #edgeCount = 0;
  #slid = new Int32Array(SOURCE + 2);

  #rater = /** @type {Rater} */ ({});
  #plan = /** @type {Plan} */ ({});

  /** @param {number} budget The most nodes of any search. */
  constructor(budget) {
    this.boards = new Int32Array(2 * budget);
    this.risks = new Float64Array(budget);
    this.reach = new Float64Array(budget);
    this.firstEdge = new Int32Array(budget);
    this.edges = new Int32Array(8 * budget);
    this.slots = new Int32Array(4 * budget);
  }

  /**
   * Each legal direction's risk and line.
   * @param {import("../rules/board.js").Board} board
   * @param {Rater} rater
   * @param {Plan} plan
   */
  run(board, rater, plan) {
    this.#rater = rater;
    this.#plan = { ...plan, budget: Math.min(plan.budget, this.risks.length) };
    const [low, high] = rater.frame.pack(board, CEILING);
    const slid = this.#slid;
    slid.set([low, high], SOURCE);
    rater.frame.slides(slid);
    const legal = [0, 1, 2, 3].filter((way) => slid[2 * way] !== low || slid[2 * way + 1] !== high);
    this.nodeCount = this.#edgeCount = 0;
    for (const way of legal) this.#add(2 * way);
    if (rater.isLate) this.#plan.adrift = 0;
    if (rater.block) this.#plan.trust = this.#hasTabledMove(rater.block) ? TRUST_OFF_TABLE : 0;
    this.#rate(0);

    const { effort, threshold } = plan;
    this.depth = 1;
    let mostEdges = Number.POSITIVE_INFINITY;
    for (let depth = 2, layer = 0; depth <= this.#plan.depth; depth++) {
      const layerEnd = this.nodeCount;
      if (depth === 3 && effort)
        mostEdges = effort * Math.sqrt(this.#weighFirstMoves(legal.length));
      if (!this.#grow(layer, layerEnd, depth > 2 ? threshold : 0, mostEdges)) break;
      if (this.nodeCount > layerEnd) this.depth++;
      layer = layerEnd;
    }
    this.#backUp(this.nodeCount);
    return legal.map((way, node) => ({
      way,
      risk: this.risks[node],
      isSolved: this.reach[node] < 0,
      line: this.#line(node, way),
    }));
  }

  /** @param {Block} block */
  #hasTabledMove(block) {
    for (let node = 0; node < this.nodeCount; node++) {
      const rankAt = (/** @type {number} */ cell) => this.#rankAt(node, block.turn[cell]);
      if (keepsWalls(block, rankAt) && blockRisk(block.table, rankAt) !== MISSING) return true;
    }
    return false;
  }

  /** @type {(node: number, cell: number) => number} */
  #rankAt(node, cell) {
    return (this.boards[2 * node + (cell >> 3)] >> (4 * cell)) & 15;
  }

  /** @param {number} first */
  #rate(first) {
    const { boards, risks } = this;
    const { network, block, frame } = this.#rater;
    rate(network, this.#plan, frame, boards, risks, first, this.nodeCount);
    if (!block) return;
    const goal = Math.max(Math.min(LARGE, leastWall(block.root)), block.root[LAST_OF_BLOCK] + 1);
    let node = first;
    const rankAt = (/** @type {number} */ cell) => this.#rankAt(node, block.turn[cell]);
    for (; node < this.nodeCount; node++) {
      if (!keepsWalls(block, rankAt)) continue;
      const isAtGoal = rankAt(LAST_OF_BLOCK) >= goal;
      const solved = isAtGoal ? risks[node] * DOUBT_AT_GOAL : blockRisk(block.table, rankAt);
      if (solved === MISSING) continue;
      risks[node] = solved;
      this.reach[node] = Number.NEGATIVE_INFINITY;
    }
  }

  /**
   * The line from a first move of the last search.
   * @param {number} node
   * @param {number} direction
   */
  #line(node, direction) {
    /** @type {import("./solver.js").Step[]} */
    const steps = [];
    while (node !== NONE && this.firstEdge[node] !== NONE) {
      const { cells } = this.#rater.frame;
      const empty = cells.filter((cell) => !this.#rankAt(node, cell));
      const risks = Array.from({ length: 2 * empty.length }, (_, at) => {
        return Math.min(this.#leastRisk(this.firstEdge[node] + 4 * at), 1) * (at & 1 ? 0.1 : 0.9);
      });
      const at = risks.indexOf(Math.max(...risks));
      const edge = this.firstEdge[node] + 4 * at;
      steps.push({ direction, cell: cells.indexOf(empty[at >> 1]), rank: 1 + (at & 1) });
      const replies = this.edges.subarray(edge, edge + 4);
      direction = replies.findIndex((it) => this.risks[it] === this.#leastRisk(edge));
      node = replies[direction] ?? NONE;
    }
    return node === NONE ? steps : [...steps, { direction }];
  }

  /** @param {number} at Where its board is among the last slides. */
  #add(at) {
    const node = this.nodeCount++;
    this.boards[2 * node] = this.#slid[at];
    this.boards[2 * node + 1] = this.#slid[at + 1];
    this.reach[node] = 0;
    this.firstEdge[node] = NONE;
    return node;
  }

  /** @param {number} node */
  #emptyCount(node) {
    return this.#rater.frame.freeCount(this.boards, node);
  }

  /** @type {(first: number, end: number, threshold: number, mostEdges: number) => boolean} */
  #grow(first, end, threshold, mostEdges) {
    const { budget } = this.#plan;
    let most = 0;
    for (let node = first; node < end; node++)
      if (this.reach[node] >= threshold) most += 8 * this.#emptyCount(node);
    if (!most || this.#edgeCount + most > mostEdges) return false;
    let size = 64;
    while (size <= Math.min(most, 2 * budget)) size *= 2;
    this.slots.fill(NONE, 0, size);
    // A pass for each step, which keeps that step's tables in the processor's cache.
    for (let node = first; node < end; node++) {
      const hasRoom = Math.max(this.nodeCount, this.#edgeCount >> 3) + MOST_EDGES <= budget;
      if (hasRoom && this.reach[node] >= threshold) this.#expand(node, size - 1);
    }
    this.#rate(end);
    if (this.#plan.effort)
      for (let child = end; child < this.nodeCount; child++)
        if (this.#emptyCount(child) === 1) this.#foreseeDeath(child);
    if (threshold)
      for (let node = first; node < end; node++)
        if (this.firstEdge[node] !== NONE) this.#passOnReach(node);
    return true;
  }

  /** @type {(node: number, mask: number) => void} */
  #expand(node, mask) {
    const { boards } = this;
    this.firstEdge[node] = this.#edgeCount;
    for (let half = 0; half < 2; half++)
      for (let bits = this.#rater.frame.freeBits(boards, node, half); bits; bits &= bits - 1)
        for (let rank = 0; rank < 2; rank++) {
          this.#slid[SOURCE] = boards[2 * node];
          this.#slid[SOURCE + 1] = boards[2 * node + 1];
          this.#slid[SOURCE + half] |= (bits & -bits) << rank;
          this.#link(mask);
        }
  }

  /** @param {number} node One with a single empty cell. */
  #foreseeDeath(node) {
    const slid = this.#slid;
    let death = 0;
    for (let rank = 0; rank < 2; rank++) {
      for (let half = 0; half < 2; half++) {
        const bit = this.#rater.frame.freeBits(this.boards, node, half);
        slid[SOURCE + half] = this.boards[2 * node + half] | (bit << rank);
      }
      this.#rater.frame.slides(slid);
      let moved = 0;
      for (let at = 0; at < SOURCE; at++) moved |= slid[at] ^ slid[SOURCE + (at & 1)];
      if (!moved) death += rank ? 0.1 : 0.9;
    }
    this.risks[node] = Math.max(this.risks[node], death);
  }

  /**
   * Add an edge for each slide from the source board, to the layer's node for the result.
   * @param {number} mask
   */
  #link(mask) {
    const { boards, slots } = this;
    const slid = this.#slid;
    this.#rater.frame.slides(slid);
    for (let at = 0; at < SOURCE; at += 2) {
      const low = slid[at];
      const high = slid[at + 1];
      let child = NONE;
      if (low !== slid[SOURCE] || high !== slid[SOURCE + 1]) {
        const mixed = Math.imul(low, 0x7feb352d) ^ Math.imul(high ^ (high >>> 15), 0x846ca68b);
        let slot = (Math.imul(mixed ^ (mixed >>> 16), 0x2c1b3c6d) >>> 8) & mask;
        for (child = slots[slot]; child !== NONE; child = slots[slot]) {
          if (boards[2 * child] === low && boards[2 * child + 1] === high) break;
          slot = (slot + 1) & mask;
        }
        if (child === NONE) child = slots[slot] = this.#add(at);
      }
      this.edges[this.#edgeCount++] = child;
    }
  }

  /** @param {number} edge */
  #leastRisk(edge) {
    let least = Number.POSITIVE_INFINITY;
    for (let at = edge; at < edge + 4; at++) {
      const child = this.edges[at];
      if (child !== NONE && this.risks[child] < least) least = this.risks[child];
    }
    return least;
  }

  /** @param {number} node */
  #passOnReach(node) {
    const empty = this.#emptyCount(node);
    const first = this.firstEdge[node];
    for (let edge = first; edge < first + 8 * empty; edge += 4) {
      const least = this.#leastRisk(edge);
      const reach = this.reach[node] * chance(edge, empty);
      for (let at = edge; at < edge + 4; at++) {
        const child = this.edges[at];
        if (child !== NONE) this.reach[child] += reach * share(least, this.risks[child]);
      }
    }
  }

  /** @param {number} count */
  #backUp(count) {
    for (let node = count - 1; node >= 0; node--) {
      const first = this.firstEdge[node];
      if (first === NONE) continue;
      const empty = this.#emptyCount(node);
      let total = 0;
      for (let edge = first; edge < first + 8 * empty; edge += 4)
        total +=
          chance(edge, empty) * Math.min(1, this.#rater.network.discount * this.#leastRisk(edge));
      this.risks[node] = total;
    }
  }

  /** @param {number} count */
  #weighFirstMoves(count) {
    this.#backUp(count);
    const least = Math.min(1, ...this.risks.subarray(0, count));
    for (let node = 0; node < count; node++) {
      if (this.firstEdge[node] === NONE) continue;
      this.reach[node] = least / this.risks[node];
      this.#passOnReach(node);
    }
    return least;
  }
}
