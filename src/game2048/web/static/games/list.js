// One row for each game, with what can be done to it.

import { fromFields } from "../records/record.js";
import { RecordError } from "../records/replay.js";
import { dumpsVerse } from "../records/verse.js";
import { WINNING_TILE } from "../rules/board.js";
import { timeOf } from "../storage/history.js";
import { byId, download, make } from "../view/dom.js";
import { capital, counted } from "../view/words.js";

/** @typedef {import("../storage/history.js").Entry & {id?: string}} Row With no id, the game in progress. */

const DATES = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @param {Row} row */
export const isWin = (row) => row.tile >= WINNING_TILE;

/** @param {Row} row */
function stateOf(row) {
  if (!row.id) return "Current";
  if (isWin(row)) return "Won";
  return row.over ? "" : "Unfinished";
}

/**
 * @param {Row} row
 * @param {() => void} onDelete
 */
export function gameItem(row, onDelete) {
  const { id, record } = row;
  const score = counted(row.score, "point");
  const tile = make("span", { className: "tile" }, `${row.tile}`);
  tile.dataset.tile = `${row.tile}`;
  const tags = [stateOf(row), record.practice ? "Practice" : ""].filter(Boolean);
  const [hints, undos] = [Number(record.hints), Number(record.undos)];
  const facts = [
    record.date ? DATES.format(timeOf(row)) : "Date unknown",
    counted(row.moves, "move"),
    ...(hints || undos ? [counted(hints, "hint"), counted(undos, "undo")] : ["no hints or undos"]),
  ];
  /** @type {(text: string, properties: object) => HTMLElement} */
  const action = (text, properties) =>
    make("href" in properties ? "a" : "button", { className: "quiet", ...properties }, text);
  const actions = [
    action(row.over ? "Open" : "Resume", { href: id ? `index.html#resume=${id}` : "index.html" }),
    action("Review", { href: id ? `review.html#game=${id}` : "review.html", hidden: !row.moves }),
    action("Export", { onclick: () => openExport(row) }),
    action("Delete", { onclick: onDelete, hidden: !id }),
  ];
  return make(
    "li",
    {},
    make(
      "div",
      { className: "badge" },
      make("span", { className: "unseen" }, "Largest tile "),
      tile,
    ),
    make("h3", {}, score, " ", ...tags.map((tag) => make("span", { className: "tag" }, tag))),
    make("p", {}, facts.map((fact) => fact.replaceAll(" ", "\u00a0")).join("\u00a0· ")),
    make("div", { className: "actions", role: "group", ariaLabel: `Game of ${score}` }, ...actions),
  );
}

/** @param {Row} row */
function openExport({ record, score }) {
  const dialog = byId("export", HTMLDialogElement);
  const name = `2048-${String(record.date ?? "game").slice(0, 10)}-${score}`;
  byId("export-error").textContent = "";
  byId("export-record").onclick = () => {
    download(`${name}.json`, JSON.stringify(record));
    dialog.close();
  };
  byId("export-verse").onclick = () => {
    try {
      download(`${name}.vrs`, dumpsVerse(fromFields(record)));
      dialog.close();
    } catch (error) {
      if (!(error instanceof RecordError)) throw error;
      byId("export-error").textContent = `${capital(error.message)}.`;
    }
  };
  dialog.showModal();
}
