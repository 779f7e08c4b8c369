// Reviews a game with a few workers, in an order that shows something soon. Twin: _review.py.

import {
  costliestFirst,
  keyMoments,
  lessonOf,
  secondLooks,
  turningPoint,
  where,
} from "../../core/review/story.js";
import { stored } from "../solver/cache.js";
import { Client } from "../solver/client.js";

/** @import { Role } from "../../config.js" */
/** @import { GradedMove } from "../../core/review/grading.js" */
/** @import { Board } from "../../core/rules/board.js" */
/** @import { Game } from "../../core/rules/game.js" */
/** @import { Progress } from "../solver/client.js" */
/**
 * @typedef {object} Review
 * @property {GradedMove[]} moves
 * @property {number[]} moments
 * @property {number | null} turning
 * @property {import("../../core/review/story.js").Lesson} [lesson] Only a finished review has one.
 */

// Each holds a network, and may hold an endgame's table.
const MOST_WORKERS = 2;
// A worker takes about as long to start as to review this many moves.
const MOVES_A_WORKER = 400;
const [SCREENED_AT_ONCE, CONFIRMED_AT_ONCE, CONFIRMED_FIRST] = [200, 3, 6];

const team = Array.from(
  { length: Math.min(navigator.hardwareConcurrency || 1, MOST_WORKERS) },
  () => new Client(),
);

/**
 * Grade one move by Hint's own search, with its reason and lines unless it is best.
 * @param {Board} board
 * @param {number} played
 * @param {Progress} onLoading
 */
export const gradeOne = async (board, played, onLoading = () => {}) =>
  (await team[0].ask("examine", [{ board, played }], onLoading))[0];

/** @type {(game: Game, index: number) => Board} The position before a move. */
export const boardAt = (game, index) => (index ? game.turns[index - 1].board : game.start);

/**
 * @param {Game} game
 * @param {Progress} onProgress
 * @param {(review: Review) => void} onPart Gets the review so far.
 * @returns {Promise<Review>}
 */
export async function reviewGame(game, onProgress, onPart = () => {}) {
  const { turns, size, isOver } = game;
  const clients = team.slice(0, Math.ceil(turns.length / MOVES_A_WORKER));
  const moveAt = (/** @type {number} */ index) => ({
    board: boardAt(game, index),
    played: turns[index].direction,
  });
  /** @type {GradedMove[]} */
  const moves = [];

  /**
   * @param {"screen" | "confirm" | "examine"} task
   * @param {number[]} indexes
   * @param {number[]} span The part of the progress bar that this fills.
   */
  async function grade(task, indexes, [from, to]) {
    const batch = task === "screen" ? SCREENED_AT_ONCE : CONFIRMED_AT_ONCE;
    let [given, done] = [0, 0];
    /** @param {Client} client */
    async function work(client) {
      while (given < indexes.length) {
        const own = indexes.slice(given, given + batch);
        given += batch;
        const grades = await client.ask(task, own.map(moveAt), onProgress);
        for (const [at, index] of own.entries()) moves[index] = grades[at];
        done += own.length;
        onProgress("Reviewing", from + ((to - from) * done) / indexes.length);
        if (task === "screen") onPart({ moves: upToFirstGap(moves), moments: [], turning: null });
      }
    }
    await Promise.all(clients.map(work));
  }

  try {
    // One goes first if the network has to be downloaded, so that it happens once.
    const role = /** @type {Role} */ (size.name === "4x4" ? "solver" : size.name);
    if (!(await stored(role))) await team[0].ask("screen", [moveAt(0)], onProgress);
    await grade("screen", [...turns.keys()], [0, 0.3]);
    const suspects = () => where(moves, (move) => Boolean(move.isSuspect));
    await grade(
      "confirm",
      costliestFirst(moves, suspects()).slice(0, CONFIRMED_FIRST),
      [0.3, 0.35],
    );
    // The worst mistake is the one that will still be a key moment at the end.
    const moments = costliestFirst(moves, keyMoments(moves, null)).slice(0, 1);
    onPart({ moves, moments, turning: null });
    // In the game's order, so that neighbours share what the solver has worked out.
    await grade("confirm", suspects(), [0.35, 0.9]);
    await grade("examine", secondLooks(moves, isOver), [0.9, 1]);
  } finally {
    stopAll("finished");
  }
  const found = isOver ? turningPoint(moves) : null;
  if (found?.code) moves[found.index].why = { code: found.code, values: {} };
  const [turning, times] = [found?.index ?? null, turns.map((turn) => turn.ms)];
  return { moves, moments: keyMoments(moves, turning), turning, lesson: lessonOf(moves, times) };
}

/** @param {GradedMove[]} moves Workers finish out of turn. */
function upToFirstGap(moves) {
  const gap = moves.findIndex((move) => !move);
  return gap < 0 ? moves : moves.slice(0, gap);
}

/** @param {string} reason */
export function stopAll(reason) {
  for (const client of team) client.stop(reason);
}
