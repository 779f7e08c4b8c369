// A puzzle turned or mirrored, so that its idea is what has to be remembered.

import { DIRECTION_NAMES } from "../../core/advice/config.js";
import { DIRECTIONS, toCode } from "../../core/rules/board.js";
import { sizeOf } from "../../core/rules/size.js";
import { boardOf } from "./puzzles.js";

/** @import { Mistake, Puzzle } from "./puzzles.js" */
/** @typedef {{isMirrored: boolean, quarters: number}} Symmetry Left for right, and then clockwise. */

/** @type {Symmetry[]} */
const SYMMETRIES = [false, true].flatMap((isMirrored) =>
  [0, 1, 2, 3].map((quarters) => ({ isMirrored, quarters })),
);

/**
 * The puzzle as it is shown after so many tries. From the second on, its answer is another direction.
 * @type {(puzzle: Puzzle, tries: number) => Puzzle}
 */
export function disguised(puzzle, tries) {
  if (!tries) return puzzle;
  const board = boardOf(puzzle);
  const { rows, columns } = sizeOf(board);
  const usable = SYMMETRIES.filter(
    (it) =>
      (rows === columns || it.quarters % 2 === 0) && wayUnder(it, puzzle.best) !== puzzle.best,
  );
  // Each puzzle starts at a place of its own in the list.
  const symmetry = usable[board.reduce((sum, rank) => sum + rank, tries) % usable.length];

  const way = (/** @type {number} */ direction) => wayUnder(symmetry, direction);
  const cell = (/** @type {number} */ from) => cellUnder(symmetry, from, rows, columns);
  const ranks = [...board];
  for (const [from, rank] of board.entries()) ranks[cell(from)] = rank;

  /** @type {(mistake: Mistake) => Mistake} */
  function turned({ played, why, lines }) {
    const values = { ...why.values };
    for (const name of DIRECTION_NAMES.filter((it) => values[it]))
      values[name] = DIRECTIONS[way(DIRECTIONS.indexOf(`${values[name]}`))];
    return {
      played: way(played),
      why: { ...why, values },
      lines: lines.map(({ steps, marked, spawns }) => ({
        steps: steps.map(({ direction, spawn }) => ({
          direction: way(direction),
          spawn: spawn && { ...spawn, cell: cell(spawn.cell) },
        })),
        marked: marked.map(cell),
        spawns: spawns.map(cell),
      })),
    };
  }
  const mistakes = puzzle.mistakes.map(turned);
  return { ...puzzle, board: toCode(ranks), best: way(puzzle.best), mistakes };
}

/** @type {(symmetry: Symmetry, direction: number) => number} */
const wayUnder = ({ isMirrored, quarters }, direction) =>
  ((isMirrored ? 4 - direction : direction) + quarters) % 4;

/** @type {(symmetry: Symmetry, cell: number, rows: number, columns: number) => number} */
function cellUnder({ isMirrored, quarters }, cell, rows, columns) {
  let [row, column] = [Math.floor(cell / columns), cell % columns];
  if (isMirrored) column = columns - 1 - column;
  for (let turn = 0; turn < quarters; turn++)
    [row, column, rows, columns] = [column, rows - 1 - row, columns, rows];
  return row * columns + column;
}
