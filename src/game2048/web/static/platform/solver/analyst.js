// Asks the solver about the boards that a page shows, and remembers the answers.

import { toCode } from "../../core/rules/board.js";
import { Client } from "./client.js";

/** @import { Board } from "../../core/rules/board.js" */
/** @typedef {import("../../core/solver/solver.js").Analysis & {effort: number}} Answer */

export class Analyst {
  /** Why the solver gave no answer. Nothing more is asked until `reset`. */
  failure = "";
  /** @type {number | null} How much of the solver has arrived, while it is loading. */
  loaded = null;
  isBusy = false;
  #client = new Client();
  /** @type {Map<string, Answer>} */
  #answers = new Map();
  #onChange;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  /** Start afresh, since answers that were given while a file was missing are rougher. */
  reset() {
    this.#client.stop("it was restarted");
    this.#answers.clear();
    this.failure = "";
  }

  /** @param {Board} board */
  about = (board) => this.#answers.get(toCode(board));

  /**
   * Return the answer for a board, or nothing after a failure.
   * @param {Board} board
   */
  async ask(board, effort = 1) {
    this.isBusy = true;
    try {
      const found = await this.#client.ask("search", { board, effort }, (_, share) => {
        this.loaded = share;
        this.#onChange();
      });
      this.#answers.set(toCode(board), { ...found, effort });
    } catch (error) {
      this.failure = /** @type {Error} */ (error).message;
    }
    [this.isBusy, this.loaded] = [false, null];
    return this.about(board);
  }

  /**
   * Work on the first of these boards that has no answer with that effort. Call it again on every
   * change: with one question at a time, none piles up about a board that the player has left.
   * @param {Board[]} boards
   */
  want(boards, effort = 1) {
    const board = boards.find((it) => (this.about(it)?.effort ?? 0) < effort);
    if (board && !this.isBusy && !this.failure) this.ask(board, effort).then(this.#onChange);
  }
}
