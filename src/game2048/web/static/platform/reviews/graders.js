// Reviews a game with a few workers, in an order that shows something soon. Twin: whole_game.py.

import { recipeLeads } from "../../core/advice/causes.js";
import { GRADES } from "../../core/advice/config.js";
import { rate, split } from "../../core/review/stages.js";
import * as story from "../../core/review/story.js";
import { DIRECTIONS } from "../../core/rules/board.js";
import { HOMES } from "../../core/strategy/config.js";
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
 * @property {GradedMove[]} moves It has gaps until the review is finished.
 * @property {import("../../core/review/stages.js").Stage[]} stages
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

// A worker takes about as long to start as to review this many moves.
const MOVES_A_WORKER = 200;
// Batches begin small, so that something shows soon.
const [FIRST_BATCH, LARGEST_BATCH] = [20, 160];

// One worker goes back from the end, where the game was decided, and the other on from the start.
// Neighbouring moves thus share the endgame that a worker has solved.
const team = [new Client(), new Client()];

/**
 * Grade one move by Hint's own search, with its reason and lines unless it is best.
 * @param {Board} board
 * @param {number} played
 */
export const gradeOne = async (board, played) =>
  (await team[0].ask("examine", [{ board, played, home: homeOf([board]) }]))[0];

/** @type {(game: Game, index: number) => import("../../core/review/grading.js").Move} */
function moveAt(game, index) {
  const board = game.boardBefore(index);
  // Finding the home is slow, and it has no say after the win.
  const home = recipeLeads(board) ? recentHome(game, index) : HOMES[0];
  return { board, played: game.turns[index].direction, home };
}

/**
 * @param {Game} game
 * @param {Progress} onProgress
 * @param {(soFar: () => Review) => void} onPart Hears of each batch, and may ask for the review so far.
 * @param {Game[]} earlier The player's 4×4 games before it, newest first.
 * @returns {Promise<Review>}
 */
export async function reviewGame(game, onProgress, onPart = () => {}, earlier = []) {
  const { turns, size, isOver } = game;
  const spans = split(game);
  /** @type {GradedMove[]} */
  const moves = Array(turns.length);
  let [low, high, done] = [0, turns.length, 0];

  /** @type {(client: Client, count: number) => Promise<void>} */
  async function gradeBatch(client, count) {
    count = Math.min(count, high - low);
    const first = client === team[0] ? high - count : low;
    if (client === team[0]) high -= count;
    else low += count;
    const asked = turns
      .slice(first, first + count)
      .map(({ spawn }, at) => ({ ...moveAt(game, first + at), spawn }));
    moves.splice(first, count, ...(await client.ask("grade", asked, onProgress)));
    done += count;
    onProgress("Reviewing", done / turns.length);
    onPart(() => {
      const worst = story.costliestFirst(moves, story.where(moves, story.isFlagged)).slice(0, 1);
      return { moves, stages: rate(spans, moves), moments: worst, turning: null };
    });
  }

  /** @param {Client} client */
  async function work(client) {
    for (let count = FIRST_BATCH; low < high; count = Math.min(2 * count, LARGEST_BATCH))
      await gradeBatch(client, count);
  }

  try {
    // One worker goes first if the network has to be downloaded, so that it happens once.
    const role = /** @type {Role} */ (size.name === "4x4" ? "solver" : size.name);
    if (!(await stored(role))) await gradeBatch(team[turns.length > MOVES_A_WORKER ? 1 : 0], 1);
    await Promise.all(team.slice(0, Math.ceil(turns.length / MOVES_A_WORKER)).map(work));
    let turning = isOver ? story.turningPoint(moves) : null;
    const found = size.name === "4x4" ? await findHabit(game, earlier, moves) : { examples: [] };
    /** @type {Lesson} */
    const lesson = { ...found, verdict: story.verdict(moves, isOver, turning) };
    const { habit, home, examples } = lesson;
    const fits = (/** @type {number} */ at) =>
      !(habit && home && story.belies(game.boardBefore(at), moves[at].best, habit.rule, home));
    if (turning !== null && !fits(turning)) turning = null;
    const moments = story
      .keyMoments(moves, turning, examples)
      .filter((at) => examples.length || fits(at));
    return { moves, stages: rate(spans, moves), moments, turning, lesson };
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
  const answers = await team[0].ask("tryLapse", asked);
  for (const [index, { rule }] of lapses.filter((_, at) => answers[at].isHinted)) {
    counts.lapses.delete(index);
    counts.broken[rule]--;
  }
  // A style is sound if most of its lapses beat the recipe. The square root is a margin for luck.
  const enough = GRADES.SOUND * lapses.length + Math.sqrt(lapses.length);
  const isSound = answers.filter((it) => it.gains).length >= enough;
  const named = habitOf(counts, earlier.map(tally));
  // A player who holds no corner and loses is told so, however sound the single moves were.
  const isLostAdrift = named?.step === null && game.isOver && !game.won;
  const habit = isSound && !isLostAdrift ? null : named;
  if (habit)
    for (const index of story.candidates(counts, habit, moves.length)) {
      const move = { ...moveAt(game, index), graded: moves[index], rule: habit.rule, home };
      const [shown] = await team[0].ask("example", [move]);
      if (!shown || examples.length === GRADES.EXAMPLES) continue;
      moves[index] = shown;
      examples.push(index);
    }
  return { home, habit, examples: examples.sort((a, b) => a - b) };
}

/** @param {string} reason */
export function stopAll(reason) {
  for (const client of team) client.stop(reason);
}
