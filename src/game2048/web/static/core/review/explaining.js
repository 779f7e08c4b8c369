// Explain one mistake: its reason, and a line for each of the two moves. Twin: _explaining.py.

import { mainCause } from "../advice/causes.js";
import { GRADES } from "../advice/config.js";
import { factsOf } from "../advice/facts.js";
import { Future } from "../advice/futures.js";
import { DIRECTIONS, isOver, place, slide, tileOf } from "../rules/board.js";

/** @import { Step } from "../advice/futures.js" */
/** @import { Board } from "../rules/board.js" */
/** @import { Analysis, Solver } from "../solver/solver.js" */
/**
 * @typedef {object} Line How a move plays out. Cells are those of the board after its first slide.
 * @property {Step[]} steps
 * @property {number[]} marked The tiles that the reason is about.
 * @property {number[]} spawns The empty cells that the reason means by "here".
 */

const [REPLY, SEQUEL] = [{ depth: 2 }, { depth: 3 }];
// Building a tile up to this explains nothing.
const SMALL = 8;

/**
 * Why `played` is worse than the best move, and the lines of the two in that order.
 * @param {Solver} solver
 * @param {Board} board
 * @param {number} played
 * @param {Analysis} analysis
 */
export async function explain(solver, board, played, { values, lines }) {
  const [[best, top]] = values;
  const [worse, better] = [new Future(board, played), new Future(board, best)];
  for (const branch of [...worse.branches, ...better.branches]) {
    const [first] = (await solver.search(branch.board, REPLY)).values;
    if (first) [branch.reply, branch.risk] = [first[0], 1 - first[1]];
  }
  let cause = mainCause(worse, better, top - (new Map(values).get(played) ?? 0));
  const shown = [
    await line(solver, board, lines[played], cause.worse),
    shortOfDeath(board, await line(solver, board, lines[best], cause.better)),
  ];
  if (cause.code === "deep") cause = fromLines(board, shown) ?? cause;
  const names = { played: DIRECTIONS[played], best: DIRECTIONS[best] };
  return { why: { code: cause.code, values: { ...names, ...cause.values } }, lines: shown };
}

/**
 * Lines take the worst new tiles, and one that ends the game would belie the better move.
 * @type {(board: Board, line: Line) => Line}
 */
function shortOfDeath(board, line) {
  if (!isOver(playedOut(board, line.steps))) return line;
  const { direction } = line.steps[line.steps.length - 1];
  return { ...line, steps: [...line.steps.slice(0, -1), { direction }] };
}

/**
 * Beyond two moves, a cause is a large tile that only the better line builds.
 * @type {(board: Board, lines: Line[]) => import("../advice/causes.js").Cause | undefined}
 */
function fromLines(board, lines) {
  const moves = Math.min(...lines.map((it) => it.steps.length));
  const [less, more] = lines.map((it) => largestBuilt(board, it.steps.slice(0, moves)));
  if (more > Math.max(less, SMALL)) return { code: "builds", values: { tile: more, moves } };
}

/** @type {(start: Board, steps: Step[]) => number} */
function largestBuilt(start, steps) {
  const facts = [...factsOf(playedOut(start, steps), start).values()];
  return Math.max(0, ...facts.map((it) => (it.name === "merge" && it.holds ? 2 << it.rank : 0)));
}

/** @type {(start: Board, steps: Step[]) => Board} */
const playedOut = (start, steps) =>
  steps.reduce((board, { direction, spawn }) => {
    const slid = slide(board, direction).board;
    return spawn ? place(slid, spawn) : slid;
  }, start);

/**
 * The moves that show the cause and then the solver's, or else the line that it expected.
 * @param {Solver} solver
 * @param {Board} start
 * @param {Analysis["lines"][number]} expected
 * @param {import("../advice/causes.js").Showing} showing
 * @returns {Promise<Line>}
 */
async function line(solver, start, expected, showing = {}) {
  const { marked = [], spawns = [], opening = [], reply } = showing;
  let rest = expected;
  if (opening.length) {
    const { lines, best } = await solver.search(playedOut(start, opening), SEQUEL);
    rest = best === null ? [] : lines[reply ?? best];
  }
  const sequel = rest.map(({ direction, cell, rank = 0 }) =>
    cell === undefined ? { direction } : { direction, spawn: { cell, tile: tileOf(rank) } },
  );
  return { steps: [...opening, ...sequel].slice(0, GRADES.LINE_MOVES), marked, spawns };
}
