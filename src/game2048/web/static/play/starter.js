// Every way of starting another game. Each keeps the one in progress.

import { RecordError } from "../records/replay.js";
import { BoardError, fromCode } from "../rules/board.js";
import { Game } from "../rules/game.js";
import * as history from "../storage/history.js";
import { announce, byId } from "../view/dom.js";
import { complain, dropComplaint } from "./notices.js";
import { askForRoom } from "./room.js";

/** @import { Table } from "./table.js" */

/**
 * @param {Table} table
 * @param {Game | string} next A game, or the id of one in the history.
 * @param {boolean} [regardless] Go on even if the game in progress cannot be kept.
 */
export function start(table, next, regardless = false) {
  table.sync();
  const id = typeof next === "string" ? next : undefined;
  const game = next instanceof Game ? next : opened(next);
  if (!game) return;
  if (!table.session.replace(game, regardless)) {
    const retry = (/** @type {boolean} */ anyway) => start(table, next, anyway);
    askForRoom(table.game, retry, { spare: id, canGoOn: true });
    return;
  }
  if (id && table.session.isStored) history.remove(id);
  dropComplaint();
  announce(table.describe());
  // Off the button, so that Space does not press it again.
  byId("board").focus({ preventScroll: true });
  table.changed();
}

/** @param {string} id */
function opened(id) {
  try {
    const game = history.open(id);
    if (!game) complain("That game is no longer in your history.");
    return game;
  } catch (error) {
    if (!(error instanceof RecordError)) throw error;
    complain(`That game could not be opened (${error.message}).`);
    return null;
  }
}

/**
 * Apply `#seed=`, `#board=` or `#resume=` once, and remove it so that a reload keeps the game.
 * @param {Table} table
 */
export function followLink(table) {
  const link = new URLSearchParams(location.hash.slice(1).toLowerCase());
  const [seed, board, resume] = ["seed", "board", "resume"].map((name) => link.get(name)?.trim());
  if ((seed ?? board ?? resume) === undefined) return;
  window.history.replaceState(null, "", location.pathname + location.search);
  if (resume !== undefined) return start(table, resume);
  if (seed !== undefined && !(/^\d+$/.test(seed) && Number.isSafeInteger(Number(seed))))
    return complain(`The link’s seed is not a whole number from 0 to ${Number.MAX_SAFE_INTEGER}.`);
  try {
    const chosen = {
      seed: seed === undefined ? undefined : Number(seed),
      board: board === undefined ? undefined : fromCode(board),
    };
    start(table, new Game(chosen));
  } catch (error) {
    if (!(error instanceof BoardError)) throw error;
    complain(`The link’s board is not valid (${error.message}).`);
  }
}
