// Draws the analysis board from its state.

import { warning } from "../../core/advice/hints.js";
import { say } from "../../core/advice/words.js";
import { verdict } from "../../core/analysis/chances.js";
import { cellName, isOver, tileOf, toCode } from "../../core/rules/board.js";
import { sizeOf } from "../../core/rules/size.js";
import { recentHome } from "../../core/strategy/home.js";
import { BoardView } from "../../ui/board.js";
import { assign, byId, make, update, write } from "../../ui/dom.js";
import { drawChances, drawSolver } from "../../ui/playout.js";
import { fragmentOf } from "../../ui/sharing.js";
import { counted } from "../../ui/words.js";
import { EFFORTS } from "./state.js";

/** @import { Board } from "../../core/rules/board.js" */
/** @import { Analyst } from "../../platform/solver/analyst.js" */
/** @import { State } from "./state.js" */

const view = new BoardView(byId("board"));
/** What is drawn. Drawing it again would cut its animation short, and take the focus off a spot. */
let drawn = "";

/** @type {(state: State, analyst: Analyst) => void} */
export function render(state, analyst) {
  const { line, draft, cursor, isPlacing, motion, message, error } = state;
  const [board, { game }] = [draft ?? line.board, line];
  const mode = draft ? "editing" : line.slide === null ? "looking" : "placing";
  if (drawn !== mode + board) {
    view.show(board, motion);
    byId("spots").replaceChildren(...(mode === "placing" ? spotsOn(board) : []));
    drawn = mode + board;
  }
  for (const name of ["editing", "looking", "placing"]) update(name, { hidden: name !== mode });
  for (const id of ["steps", "onward"]) update(id, { hidden: mode === "editing" });
  for (const [cell, it] of [...byId("board").querySelectorAll("[data-cell]")].entries())
    it.toggleAttribute("data-cursor", mode !== "looking" && cell === cursor);
  for (const key of byId("keypad").querySelectorAll("button"))
    assign(key, { hidden: Number(key.value) > sizeOf(board).maxRank });
  update("size", { value: sizeOf(board).name });
  if (document.activeElement !== byId("text") && !error) update("text", { value: toCode(board) });
  write("message", message);
  write("error", error);

  const analysis = mode === "looking" ? analyst.about(board) : undefined;
  drawChances(analysis);
  drawSolver(analyst);
  if (isOver(board)) write("aim", "No move is left.");
  // Depth means nothing where every move is solved.
  const depth = analysis && analysis.solved.length < analysis.values.length && analysis.depth;
  const isDeepest = analysis?.effort === EFFORTS.at(-1);
  update("deeper", { ariaDisabled: !depth || isDeepest || analyst.isBusy });
  write("depth", depth ? `Depth ${depth}` : "");
  update("back", { ariaDisabled: !line.last && !state.earlier.length });
  update("forward", { ariaDisabled: !line.next });
  update("place", { ariaPressed: isPlacing });
  update("play", { href: `index.html${fragmentOf(game.board)}` });
  update("drill", { hidden: !analysis?.exact, href: `practice.html#drill=${toCode(board)}` });
  update("review", { hidden: !game.turns.length });

  const [headline, why] = draft ? ["Choose a cell, and then its tile."] : lastMove(state, analyst);
  write("headline", headline ?? "");
  write("why", why ?? "");
}

/**
 * Return what the latest move cost, and what is wrong with it if Warn me would say so.
 * @type {(state: State, analyst: Analyst) => string[]}
 */
export function lastMove({ line: { last, game, slide } }, analyst) {
  if (!last) return ["Play a move, or enter a position."];
  const analysis = analyst.about(last.board);
  if (!analysis) return [];
  const before = game.turns.length - (slide === null ? 1 : 0);
  const why = warning(last.board, analysis, last.played, recentHome(game, before));
  return [
    verdict(analysis, last.played),
    why ? say(why) : `${counted(before + 1, "move")} played.`,
  ];
}

/** @param {Board} board */
function spotsOn(board) {
  /** @type {(cell: number, rank: number) => HTMLElement} */
  const choice = (cell, rank) => {
    const [tile, value] = [`${tileOf(rank)}`, `${cell}`];
    const ariaLabel = `New ${tile} at ${cellName(cell, board)}`;
    return make("button", { dataAction: `place${tile}`, value, ariaLabel }, tile);
  };
  return board.map((rank, cell) =>
    make("div", {}, ...(rank ? [] : [choice(cell, 1), choice(cell, 2)])),
  );
}
