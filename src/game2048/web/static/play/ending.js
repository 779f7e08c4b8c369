// The screen over the board when a game is won or over.

import { announce, byId, setText, update } from "../view/dom.js";
import { counted } from "../view/words.js";

/** @import { Game } from "../rules/game.js" */

const TITLES = { won: "You win!", both: "You win! Game over", over: "Game over" };

byId("see-board").onclick = () => {
  byId("ending").hidden = true;
  byId("over").hidden = false;
  byId("board").focus({ preventScroll: true });
};

/** @type {Game | null} The game whose ending is up, or has been closed. */
let shownFor = null;

/**
 * @param {Game} game
 * @returns {keyof typeof TITLES | null}
 */
export function endingOf(game) {
  const isFreshWin = game.won && !game.keptGoing;
  if (game.isOver) return isFreshWin ? "both" : "over";
  return isFreshWin ? "won" : null;
}

/** @param {Game} game */
export function showEnding(game) {
  const [screen, ending, { win }] = [byId("ending"), endingOf(game), game];
  if (ending && game === shownFor && screen.hidden) return;
  shownFor = ending && game;
  update("over", { hidden: true });
  if (!ending) {
    if (screen.hidden) return;
    if (screen.contains(document.activeElement)) byId("board").focus({ preventScroll: true });
    screen.hidden = true;
    return;
  }
  const detail =
    win && ending !== "over"
      ? `2048 in ${counted(win.moves, "move")}, with ${counted(win.score, "point")}.`
      : `${counted(game.score, "point")} in ${counted(game.turns.length, "move")}.`;
  const title = TITLES[ending];
  const isNews = screen.hidden || screen.dataset.ending !== ending;
  setText(byId("ending-title"), title);
  setText(byId("ending-detail"), detail);
  screen.dataset.ending = ending;
  screen.hidden = false;
  byId("keep-going").hidden = ending !== "won";
  byId("again").hidden = byId("see-board").hidden = ending === "won";
  byId("review").hidden = byId("review-later").hidden = ending === "won" || !game.turns.length;
  if (!isNews) return;
  announce(`${title.replace(/\w$/, "$&.")} ${detail}`);
  // Never on Play again, where a stray Space would restart.
  byId(ending === "won" ? "keep-going" : "board").focus({ preventScroll: true });
}
