// Advice on the position of a game in progress is help in that game, on whatever page it is given.

import { areAlike } from "../../core/analysis/symmetry.js";
import { isBlank, originOf } from "../../core/session/keeping.js";
import { noteReviewed } from "./history.js";
import { headOf, idsInProgress, store } from "./store.js";

/** @import { Game } from "../../core/rules/game.js" */

/** @type {Map<string, {head?: string, game: Game | null}>} Loading replays a game, which is slow. */
const loaded = new Map();

/** @param {string} id */
function latest(id) {
  const head = headOf(id);
  if (loaded.get(id)?.head !== head) loaded.set(id, { head, game: store.load(id) });
  return loaded.get(id)?.game ?? [];
}

/**
 * Count a hint in each game in progress that stands at this board, however it is turned.
 * Return whether there is one in which help matters.
 * @param {import("../../core/rules/board.js").Board} board
 */
export function countHelp(board) {
  const helped = idsInProgress()
    .flatMap(latest)
    .filter((game) => (game.day || !isBlank(game)) && areAlike(board, game.board))
    .flatMap((game) => [game, latest(originOf(game) ?? "")].flat())
    .filter((game) => !game.practice && !game.isOver);
  for (const game of helped) if (!game.hints) noteReviewed(game);
  return helped.length > 0;
}
