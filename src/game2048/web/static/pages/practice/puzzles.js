// Where puzzles come from: the player's reviewed games, and the starter set.

import { KINDS } from "../../core/advice/config.js";
import { kindOf, say } from "../../core/advice/words.js";
import { areAlike } from "../../core/analysis/symmetry.js";
import { isPuzzle } from "../../core/review/story.js";
import { fromCode, place, slide } from "../../core/rules/board.js";
import { sizeOf } from "../../core/rules/size.js";
import { nullIfUnavailable } from "../../platform/storage/database.js";
import { list } from "../../platform/storage/history.js";
import { allNotes } from "../../platform/storage/notes.js";
import { STARTERS } from "./starters.js";

/** @import { Summary } from "../../platform/reviews/keeping.js" */
/** @import { Standing } from "./schedule.js" */
/**
 * @typedef {object} Mistake
 * @property {number} played
 * @property {import("../../core/advice/words.js").Reason} why
 * @property {import("../../core/review/explaining.js").Line[]} lines Its own, and the best move's.
 */
/**
 * @typedef {object} Puzzle
 * @property {string} board Its code, which also names the puzzle.
 * @property {"own" | "easy" | "medium" | "hard"} level
 * @property {string} theme A rule of the recipe, or "beyond".
 * @property {number} best
 * @property {Mistake[]} mistakes The first is the one that the puzzle is about.
 * @property {number[]} [equals] Other moves that the solver has found as good as the best.
 * @property {string} [game] The ID of the game that it is from.
 */

/** @type {Partial<Record<Puzzle["level"], number>>} By the largest tile that a player has made. */
const OUTGROWN_AT = { easy: 2048, medium: 8192 };

/**
 * Return every puzzle in the order to meet them, and how the player stands with each.
 * @param {string | null} askedFor The ID of the game that the address names.
 */
export async function loadPuzzles(askedFor) {
  const reading = Promise.all([list(), allNotes("review"), allNotes("puzzle")]);
  const stored = await reading.catch(nullIfUnavailable);
  const [rows, reviews, notes] = stored ?? [[], new Map(), new Map()];
  const own = rows.flatMap(({ id, deleted, isMine }) =>
    // Someone else's game gives puzzles only to one who asks for that game's.
    deleted || (isMine === false && id !== askedFor) ? [] : puzzlesOf(reviews.get(id), id),
  );
  /** @type {Map<string, Standing>} */
  const standings = new Map([...notes].filter(([, it]) => isStanding(it)));
  // One that is due to return does so even if its game has gone, or has been played on.
  const orphans = [...standings.values()].flatMap((it) => it.puzzle ?? []);
  const puzzles = new Map();
  for (const puzzle of [...own, ...startersFor(rows), ...orphans].filter(isSound))
    if (!puzzles.has(puzzle.board)) puzzles.set(puzzle.board, puzzle);
  return { puzzles: /** @type {Puzzle[]} */ ([...puzzles.values()]), standings, isWhole: !!stored };
}

/**
 * Return the starter set, with the levels that the player has outgrown last.
 * @param {import("../../platform/storage/durable.js").Summary[]} rows
 */
function startersFor(rows) {
  const played = rows.filter((row) => row.counts && !row.deleted && row.size === "4x4");
  const tile = played.reduce((largest, row) => Math.max(largest, row.tile), 0);
  const isOutgrown = (/** @type {Puzzle} */ { level }) => tile >= (OUTGROWN_AT[level] ?? Infinity);
  return [...STARTERS.filter((it) => !isOutgrown(it)), ...STARTERS.filter(isOutgrown)];
}

/** @type {(puzzle: Puzzle, answer: number | "skipped") => boolean} Any move as good as the best. */
export function isRightAnswer(puzzle, answer) {
  if (answer === "skipped") return false;
  const [played, best] = [answer, puzzle.best].map((way) => slide(boardOf(puzzle), way).board);
  return areAlike(played, best) || Boolean(puzzle.equals?.includes(answer));
}

/** @param {Puzzle} puzzle */
export const boardOf = ({ board }) => fromCode(board, sizeOf(Array(board.length)).name);

/** @type {(review: Summary | undefined, game: string) => Puzzle[]} */
function puzzlesOf(review, game) {
  const moments = Array.isArray(review?.moments) ? review.moments.filter(isPuzzle) : [];
  return moments.flatMap(({ board, played, best, why, lines }) => {
    const theme = KINDS[kindOf(why) ?? ""]?.rule;
    return why
      ? { board, level: "own", theme, best, mistakes: [{ played, why, lines }], game }
      : [];
  });
}

/** @param {any} note */
const isStanding = (note) =>
  [note?.tries, note?.owed, note?.due].every(Number.isSafeInteger) && note.tries > 0;

/**
 * A backup can bring anything, so a puzzle has to read out and play out before it is set.
 * @param {Puzzle} puzzle
 */
function isSound(puzzle) {
  try {
    const start = boardOf(puzzle);
    /** @type {(line: Mistake["lines"][number], first: number) => boolean} */
    const playsOut = ({ steps, marked, spawns }, first) => {
      let board = start;
      for (const { direction, spawn } of steps) {
        const slid = slide(board, direction);
        if (!slid.moved) return false;
        board = spawn ? place(slid.board, spawn) : slid.board;
      }
      return steps[0].direction === first && marked.concat(spawns).every((cell) => cell in start);
    };
    /** @param {Mistake} mistake */
    const isTold = ({ played, why, lines: [worse, better] }) =>
      !say(why).includes("undefined") && playsOut(worse, played) && playsOut(better, puzzle.best);
    return puzzle.mistakes.length > 0 && puzzle.mistakes.every(isTold);
  } catch {
    return false;
  }
}
