// A finished game's last board and its splits. Looking leaves the game in progress as it is.

import { BoardView } from "../../ui/board.js";
import { byId, update, write } from "../../ui/dom.js";
import { chip, tableRow } from "../../ui/tables.js";
import { commas, counted, duration } from "../../ui/words.js";

const SPLITS_SHOWN = 5;

const view = new BoardView(byId("last-board"));

/** @param {import("../../core/rules/game.js").Game} game */
export function showDetails({ id, board, score, turns, milestones }) {
  view.show(board);
  write("last-figures", `${counted(score, "point")} in ${counted(turns.length, "move")}.`);
  const splits = milestones
    .slice(-SPLITS_SHOWN)
    .map(({ tile, moves, ms }) =>
      tableRow(chip(tile), [commas(moves), ms === null ? "–" : duration(ms)]),
    );
  byId("splits").replaceChildren(...splits);
  update("last-review", { href: `review.html#game=${id}` });
  update("last-resume", { href: `index.html#resume=${id}` });
  byId("details", HTMLDialogElement).showModal();
}
