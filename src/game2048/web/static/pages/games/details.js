// A finished game's last board and its splits. Looking leaves the game in progress as it is.

import { tileOf } from "../../core/rules/board.js";
import { BoardView } from "../../ui/board.js";
import { byId, make, update } from "../../ui/dom.js";
import { commas, counted, duration } from "../../ui/words.js";

const SPLITS_SHOWN = 5;

const view = new BoardView(byId("last-board"));

/** @param {import("../../core/rules/game.js").Game} game */
export function showDetails({ id, size, board, score, turns, milestones }) {
  view.resize(size.rows, size.columns);
  view.show(board.map(tileOf));
  const textContent = `${counted(score, "point")} in ${counted(turns.length, "move")}.`;
  update("last-figures", { textContent });
  const splits = milestones.slice(-SPLITS_SHOWN).map(({ tile, moves, ms }) => {
    const chip = make("span", { className: "chip", dataTile: tile }, `${tile}`);
    const cells = [commas(moves), ms === null ? "–" : duration(ms)];
    return make(
      "tr",
      {},
      make("th", { scope: "row" }, chip),
      ...cells.map((it) => make("td", {}, it)),
    );
  });
  byId("splits").replaceChildren(...splits);
  update("last-review", { href: `review.html#game=${id}` });
  update("last-resume", { href: `index.html#resume=${id}` });
  byId("details", HTMLDialogElement).showModal();
}
