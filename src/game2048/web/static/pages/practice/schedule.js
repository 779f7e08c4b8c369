// When a puzzle comes back, and which ones make up a round.

/** @import { Puzzle } from "./puzzles.js" */
/**
 * @typedef {object} Standing The note of kind `puzzle`.
 * @property {number} tries
 * @property {number} owed How many more right answers it takes to be done with it.
 * @property {number} due The midnight from which it comes back, or when it was done.
 * @property {Puzzle} [puzzle] Kept while answers are owed.
 */

const ROUND = 5;
const DAYS_AFTER = { wrong: 2, right: 7 };
const OWED_AFTER_A_MISS = 2;

/**
 * @param {Puzzle} puzzle
 * @param {Standing | undefined} standing
 * @param {boolean} isRight
 * @param {Date} now
 * @returns {Standing}
 */
export function afterAnswer(puzzle, standing, isRight, now) {
  const tries = (standing?.tries ?? 0) + 1;
  // A right answer before the puzzle is due does not count: the last one is still remembered.
  if (isRight && standing?.owed && !isDue(standing, now)) return { ...standing, tries };
  // The player's own moment was missed once already, in the game.
  const before = standing?.owed ?? (puzzle.level === "own" ? OWED_AFTER_A_MISS : 1);
  const owed = isRight ? before - 1 : OWED_AFTER_A_MISS;
  if (owed <= 0) return { tries, owed: 0, due: now.getTime() };
  const days = DAYS_AFTER[isRight ? "right" : "wrong"];
  const due = new Date(now.getFullYear(), now.getMonth(), now.getDate() + days).getTime();
  return { tries, owed, due, puzzle };
}

/** @type {(standing: Standing | undefined, now: Date) => boolean} */
const isDue = (standing, now) => Boolean(standing?.owed && standing.due <= now.getTime());

/**
 * Those that are due, longest overdue first, and then new ones.
 * @type {(puzzles: Puzzle[], standings: Map<string, Standing>, now: Date) => Puzzle[]}
 */
export function nextRound(puzzles, standings, now) {
  const due = puzzles.filter((it) => isDue(standings.get(it.board), now));
  const fresh = puzzles.filter((it) => !standings.has(it.board));
  return [...leastFirst(due, standings, "due"), ...fresh].slice(0, ROUND);
}

/**
 * For a player who wants more when nothing is due: those seen least often.
 * @type {(puzzles: Puzzle[], standings: Map<string, Standing>) => Puzzle[]}
 */
export const extraRound = (puzzles, standings) =>
  leastFirst(puzzles, standings, "tries").slice(0, ROUND);

/** @type {(puzzles: Puzzle[], standings: Map<string, Standing>, by: "due" | "tries") => Puzzle[]} */
function leastFirst(puzzles, standings, by) {
  const figure = (/** @type {Puzzle} */ it) => standings.get(it.board)?.[by] ?? 0;
  return [...puzzles].sort((a, b) => figure(a) - figure(b));
}

/**
 * In how many calendar days a moment lies.
 * @type {(time: number, now: Date) => number}
 */
export const daysUntil = (time, now) =>
  Math.round((time - new Date(now).setHours(0, 0, 0, 0)) / 86_400_000);
