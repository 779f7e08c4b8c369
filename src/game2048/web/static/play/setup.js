// The Set up board dialog.

import { BoardError, cellName, checked, EMPTY, MAX_RANK, tileOf } from "../rules/board.js";
import { Game } from "../rules/game.js";
import { parseBoard } from "../rules/notation.js";
import { byId, make } from "../view/dom.js";
import { capital } from "../view/words.js";

/** @import { Board } from "../rules/board.js" */

const text = byId("setup-text", HTMLTextAreaElement);
const options = () =>
  Array.from({ length: MAX_RANK + 1 }, (_, rank) =>
    make("option", {}, rank ? `${tileOf(rank)}` : "empty"),
  );
const pickers = EMPTY.map((_, cell) => {
  const picker = document.createElement("select");
  picker.ariaLabel = capital(cellName(cell));
  picker.onchange = onPick;
  return picker;
});
const faces = pickers.map(() => make("span", { className: "tile", ariaHidden: "true" }));
for (const [cell, picker] of pickers.entries())
  byId("setup-board").append(make("div", {}, faces[cell], picker));

const picked = () => pickers.map((picker) => picker.selectedIndex);

/** @param {Board} board */
function show(board) {
  for (const [cell, rank] of board.entries()) {
    pickers[cell].selectedIndex = rank;
    faces[cell].dataset.tile = `${tileOf(rank)}`;
    faces[cell].textContent = rank ? `${tileOf(rank)}` : "";
  }
  byId("setup-error").textContent = "";
}

/** @param {Board} board */
function reset(board) {
  text.value = "";
  show(board);
}

function onPick() {
  reset(picked());
}

/** @param {() => void} attempt */
function reporting(attempt) {
  try {
    attempt();
  } catch (error) {
    if (!(error instanceof BoardError)) throw error;
    byId("setup-error").textContent = `${capital(error.message)}.`;
  }
}

text.oninput = () => reporting(() => show(text.value.trim() ? parseBoard(text.value) : picked()));
byId("setup-clear").onclick = () => reset(EMPTY);

/**
 * @param {Game} current
 * @param {(game: Game) => void} start
 */
export function openSetup(current, start) {
  const dialog = byId("setup", HTMLDialogElement);
  const follow = byId("setup-follow", HTMLInputElement);
  // Not at start-up, which all these options would slow.
  for (const picker of pickers) if (!picker.length) picker.append(...options());
  reset(current.board);
  follow.checked = current.following;
  byId("setup-start").onclick = () =>
    reporting(() => {
      const board = text.value.trim() ? parseBoard(text.value) : checked(picked());
      const game = Object.assign(new Game({ board }), { following: follow.checked });
      dialog.close();
      start(game);
    });
  dialog.showModal();
}
