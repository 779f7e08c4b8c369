// Links and lines for the clipboard.

import { toCode } from "../core/rules/board.js";
import { sizeOf } from "../core/rules/size.js";

import { counted } from "./words.js";

/** @param {import("../core/rules/board.js").Board} board */
export function fragmentOf(board) {
  const { name } = sizeOf(board);
  return `#board=${toCode(board)}${name === "4x4" ? "" : `&size=${name}`}`;
}

/** @param {string} fragment */
export const linkTo = (fragment) => new URL(`./${fragment}`, location.href).href;

/**
 * @param {{day: string | null, score: number, tile: number, moves: number, hints: number,
 *   undos: number}} game
 */
export function dailyLine({ day, score, tile, moves, hints, undos }) {
  const help = hints || undos ? `${counted(hints, "hint")}, ${counted(undos, "undo")}` : "no help";
  const result = `${counted(score, "point")}, tile ${tile}, ${counted(moves, "move")}, ${help}`;
  return `2048 daily ${day}: ${result}. ${linkTo("#daily")}`;
}

/**
 * Copy a text, and return a line that says so. Plain http has no clipboard, so there it is copied by hand.
 * @param {string} text
 * @param {string} [name] What to call it, if it is not worth reading.
 */
export async function copy(text, name = text) {
  try {
    await navigator.clipboard.writeText(text);
    return `Copied: ${name}`;
  } catch {
    return `Copy this: ${text}`;
  }
}
