// The Set up board dialog. Its board shows what was read from the text, and can be changed by tap.

import { cellName, checked, tileOf } from "../../core/rules/board.js";
import { Game } from "../../core/rules/game.js";
import { parseBoard } from "../../core/rules/notation.js";
import { BoardError, sizeNamed, sizeOf } from "../../core/rules/size.js";
import { shape } from "../../ui/board.js";
import { assign, byId, make } from "../../ui/dom.js";
import { capital } from "../../ui/words.js";

/** @import { Board } from "../../core/rules/board.js" */

const text = byId("setup-text", HTMLTextAreaElement);
const size = byId("setup-size", HTMLSelectElement);
const follow = byId("setup-follow", HTMLInputElement);
/** @type {Board} */
let board = [];
/** @type {{face: HTMLElement, picker: HTMLSelectElement}[]} */
let cells = [];

/** @param {Board} next */
function show(next) {
  board = next;
  if (cells.length !== board.length) build();
  for (const [cell, rank] of board.entries()) {
    cells[cell].picker.selectedIndex = rank;
    assign(cells[cell].face, { dataTile: tileOf(rank), textContent: `${tileOf(rank) || ""}` });
  }
  byId("setup-error").textContent = "";
}

function build() {
  const { name, rows, columns, maxRank } = sizeOf(board);
  cells = board.map((_, cell) => {
    const options = Array.from({ length: maxRank + 1 }, (_, rank) =>
      make("option", {}, `${tileOf(rank) || "empty"}`),
    );
    const picker = make("select", { ariaLabel: capital(cellName(cell, board)) }, ...options);
    picker.onchange = () => reset(board.map((it, at) => (at === cell ? picker.selectedIndex : it)));
    return { face: make("span", { className: "tile", ariaHidden: "true" }), picker };
  });
  byId("setup-board").replaceChildren(...cells.map((it) => make("div", {}, it.face, it.picker)));
  shape(byId("setup-frame"), rows, columns);
  size.value = name;
  const row = Array(columns).fill(0).join(" ");
  text.placeholder = Array(rows).fill(row).join(" / ").replace("0 0", "2 4");
}

/** @param {Board} next */
function reset(next) {
  text.value = "";
  show(next);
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

function typed() {
  if (!text.value.trim()) return board;
  // A link knows its size, but three rows could be four with one missing.
  return parseBoard(text.value, text.value.includes("board=") ? undefined : size.value);
}

const showTyped = () => reporting(() => show(typed()));

text.oninput = showTyped;
size.onchange = () => {
  show(sizeNamed(size.value).empty);
  showTyped();
};
byId("setup-clear").onclick = () => reset(sizeOf(board).empty);

/**
 * @param {Game} current
 * @param {(game: Game) => void} start
 */
export function fillSetup(current, start) {
  reset(current.board);
  follow.checked = current.following;
  byId("setup-start").onclick = () =>
    reporting(() => {
      const game = new Game({ board: checked(typed()) });
      byId("setup", HTMLDialogElement).close();
      start(Object.assign(game, { following: follow.checked }));
    });
  byId("setup-fields").hidden = false;
}
