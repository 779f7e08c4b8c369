// A line of play that can be stepped through, with every other line that has been tried from it.

import { FALSE_START } from "../../config.js";
import { slide, toCode } from "../rules/board.js";

/** @import { Direction } from "../rules/board.js" */
/** @import { Game, Turn } from "../rules/game.js" */

export class Line {
  /** @type {Direction | null} The slide that is waiting for its new tile. */
  slide = null;
  /** @type {Map<string, Turn[]>} By a board's code, the turns taken back to it, the latest last. */
  #tried = new Map();
  #placed = 0;

  /** @param {Game} game It holds the moves up to the board that is shown. */
  constructor(game) {
    this.game = game;
  }

  get board() {
    return this.slide === null ? this.game.board : slide(this.game.board, this.slide).board;
  }

  /** The latest move, even if its tile is still to come, and the board before it. */
  get last() {
    const { board, start, turns } = this.game;
    if (this.slide !== null) return { board, played: this.slide };
    const turn = turns.at(-1);
    return turn && { board: turns.at(-2)?.board ?? start, played: turn.direction };
  }

  /** The turn that `forward` plays. */
  get next() {
    return this.#triedHere.at(-1) ?? this.game.undone.at(-1);
  }

  get #triedHere() {
    return this.#tried.get(toCode(this.game.board)) ?? [];
  }

  /**
   * Slide, and leave the new tile to `place`. Return whether anything moved.
   * @param {Direction} direction
   */
  move(direction) {
    const moves = this.slide === null && slide(this.game.board, direction).moved;
    if (moves) this.slide = direction;
    return moves;
  }

  /**
   * Add the new tile. With none chosen it is random, but a move tried before gets its tile again.
   * @param {import("../rules/spawn.js").Spawn} [spawn]
   */
  place(spawn) {
    if (this.slide === null) return;
    const tried = this.#triedHere.findLast((turn) => turn.direction === this.slide);
    this.game.move(this.slide, spawn ?? tried?.spawn);
    // So many chosen tiles are no experiment, but a game played elsewhere.
    if (spawn && ++this.#placed >= FALSE_START) this.game.following = true;
    this.slide = null;
  }

  back() {
    const turn = this.slide === null && this.game.undo();
    if (turn) this.#tried.set(toCode(this.game.board), [...this.#triedHere, turn]);
    this.slide = null;
  }

  forward() {
    const { next } = this;
    this.slide = null;
    if (next) this.game.move(next.direction, next.spawn);
  }
}
