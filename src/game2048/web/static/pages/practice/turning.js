// A puzzle turned or mirrored, so that its idea is what has to be remembered.

import { DIRECTION_NAMES } from "../../core/advice/config.js";
import { boardUnder, cellUnder, symmetriesOf, wayUnder } from "../../core/analysis/symmetry.js";
import { DIRECTIONS, toCode } from "../../core/rules/board.js";
import { boardOf } from "./puzzles.js";

/** @import { Mistake, Puzzle } from "./puzzles.js" */

/**
 * The puzzle as it is shown after so many tries. From the second on, its answer is another direction.
 * @type {(puzzle: Puzzle, tries: number) => Puzzle}
 */
export function disguised(puzzle, tries) {
  if (!tries) return { ...puzzle };
  const board = boardOf(puzzle);
  const usable = symmetriesOf(board).filter((it) => wayUnder(it, puzzle.best) !== puzzle.best);
  // Each puzzle starts at a place of its own in the list.
  const symmetry = usable[board.reduce((sum, rank) => sum + rank, tries) % usable.length];

  const way = (/** @type {number} */ direction) => wayUnder(symmetry, direction);
  const cell = (/** @type {number} */ from) => cellUnder(symmetry, from, board);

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
  return {
    ...puzzle,
    board: toCode(boardUnder(symmetry, board)),
    best: way(puzzle.best),
    mistakes,
  };
}
