// A game: a start, the turns played from it, and undo. Twin: game.py.

import { isOver, largestTile, place, slide } from "./board.js";
import { BoardError, sizeOf } from "./size.js";
import { opening, randomSeed, spawn as seededSpawn } from "./spawn.js";

/** @import { Board, Direction } from "./board.js" */
/** @import { Spawn } from "./spawn.js" */
/**
 * Where a game first had a larger tile. `ms` is null unless every move up to it was timed.
 * @typedef {{tile: number, moves: number, score: number, ms: number | null}} Milestone
 */
/**
 * @typedef {object} Turn
 * @property {Direction} direction
 * @property {Spawn} spawn
 * @property {number} points
 * @property {Board} board
 * @property {number} score
 * @property {number | null} ms The playing time since the move before, if it is known.
 */

const MAX_MS = 2 ** 30 - 1;

const newId = () =>
  [...crypto.getRandomValues(new Uint8Array(16))].map((it) => (it & 15).toString(16)).join("");

export class Game {
  id = newId();
  /** @type {Turn[]} */
  turns = [];
  /** @type {Turn[]} Taken back, the next one last. Playing one again brings the same tile. */
  undone = [];
  /** @type {Milestone[]} */
  milestones = [];
  hints = 0;
  undos = 0;
  following = false;
  /** @type {string | null} */
  date = `${new Date().toISOString().slice(0, 19)}Z`;
  /** @type {string | null} The day whose daily game this is. */
  day = null;
  playedMs = 0;
  /** The time of the moves just taken back. The next move gets it, so the clock runs on. */
  undoneMs = 0;
  /** @type {Record<string, any>} Further fields of the record, saved again as they came. */
  extra = {};

  /** @param {{seed?: number, board?: Board, size?: string}} [chosen] */
  constructor({ seed, board, size } = {}) {
    if (board && !largestTile(board))
      throw new BoardError("a game needs a board with at least one tile");
    /** @type {number | null} */
    this.seed = seed ?? randomSeed();
    this.start = board ?? opening(this.seed, size);
    this.size = sizeOf(this.start);
    this.practice = seed !== undefined || board !== undefined;
    this.keptGoing = this.won;
  }

  /** @param {string} day As in "2026-12-26", whose digits are the seed. */
  static daily(day) {
    const game = new Game({ seed: Number(day.replaceAll("-", "")) });
    return Object.assign(game, { day, practice: false });
  }

  /** @returns {Board} */
  get board() {
    return this.turns.at(-1)?.board ?? this.start;
  }

  /** @type {(index: number) => Board} The position in which a turn was played. */
  boardBefore(index) {
    return index ? this.turns[index - 1].board : this.start;
  }

  get score() {
    return this.turns.at(-1)?.score ?? 0;
  }

  /** The milliseconds played, as far as they are known. Undo takes none back. */
  get elapsed() {
    return this.playedMs + this.undoneMs;
  }

  get #largestTile() {
    return this.milestones.at(-1)?.tile ?? largestTile(this.start);
  }

  get won() {
    return this.#largestTile >= this.size.winningTile;
  }

  /** Where the winning tile was made. A game that began with it has no win. */
  get win() {
    return this.milestones.find(({ tile }) => tile === this.size.winningTile) ?? null;
  }

  get isOver() {
    return isOver(this.board) || this.turns.length >= this.size.maxMoves;
  }

  /**
   * Slide and add a tile, or return null when nothing moves.
   * @param {Direction} direction
   * @param {Spawn | null} [chosen] Replaces the seed's choice.
   * @param {number | null} [time] The milliseconds played since the last move.
   */
  move(direction, chosen, time = null) {
    const { board: slid, points, moved } = slide(this.board, direction);
    if (!moved || this.turns.length >= this.size.maxMoves) return null;
    const next = this.undone.at(-1);
    const again = next?.direction === direction ? next.spawn : undefined;
    const spawn = chosen ?? again ?? seededSpawn(slid, this.seed ?? 0, this.turns.length + 2);
    const board = place(slid, spawn);
    const score = this.score + points;
    const ms =
      time === null ? null : Math.floor(Math.min(Math.max(time, 0) + this.undoneMs, MAX_MS));
    this.keptGoing ||= this.won;
    if (again?.cell === spawn.cell && again.tile === spawn.tile) this.undone.pop();
    else if (next) this.undone.length = 0;
    /** @type {Turn} */
    const turn = { direction, spawn, points, board, score, ms };
    const moves = this.turns.push(turn);
    this.playedMs += ms ?? 0;
    this.undoneMs = 0;
    const tile = largestTile(board);
    if (tile > this.#largestTile) {
      const isTimed = this.turns.every((it) => it.ms !== null);
      this.milestones.push({ tile, moves, score, ms: isTimed ? this.elapsed : null });
    }
    return turn;
  }

  undo() {
    const turn = this.turns.pop();
    if (!turn) return null;
    this.undone.push(turn);
    this.undos++;
    this.playedMs -= turn.ms ?? 0;
    this.undoneMs += turn.ms ?? 0;
    if (largestTile(this.board) < this.#largestTile) this.milestones.pop();
    return turn;
  }

  /** A game that stands where this one does, and goes its own way from here. */
  copy() {
    return Object.assign(new Game(), this, {
      turns: [...this.turns],
      undone: [...this.undone],
      milestones: [...this.milestones],
      extra: { ...this.extra },
    });
  }

  /** A copy to be stored beside this game: it has its own `id`, and is no daily game. */
  fork() {
    return Object.assign(this.copy(), { id: newId(), day: null });
  }
}
