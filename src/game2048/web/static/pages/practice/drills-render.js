// Draws the list of drills, and the one being played.

import { percent, verdict } from "../../core/analysis/chances.js";
import { mean } from "../../core/drills/scoring.js";
import { DRILLS } from "../../core/drills/starts.js";
import { toCode } from "../../core/rules/board.js";
import { sizeNamed } from "../../core/rules/size.js";
import { announce, byId, make, update } from "../../ui/dom.js";
import { drawChances, drawSolver } from "../../ui/playout.js";
import { counted } from "../../ui/words.js";
import { caption, showView, view } from "./render.js";

/** @import { Result } from "../../core/drills/scoring.js" */
/** @typedef {ReturnType<typeof import("../../core/drills/scoring.js").score>} Standing */
/**
 * @typedef {object} Drill
 * @property {string} name
 * @property {string} title
 * @property {import("../../core/analysis/line.js").Line | null} line Null until a start is dealt.
 * @property {number} goal
 * @property {boolean} isEnded The try's result has been kept.
 * @property {boolean} [isGivenUp]
 * @property {string} trouble Why there is nothing to play.
 * @property {string} news The latest move in words, until a screen reader has been told.
 * @property {import("../../ui/board.js").Motion} [motion]
 */

const COSTLIEST = 3;
/** @type {import("../../core/rules/board.js").Board | null} Drawn again, it would lose its motion. */
let drawn = null;
let told = "";

/** @param {Result[]} results */
function tally(results) {
  if (!results.length) return "Not tried yet";
  const made = `Made ${results.filter((it) => it.isMade).length} of ${results.length}`;
  const [success, perfect] = [mean(results, "isMade"), mean(results, "perfect")].map(
    (it) => `${(100 * it).toFixed(0)}%`,
  );
  return `${made} (${success}; perfect play ${perfect}). Accuracy ${percent(mean(results, "accuracy"))}`;
}

/** @type {(own: {name: string, goal: number, time: number}[], results: Result[]) => void} */
export function renderList(own, results) {
  const titles = new Map(DRILLS.map(({ name, title }) => [name, title]));
  for (const { name, goal, time } of own) {
    const day = new Date(time).toLocaleDateString(undefined, { dateStyle: "medium" });
    titles.set(name, `Your game of ${day}: the ${goal}`);
  }
  // An endgame that has been drilled stays, even if its game has gone.
  for (const { drill } of results) if (!titles.has(drill)) titles.set(drill, `Position ${drill}`);
  const items = [...titles].map(([name, title]) => {
    const figures = make("small", {}, tally(results.filter((it) => it.drill === name)));
    const href = `#drill=${encodeURIComponent(name)}`;
    return make("li", {}, make("a", { className: "button", href }, `${title} `, figures));
  });
  byId("drill-list").replaceChildren(...items);
  showView("drills");
  drawn = null;
}

/**
 * @param {Drill} drill
 * @param {Standing | null} standing
 * @param {Result[]} results
 * @param {import("../../platform/solver/analyst.js").Analyst} analyst
 * @param {boolean} isMoveByMove
 */
export function renderDrill(drill, standing, results, analyst, isMoveByMove) {
  const { line, isEnded } = drill;
  const board = line?.board ?? sizeNamed().empty;
  showView("drill");
  if (drawn !== board) view.show(board, drill.motion);
  drawn = board;
  drawSolver(analyst);
  const last = isMoveByMove ? standing?.moves.at(-1) : undefined;
  drawChances(last?.analysis, last?.played);
  if (last) byId("aim").append(`, at move ${last.at + 1}`);
  update("last-move", { hidden: isEnded || !isMoveByMove, dataBlank: !last });
  update("stop", { hidden: !line?.last || isEnded });
  update("new", {
    hidden: !line || (!!line.last && !isEnded),
    className: isEnded ? "primary" : "",
  });
  update("position", { hidden: !line, href: `analysis.html#board=${toCode(board)}` });
  byId("costliest").replaceChildren(...(standing && isEnded ? costliest(standing) : []));

  const [headline, why, note] = wordsFor(drill, standing, results, last);
  caption(headline, why, note, isEnded ? standing?.isMade : undefined);
  // A move and its verdict are one line, and nothing is said twice.
  const speech = isEnded
    ? `${headline} ${why}`
    : `${drill.news || headline} ${last || !drill.news ? why : ""}`;
  if (speech + board === told || standing?.isGraded === false) return;
  told = speech + board;
  announce(speech);
}

/** @type {(drill: Drill, standing: Standing | null, results: Result[], last?: Standing["moves"][0]) => string[]} */
function wordsFor({ title, goal, isEnded, trouble }, standing, results, last) {
  if (!standing) return [title, trouble, ""];
  const { isMade, moves, estimated, perfect } = standing;
  const rough = estimated ? `, ${estimated} of them estimated` : "";
  const accuracy = `Accuracy ${percent(standing.accuracy)} over ${counted(moves.length, "move")}${rough}.`;
  if (isEnded)
    return [isMade ? `You made ${goal}.` : `No ${goal} this time.`, accuracy, tally(results)];
  if (last) return [title, verdict(last.analysis, last.played), accuracy];
  const odds = perfect
    ? ` Perfect play does in ${standing.isSolved ? "" : "about "}${percent(perfect)} of tries.`
    : "";
  return [title, `Make a new ${goal}.${odds}`, tally(results)];
}

/** @param {Standing} standing */
function costliest({ moves }) {
  const worst = moves.filter((move) => move.kept < 1).sort((a, b) => a.kept - b.kept);
  return worst.slice(0, COSTLIEST).map(({ at, board, analysis, played }) => {
    const link = make("a", { href: `analysis.html#board=${toCode(board)}` }, `Move ${at + 1}`);
    return make("li", {}, link, `: ${verdict(analysis, played)}`);
  });
}
