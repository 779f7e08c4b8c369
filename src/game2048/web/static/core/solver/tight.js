// Endgames with eight free cells, solved on the spot. Twin: _tight.py.

import { emptyCells, isOver, slide } from "../rules/board.js";
import { Solving } from "./solving.js";

/** @import { Board } from "../rules/board.js" */
/** @import { Step } from "./solver.js" */

const SLACK = 64;
const LINE_LENGTH = 6;
const MOST_KEPT = 2;

/** @type {Map<string, Solving>} The last used is last. */
const kept = new Map();

export class TightEndgame {
  #walls;
  #solving;

  /** @param {import("./situation.js").Walls} walls */
  constructor(walls) {
    const { cells, smallest, goal } = walls;
    const name = `${cells} ${smallest} ${goal}`;
    const beside = [...Array(16).keys()].filter((cell) => {
      const [rows, columns] = [(cell >> 2) - (smallest >> 2), (cell & 3) - (smallest & 3)];
      return Math.abs(rows) + Math.abs(columns) === 1 && !cells.includes(cell);
    });
    this.#walls = walls;
    this.#solving = kept.get(name) ?? new Solving(cells, goal, beside, 2 ** goal + SLACK);
    kept.delete(name);
    kept.set(name, this.#solving);
    if (kept.size > MOST_KEPT) kept.delete([...kept.keys()][0]);
  }

  /**
   * The chance of failing, for each direction that leaves the walls and some hope.
   * @param {Board} board
   */
  risks(board) {
    const { turn, cells } = this.#walls;
    /** @type {Map<number, number>} */
    const risks = new Map();
    if (!this.#solving.goalBits.some(Boolean)) return risks;
    for (let way = 0; way < 4; way++) {
      const { board: slid, moved } = slide(board, way);
      if (!moved || cells.some((cell) => slid[turn[cell]] !== board[turn[cell]])) continue;
      const risk = this.#solving.risk(turn.map((from) => slid[from]));
      if (risk < 1) risks.set(way, risk);
    }
    return risks;
  }

  /** @type {(board: Board, direction: number) => Step[]} */
  line(board, direction) {
    /** @type {Step[]} */
    const steps = [];
    let risks = this.risks(board);
    while (steps.length < LINE_LENGTH && risks.get(direction)) {
      const slid = slide(board, direction).board;
      const futures = emptyCells(slid).flatMap((cell) =>
        [1, 2].map((rank) => {
          const next = slid.map((it, at) => (at === cell ? rank : it));
          const replies = this.risks(next);
          const least = Math.min(1, ...replies.values());
          return { cell, rank, next, replies, least, carried: least * (rank === 1 ? 0.9 : 0.1) };
        }),
      );
      const worst = futures.reduce((a, b) => (b.carried > a.carried ? b : a));
      const step = { direction, cell: worst.cell, rank: worst.rank };
      [board, risks] = [worst.next, worst.replies];
      if (!risks.size) return [...steps, isOver(board) ? step : { direction }];
      steps.push(step);
      direction = [...risks].filter(([, risk]) => risk === worst.least)[0][0];
    }
    return [...steps, { direction }];
  }
}
