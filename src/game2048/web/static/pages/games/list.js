// One row for each game, with what can be done to it.

import { dumps } from "../../core/records/record.js";
import { RecordError } from "../../core/records/replay.js";
import { verseFile } from "../../core/records/verse.js";
import { isRetry, open } from "../../platform/storage/history.js";
import { currentId } from "../../platform/storage/store.js";
import { byId, download, make, write } from "../../ui/dom.js";
import { capital, counted, duration, sizeLabel } from "../../ui/words.js";
import { showDetails } from "./details.js";

/** @import { Game } from "../../core/rules/game.js" */
/** @import { Summary } from "../../platform/storage/durable.js" */

const DATES = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @param {Summary} row */
function stateOf(row) {
  if (row.id === currentId()) return "Current";
  if (row.won) return "Won";
  return row.over ? "" : "Unfinished";
}

/** @param {Summary} row */
function kindOf(row) {
  if (row.practice) return "Practice";
  return isRetry(row) ? "Second try" : row.day ? "Daily" : "";
}

/**
 * @param {Summary} row
 * @param {() => void} onDelete
 * @param {(isMine: boolean) => void} onClaim
 * @param {(line: string) => void} say
 */
export function gameItem(row, onDelete, onClaim, say) {
  const { id, hints, undos } = row;
  const score = counted(row.score, "point");
  const tags = [
    stateOf(row),
    row.size === "4x4" ? "" : sizeLabel(row.size),
    row.isMine === undefined ? kindOf(row) : "Imported",
  ].filter(Boolean);
  // Another site's replay does not say whether its player had help.
  const unhelped = row.practice ? [] : ["no hints or undos"];
  const facts = [
    row.date ? DATES.format(row.time) : "Date unknown",
    ...(row.ms >= 1000 ? [duration(row.ms)] : []),
    counted(row.moves, "move"),
    ...(hints || undos ? [counted(hints, "hint"), counted(undos, "undo")] : unhelped),
  ];
  /** @type {(text: string, properties: object) => HTMLElement} */
  const action = (text, properties) =>
    make("href" in properties ? "a" : "button", { className: "quiet", ...properties }, text);
  const actions = [
    row.over
      ? action("Open", { onclick: () => withGame(id, showDetails, say) })
      : action("Resume", { href: `index.html#resume=${id}` }),
    action("Review", { href: `review.html#game=${id}`, hidden: !row.moves }),
    action("Export", { onclick: () => openExport(row) }),
    action("Delete", { onclick: onDelete, dataOnce: "" }),
  ];
  const box = make("input", { type: "checkbox", id: `mine-${id}`, checked: row.isMine });
  box.onchange = () => onClaim(box.checked);
  const claim = make("label", { className: "claim" }, box, "This game is mine: I played it");
  return make(
    "li",
    {},
    make(
      "div",
      { className: "badge" },
      make("span", { className: "unseen" }, "Largest tile "),
      make("span", { className: "tile", dataTile: row.tile }, `${row.tile}`),
    ),
    make("h3", {}, score, " ", ...tags.map((tag) => make("span", { className: "tag" }, tag))),
    make("p", {}, facts.map((fact) => fact.replaceAll(" ", "\u00a0")).join("\u00a0· ")),
    make("div", { className: "actions", role: "group", ariaLabel: `Game of ${score}` }, ...actions),
    ...(row.isMine === undefined ? [] : [claim]),
  );
}

/** @type {(id: string, use: (game: Game) => void, onFault: (line: string) => void) => Promise<void>} */
async function withGame(id, use, onFault) {
  try {
    const game = await open(id);
    if (!game) throw new RecordError("that game has been deleted");
    use(game);
  } catch (error) {
    if (!(error instanceof RecordError)) throw error;
    onFault(`${capital(error.message)}.`);
  }
}

/** @param {Summary} row */
function openExport({ id, date, score }) {
  const dialog = byId("export", HTMLDialogElement);
  const name = `2048-${(date ?? "game").slice(0, 10)}-${score}`;
  /** @type {(suffix: string, encode: typeof dumps | typeof verseFile) => Promise<void>} */
  const save = (suffix, encode) => {
    const use = (/** @type {Game} */ game) => {
      download(name + suffix, encode(game));
      dialog.close();
    };
    return withGame(id, use, (line) => write("export-error", line));
  };
  write("export-error", "");
  byId("export-record").onclick = () => save(".json", dumps);
  byId("export-verse").onclick = () => save(".vrs", verseFile);
  dialog.showModal();
}
