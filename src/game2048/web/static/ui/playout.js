// Playing a position out beside the solver, on the analysis board and in a drill. It needs
// playout.css, and the parts `chances` and `solver_failure`.

import { aimOf, isBest, percent } from "../core/analysis/chances.js";
import { cellName, DIRECTIONS, paths } from "../core/rules/board.js";
import { assign, byId, update, write } from "./dom.js";
import { capital } from "./words.js";

/** @import { Line } from "../core/analysis/line.js" */
/** @import { Board } from "../core/rules/board.js" */
/** @import { Analysis } from "../core/solver/solver.js" */

/**
 * Return how a line's latest move looked.
 * @param {Line} line
 */
export function motionOf({ last, slide, game }) {
  const spawn = slide === null ? game.turns.at(-1)?.spawn.cell : undefined;
  return last && { paths: paths(last.board, last.played), spawn };
}

/**
 * Return a line's latest move in words, for a screen reader.
 * @param {Line} line
 */
export function moveWords({ game }) {
  const { direction, spawn } = game.turns[game.turns.length - 1];
  return `${capital(DIRECTIONS[direction])}. New ${spawn.tile} at ${cellName(spawn.cell, game.board)}.`;
}

/** @type {(analysis: Analysis, way: number) => string} */
const kindOf = ({ solved }, way) => (solved.includes(way) ? "solved" : "estimated");

/**
 * Show each direction's chance, or blanks until there is an analysis.
 * @param {Analysis} [analysis]
 * @param {number} [played]
 */
export function drawChances(analysis, played) {
  const values = new Map(analysis?.values);
  write("aim", analysis && values.size ? aimOf(analysis) : "");
  for (const [way, name] of DIRECTIONS.entries()) {
    const [card, value] = [byId(`chance-${name}`), values.get(way)];
    const isLegal = analysis !== undefined && value !== undefined;
    assign(card, {
      dataDirection: isLegal ? name : null,
      dataBest: isLegal && isBest(analysis, way),
      dataBlocked: analysis !== undefined && !isLegal,
      dataPlayed: way === played,
    });
    write(`value-${name}`, isLegal ? percent(value) : "");
    write(`kind-${name}`, isLegal ? kindOf(analysis, way) : analysis ? "blocked" : "");
  }
}

/**
 * Return the chances in words, best first.
 * @param {Analysis} analysis
 */
export function chancesWords(analysis) {
  const each = analysis.values.map(
    ([way, value]) => `${DIRECTIONS[way]} ${percent(value)} ${kindOf(analysis, way)}`,
  );
  return `${aimOf(analysis)}: ${each.join(", ")}.`;
}

/** @param {import("../platform/solver/analyst.js").Analyst} analyst */
export function drawSolver({ failure, loaded, isBusy }) {
  update("failure", { hidden: !failure });
  write("failure-text", failure && `The solver did not load: ${failure}.`);
  update("working", { hidden: !isBusy, ariaLabel: loaded === null ? "Thinking" : "Loading" });
  if (loaded === null) byId("working").removeAttribute("value");
  else update("working", { value: loaded });
}
