// Turns what is wrong with a move into marks on the board. The guard, lessons and Warn me share it.

import { say } from "../../core/advice/words.js";
import { cellName, DIRECTIONS, paths, slide } from "../../core/rules/board.js";

/** @import { Cause } from "../../core/advice/causes.js" */
/** @import { Board } from "../../core/rules/board.js" */
/** @import { Marks } from "../../ui/board.js" */
/** @typedef {ReturnType<typeof objectionTo>} Objection */

// These reasons speak of a tile that the better move puts on a cell.
const PLACING = ["feeds", "delays", "readies", "strays"];

/** @type {(board: Board, way: number, cells: number[]) => number[]} Where their tiles come from. */
const origins = (board, way, cells) =>
  paths(board, way).flatMap(({ from, to }) => (cells.includes(to) ? from : []));

/**
 * Return the words for a cause, its marks for `board`, and those for the board after the move.
 * @param {Board} board
 * @param {Cause} cause
 */
export function objectionTo(board, cause) {
  const { code, values, spawns = [], marked: [worse, better] = [[], []] } = cause;
  const [played, best] = [values.played, values.best].map((it) => DIRECTIONS.indexOf(`${it}`));
  const tile = "spawn" in values ? values.spawn : values.tile;
  /** @type {Marks[]} */
  const [before, after] = [{}, {}];
  for (const cell of [...worse, ...spawns]) after[cell] = ["bad"];
  if (code === "leaves" || code === "outgrows") before[worse[0]] = ["bad"];
  for (const cell of spawns) before[cell] = ["bad", `new ${tile ?? "tile"}`];
  // The tiles that the better move keeps or brings to the cells in question.
  const reply = code === "readies" ? DIRECTIONS.indexOf(`${values.reply}`) : -1;
  const cells = reply < 0 ? better : origins(slide(board, best).board, reply, better);
  for (const cell of origins(board, best, cells)) before[cell] = ["good"];
  if (PLACING.includes(code)) before[better[0]] = ["goal", values.tile];
  const text = say(cause);
  const here = (spawns.length ? spawns : better).map((cell) => cellName(cell, board));
  const spoken = /\bt?here\b/.test(text) ? `${text} That is ${here.join(" or ")}.` : text;
  return { board, played, best, text, spoken, before, after };
}
