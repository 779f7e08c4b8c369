// Exact values for endgames whose large tiles stand still. Twin: _solving.py, which explains them.

import { emptyBits, emptyCount, pack, SOURCE, slides } from "./packed.js";

const CERTAIN = 2 ** 20 - 1;
const FIRST_SLOTS = 2 ** 16;
const LONGEST_LINE = 128;

/** One task with eight walls, at the top left, and all that has been solved of it. */
export class Solving {
  // A slot is the eight free cells, then their risk.
  #slots = new Int32Array(2 * FIRST_SLOTS);
  #count = 0;
  #slid = Array.from({ length: LONGEST_LINE }, () => new Int32Array(SOURCE + 2));

  /**
   * @param {number[]} walls
   * @param {number} goal
   * @param {number[]} goalCells
   * @param {number} most Free tiles that add up to more than this have failed.
   */
  constructor(walls, goal, goalCells, most) {
    const cells = [...Array(16).keys()];
    this.chequer = cells.map((cell) =>
      walls.includes(cell) ? 15 - ((cell + (cell >> 2)) & 1) : 0,
    );
    this.walls = pack(this.chequer);
    this.mask = pack(this.chequer.map((rank) => (rank ? 15 : 0)));
    this.goalBits = pack(cells.map((cell) => (goalCells.includes(cell) ? 1 : 0)));
    this.goal = goal;
    this.most = most;
  }

  /**
   * The risk after a slide that has left the walls in place.
   * @param {readonly number[]} ranks
   */
  risk(ranks) {
    const total = ranks.reduce(
      (sum, it, cell) => sum + (it && !this.chequer[cell] ? 2 ** it : 0),
      0,
    );
    this.#slid[0].set(pack(ranks.map((rank, cell) => this.chequer[cell] || rank)));
    return this.#riskOf(0, 0, total) / CERTAIN;
  }

  /** @type {(depth: number, at: number, total: number) => number} */
  #riskOf(depth, at, total) {
    const low = this.#slid[depth][at];
    const high = this.#slid[depth][at + 1];
    if ((low & this.mask[0]) !== this.walls[0] || (high & this.mask[1]) !== this.walls[1])
      return CERTAIN;
    const goals = Math.imul(this.goal, 0x11111111);
    if (emptyBits(low ^ goals) & this.goalBits[0] || emptyBits(high ^ goals) & this.goalBits[1])
      return 0;
    if (total > this.most) return CERTAIN;
    // Cells 3 and 7 are free only when 8 and 9 are walls, and then take their places.
    const free = low & ~this.mask[0];
    const key = (high & ~this.mask[1]) | ((free >> 12) & 0xf) | ((free >>> 24) & 0xf0);
    const found = this.#find(key);
    if (this.#slots[found]) return this.#slots[found + 1];
    const risk = this.#expect(depth, at, total);
    if (++this.#count > 0.4 * this.#slots.length) this.#grow();
    this.#store(key, risk);
    return risk;
  }

  /** @type {(key: number, risk: number) => void} */
  #store(key, risk) {
    const slot = this.#find(key);
    this.#slots[slot] = key;
    this.#slots[slot + 1] = risk;
  }

  #grow() {
    const old = this.#slots;
    this.#slots = new Int32Array(2 * old.length);
    for (let slot = 0; slot < old.length; slot += 2)
      if (old[slot]) this.#store(old[slot], old[slot + 1]);
  }

  /** @param {number} key */
  #find(key) {
    const slots = this.#slots;
    let slot = (Math.imul(key ^ (key >>> 15), 0x2c1b3c6d) >>> (Math.clz32(slots.length) + 2)) << 1;
    while (slots[slot] && slots[slot] !== key) slot = (slot + 2) & (slots.length - 1);
    return slot;
  }

  /** @type {(depth: number, at: number, total: number) => number} */
  #expect(depth, at, total) {
    const slid = this.#slid[depth];
    const next = this.#slid[depth + 1];
    let risk = 0;
    for (let half = 0; half < 2; half++)
      for (let bits = emptyBits(slid[at + half]); bits; bits &= bits - 1)
        for (let rank = 0; rank < 2; rank++) {
          next[SOURCE] = slid[at];
          next[SOURCE + 1] = slid[at + 1];
          next[SOURCE + half] |= (bits & -bits) << rank;
          slides(next);
          let least = CERTAIN;
          for (let way = 0; way < SOURCE && least; way += 2)
            if (next[way] !== next[SOURCE] || next[way + 1] !== next[SOURCE + 1])
              least = Math.min(least, this.#riskOf(depth + 1, way, total + (2 << rank)));
          risk += (rank ? 0.1 : 0.9) * least;
        }
    return (risk / emptyCount(slid[at], slid[at + 1]) + 0.5) | 0;
  }
}
