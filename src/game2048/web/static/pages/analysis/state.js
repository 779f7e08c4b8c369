// What the analysis board knows, where it comes from and how it is kept.

import { Line } from "../../core/analysis/line.js";
import { dumps } from "../../core/records/record.js";
import { fromCode } from "../../core/rules/board.js";
import { Game } from "../../core/rules/game.js";
import { SIZES } from "../../core/rules/size.js";
import { isPlayed } from "../../core/session/keeping.js";
import { nullIfUnavailable } from "../../platform/storage/database.js";
import { add, readable } from "../../platform/storage/history.js";
import * as local from "../../platform/storage/local.js";
import { store } from "../../platform/storage/store.js";

/** @import { Board } from "../../core/rules/board.js" */
/** @typedef {ReturnType<typeof openState>} State */

/** Each press of Think deeper takes the next of these. */
export const EFFORTS = [1, 3, 10];

export function openState() {
  const { record, isPlacing } = local.getFields("analysis");
  return {
    line: new Line(readable(local.fieldsIn(record)) ?? new Game({ seed: Date.now() })),
    /** @type {Line[]} Those that another position replaced. Back returns to them. */
    earlier: [],
    /** The player places each new tile, as in following a game played elsewhere. */
    isPlacing: isPlacing === true,
    /** The board that the keypad is changing, which may have no tile yet. */
    draft: /** @type {Board | null} */ (null),
    /** The cell that gets the keypad's tile, or the new tile. */
    cursor: 0,
    effort: EFFORTS[0],
    motion: /** @type {import("../../ui/board.js").Motion | undefined} */ (undefined),
    message: "",
    error: "",
  };
}

/**
 * Keep the last line that has moves, since a phone may close the page while another app is in use.
 * @param {State} state
 */
export function keep({ line: { game }, isPlacing }) {
  const record = isPlayed(game) ? dumps(game) : local.getFields("analysis").record;
  const text = JSON.stringify({ record, isPlacing });
  if (text !== local.get("analysis")) local.set("analysis", text);
}

/**
 * Show a position. That of the game in progress brings its moves, to step back through. A
 * followed game that it replaces goes into the history.
 * @param {State} state
 * @param {Board} board
 */
export function openBoard(state, board) {
  const current = store.recall("current");
  const own = current?.board.join() === board.join() ? current : null;
  const isFollowedFurther = own?.id === state.line.game.id && !state.earlier.length;
  if (board.join() !== state.line.board.join() && !isFollowedFurther) {
    // A followed game goes on as itself, so that keeping it makes no second one.
    const game = own?.following ? own : (own?.fork() ?? new Game({ board }));
    if (state.line.game.following) add([state.line.game]).catch(nullIfUnavailable);
    state.earlier.push(state.line);
    state.line = new Line(Object.assign(game, { practice: true }));
    state.isPlacing ||= game.following;
  }
  state.draft = null;
}

/**
 * Return the board that a link's fragment names, if it names one. Its length tells its size.
 * @param {string} hash
 */
export function boardIn(hash) {
  const link = new URLSearchParams(hash.slice(1).toLowerCase());
  const code = link.get("board")?.trim();
  if (code === undefined) return null;
  return fromCode(code, link.get("size") ?? SIZES.find((it) => it.cells === code.length)?.name);
}
