// A game: a start, the turns played from it, and undo. Twin: game.py.

import { BoardError, isOver, largestTile, place, slide, WINNING_TILE } from "./board.js";
import { opening, randomSeed, spawn as seededSpawn } from "./spawn.js";

/** @import { Board, Direction } from "./board.js" */
/** @import { Spawn } from "./spawn.js" */
/** @typedef {{moves: number, score: number}} Win */
/**
 * @typedef {object} Turn
 * @property {Direction} direction
 * @property {Spawn} spawn
 * @property {number} points
 * @property {Board} board
 * @property {number} score
 * @property {Win | null} win Where the game was won, if it has been by this turn.
 */

export class Game {
  /** @type {Turn[]} */
  turns = [];
  /** @type {Turn[]} Taken back, the next one last. Playing one again brings the same tile. */
  undone = [];
  hints = 0;
  undos = 0;
  following = false;
  /** @type {string | null} */
  date = `${new Date().toISOString().slice(0, 19)}Z`;

  /** @param {{seed?: number, board?: Board}} [chosen] Either makes it a practice game. */
  constructor({ seed, board } = {}) {
    if (board && !largestTile(board))
      throw new BoardError("a game needs a board with at least one tile");
    /** @type {number | null} */
    this.seed = seed ?? randomSeed();
    this.start = board ?? opening(this.seed);
    this.practice = seed !== undefined || board !== undefined;
    this.keptGoing = this.won;
  }

  /** @returns {Board} */
  get board() {
    return this.turns.at(-1)?.board ?? this.start;
  }

  get score() {
    return this.turns.at(-1)?.score ?? 0;
  }

  get won() {
    return largestTile(this.board) >= WINNING_TILE;
  }

  get win() {
    return this.turns.at(-1)?.win ?? null;
  }

  get isOver() {
    return isOver(this.board);
  }

  /**
   * Slide and add a tile, or return null when nothing moves.
   * @param {Direction} direction
   * @param {Spawn} [chosen] Replaces the seed's choice.
   */
  move(direction, chosen) {
    const { board: slid, points, moved } = slide(this.board, direction);
    if (!moved) return null;
    const next = this.undone.at(-1);
    const again = next?.direction === direction ? next.spawn : undefined;
    const spawn = chosen ?? again ?? seededSpawn(slid, this.seed ?? 0, this.turns.length + 2);
    const board = place(slid, spawn);
    const score = this.score + points;
    const wasWon = this.won;
    const winsNow = !wasWon && largestTile(board) >= WINNING_TILE;
    const win = winsNow ? { moves: this.turns.length + 1, score } : this.win;
    this.keptGoing ||= wasWon;
    if (again?.cell === spawn.cell && again.tile === spawn.tile) this.undone.pop();
    else this.undone.length = 0;
    /** @type {Turn} */
    const turn = { direction, spawn, points, board, score, win };
    this.turns.push(turn);
    return turn;
  }

  undo() {
    const turn = this.turns.pop();
    if (!turn) return null;
    this.undos++;
    this.undone.push(turn);
    return turn;
  }
}
