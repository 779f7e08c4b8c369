// Reviews a game with a few workers, in an order that shows something soon. Twin: whole_game.py.

import { GRADES } from "../../core/advice/config.js";
import * as story from "../../core/review/story.js";
import { DIRECTIONS } from "../../core/rules/board.js";
import { habitOf, tally } from "../../core/strategy/habits.js";
import { homeOf, recentHome } from "../../core/strategy/home.js";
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
 * @property {Lesson} [lesson] Only a finished review has one.
 */
/**
 * @typedef {object} Lesson
 * @property {string} verdict A key of `VERDICTS`, for a game with no habit.
 * @property {import("../../core/strategy/config.js").Home} [home] Only 4×4 has one, and a habit.
 * @property {import("../../core/strategy/habits.js").Habit | null} [habit]
 * @property {number[]} examples The key moments that show the habit.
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
  (await team[0].ask("examine", [{ board, played, home: homeOf([board]) }], onLoading))[0];

/** @type {(game: Game, index: number) => Board} The position before a move. */
export const boardAt = (game, index) => (index ? game.turns[index - 1].board : game.start);

/** @type {(game: Game, index: number) => import("../../core/review/grading.js").Move} */
const moveAt = (game, index) => ({
  board: boardAt(game, index),
  played: game.turns[index].direction,
  home: recentHome(game, index),
});

/**
 * @param {Game} game
 * @param {Progress} onProgress
 * @param {(review: Review) => void} onPart Gets the review so far.
 * @param {Game[]} earlier The player's 4×4 games before it, newest first.
 * @returns {Promise<Review>}
 */
export async function reviewGame(game, onProgress, onPart = () => {}, earlier = []) {
  const { turns, size, isOver } = game;
  const clients = team.slice(0, Math.ceil(turns.length / MOVES_A_WORKER));
  /** @type {GradedMove[]} */
  const moves = [];

  /**
   * @param {"screen" | "grade"} task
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
        const grades = await client.ask(
          task,
          own.map((index) => moveAt(game, index)),
          onProgress,
        );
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
    if (!(await stored(role))) await team[0].ask("screen", [moveAt(game, 0)], onProgress);
    await grade("screen", [...turns.keys()], [0, 0.5]);
    const suspects = () => story.where(moves, (move) => Boolean(move.isSuspect));
    const worst = story.costliestFirst(moves, suspects()).slice(0, CONFIRMED_FIRST);
    await grade("grade", worst, [0.5, 0.55]);
    const first = story.costliestFirst(moves, story.keyMoments(moves, null, [])).slice(0, 1);
    onPart({ moves, moments: first, turning: null });
    // In the game's order, so that neighbours share what the solver has worked out.
    await grade("grade", suspects(), [0.55, 0.9]);
    await grade("grade", story.secondLooks(moves, isOver), [0.9, 1]);
    let turning = isOver ? story.turningPoint(moves) : null;
    const found = size.name === "4x4" ? await findHabit(game, earlier, moves) : { examples: [] };
    /** @type {Lesson} */
    const lesson = { ...found, verdict: story.verdict(moves, isOver, turning) };
    const { habit, home, examples } = lesson;
    const fits = (/** @type {number} */ at) =>
      !(habit && home && story.belies(boardAt(game, at), moves[at].best, habit.rule, home));
    if (turning !== null && !fits(turning)) turning = null;
    const moments = story.keyMoments(moves, turning, examples);
    return { moves, moments: examples.length ? moments : moments.filter(fits), turning, lesson };
  } finally {
    stopAll("finished");
  }
}

/**
 * Name the habit to work on, and rewrite a few of the `moves` as examples of it.
 * @type {(game: Game, earlier: Game[], moves: GradedMove[]) => Promise<Omit<Lesson, "verdict">>}
 */
async function findHabit(game, earlier, moves) {
  const counts = tally(game);
  /** @type {number[]} */
  const examples = [];
  if (!counts.moves) return { examples };
  const [{ home }, lapses] = [counts, [...counts.lapses]];
  const asked = lapses.map(([at, it]) => ({
    ...moveAt(game, at),
    better: DIRECTIONS.indexOf(`${it.values.best}`),
  }));
  const answers = await team[0].ask("tryLapse", asked, () => {});
  for (const [index, { rule }] of lapses.filter((_, at) => answers[at].isHinted)) {
    counts.lapses.delete(index);
    counts.broken[rule]--;
  }
  // The root is a margin for luck, which can favour a few lapses.
  const enough = GRADES.SOUND * lapses.length + Math.sqrt(lapses.length);
  const isSound = answers.filter((it) => it.gains).length >= enough;
  const named = habitOf(counts, earlier.map(tally));
  // A style with no corner is excused only while it does not lose.
  const isLostAdrift = named?.step === null && game.isOver && !game.won;
  const habit = isSound && !isLostAdrift ? null : named;
  if (habit)
    for (const index of story.candidates(counts, habit, moves.length)) {
      const move = {
        ...moveAt(game, index),
        graded: moves[index],
        rule: habit.rule,
        home,
      };
      const [shown] = await team[0].ask("example", [move], () => {});
      if (!shown || examples.length === GRADES.EXAMPLES) continue;
      moves[index] = shown;
      examples.push(index);
    }
  return { home, habit, examples: examples.sort((a, b) => a - b) };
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
