import { SIZES } from "../../core/rules/size.js";
import { backUp } from "../../platform/storage/backup.js";
import { nullIfUnavailable } from "../../platform/storage/database.js";
import { durable } from "../../platform/storage/durable.js";
import * as history from "../../platform/storage/history.js";
import * as local from "../../platform/storage/local.js";
import { allNotes, putNote } from "../../platform/storage/notes.js";
import { idsInProgress, store } from "../../platform/storage/store.js";
import { byId, download, focus, make, update, write } from "../../ui/dom.js";
import { counted, sizeLabel } from "../../ui/words.js";
import { showDays } from "./days.js";
import { listenForImports } from "./importing.js";
import { gameItem } from "./list.js";
import { showProgress } from "./progress.js";
import { showStatistics } from "./statistics.js";
import "../common.js";

/** @import { Summary } from "../../platform/storage/durable.js" */

const PAGE = 50;
// For this long, the notice offers to restore a deleted game. The list of them keeps it for longer.
const OFFER_MS = 10 * 60_000;

const state = {
  rows: /** @type {Summary[]} */ ([]),
  /** The latest first. */
  deleted: /** @type {Summary[]} */ ([]),
  /** @type {Map<string, import("../../platform/reviews/keeping.js").Summary>} */
  reviews: new Map(),
  /** The database could be read. Otherwise the rows are only those of local storage. */
  isWhole: true,
  shown: PAGE,
  /** Whose statistics are shown. */
  size: "4x4",
  notice: "",
  /** Deletions before this time are not offered in the notice. */
  dismissed: Date.now() - OFFER_MS,
};
let refreshes = 0;

/** Read the history again, and draw it unless a later reading is on its way. */
async function refresh(notice = /** @type {string | null} */ (null)) {
  const turn = ++refreshes;
  const stored = await Promise.all([history.list(), allNotes("review")]).catch(nullIfUnavailable);
  const [all, reviews] = stored ?? [await history.list(true), new Map()];
  state.notice = notice ?? state.notice;
  if (turn !== refreshes) return;
  const deleted = all.filter((row) => row.deleted);
  deleted.sort((a, b) => Number(b.deleted) - Number(a.deleted));
  const rows = all.filter((row) => !row.deleted);
  Object.assign(state, { rows, deleted, reviews, isWhole: stored !== null });
  render();
}

/** Return what is wrong with this browser's storage, if anything. */
function trouble() {
  if (!state.isWhole)
    return "Your history cannot be read, because the browser’s database does not open. Only the games in play are shown. Reload to try again.";
  if (durable.lost)
    return `The browser has lost its database, and ${counted(durable.lost, "game")} with it. Import a backup if you have one.`;
  if (durable.isFailing) return "The browser’s database is full. Back up, and erase some games.";
  return "";
}

function render() {
  const { rows, shown } = state;
  const sizes = SIZES.map((it) => it.name).filter(
    (size) => ["4x4", state.size].includes(size) || rows.some((row) => row.size === size),
  );
  for (const { id, value } of byId("sizes").querySelectorAll("button"))
    update(id, { hidden: !sizes.includes(value), ariaCurrent: value === state.size });
  update("sizes", { hidden: sizes.length < 2 });
  const games = rows.filter(
    (row) => row.counts && row.size === state.size && !history.isRetry(row),
  );
  games.sort((a, b) => b.time - a.time || a.score - b.score);
  const inProgress = idsInProgress();
  // Nor is the newest game a loss until another is begun, though it may have come from a backup.
  if (games[0] && !games[0].won) inProgress.push(games[0].id);
  // A first win is what the progress was for, so it counts at once.
  const firstWin = games.findLast((row) => row.won);
  const ended = games.filter((row) => row.over || row === firstWin || !inProgress.includes(row.id));
  showStatistics(games, ended, state.size);
  showProgress(ended, state.reviews, refresh);
  showDays(rows, say);
  const items = rows.slice(0, shown).map((row) =>
    gameItem(
      row,
      () => remove(row),
      (isMine) => claim(row, isMine),
      say,
    ),
  );
  byId("list").replaceChildren(...items);
  update("none", { hidden: rows.length > 0 || !state.isWhole });
  update("more", { hidden: rows.length <= shown });
  update("trouble", { hidden: !trouble(), textContent: trouble() });

  showList("deleted", state.deleted, (row) => [
    counted(row.score, "point"),
    button("Restore", () => restore(row)),
    button("Erase", () => confirm(`Erase ${nameOf(row)} for good?`) && erase(row)),
  ]);
  showList("unreadable", history.unreadable(), ({ key, text }) => [
    counted(text.length, "character"),
    button("Download", () => download("2048-unreadable.txt", text)),
    button("Delete", () => {
      if (confirm("Delete this save for good?")) local.remove(key);
      refresh();
    }),
  ]);
  update("content", { hidden: false });
  say(state.notice);
}

/** @type {<T>(id: string, items: T[], draw: (item: T) => (Node | string)[]) => void} */
function showList(id, items, draw) {
  update(id, { hidden: !items.length });
  byId(`${id}-list`).replaceChildren(...items.map((item) => make("li", {}, ...draw(item))));
}

/** @type {(label: string, onclick: () => unknown) => HTMLElement} */
const button = (label, onclick) => make("button", { className: "quiet", onclick }, label);

/** @param {Summary} row */
const nameOf = (row) => `a game of ${counted(row.score, "point")}`;

/** @param {string} line */
function say(line) {
  const last = state.deleted.find((row) => Number(row.deleted) > state.dismissed);
  const text = [line, last && `Deleted ${nameOf(last)}.`].filter(Boolean).join(" ");
  state.notice = line;
  update("notice", { hidden: !text });
  write("notice-text", text);
  update("restore", { hidden: !last, onclick: () => last && restore(last) });
}

/** @type {(row: Summary, isMine: boolean) => Promise<void>} */
async function claim({ id }, isMine) {
  await putNote("mine", id, isMine);
  await refresh(isMine ? "It counts for progress, puzzles and drills, but sets no best." : "");
  document.getElementById(`mine-${id}`)?.focus({ preventScroll: true });
}

/** @param {Summary} row */
async function remove(row) {
  const isKept = (await history.remove(row.id).catch(nullIfUnavailable)) !== null;
  if (!isKept && confirm(`There is no room to keep ${nameOf(row)}. Erase it for good?`))
    return erase(row);
  await refresh("");
  focus("restore");
}

/** @param {Summary} row */
async function erase(row) {
  await history.erase(row.id).catch(nullIfUnavailable);
  await refresh("");
}

/** @param {Summary} row */
async function restore(row) {
  const isBack = (await history.restore(row).catch(nullIfUnavailable)) !== null;
  await refresh(isBack ? "Restored." : "The browser’s database would not restore it.");
}

byId("dismiss").onclick = () => {
  state.dismissed = Date.now();
  say("");
};
byId("more").onclick = () => {
  state.shown += PAGE;
  render();
};
for (const { name } of SIZES) {
  const onclick = () => {
    state.size = name;
    render();
  };
  byId("sizes").append(
    make("button", { id: `size-${name}`, value: name, onclick }, sizeLabel(name)),
  );
}
byId("backup").onclick = async () => {
  const { name, text, isWhole } = await backUp();
  download(name, text);
  if (!isWhole)
    refresh("The history could not be read, so that backup has only the games in play.");
};
listenForImports(say, refresh);

// A long history of version 1 takes some seconds, once.
if (local.keys("past:").length > PAGE) say("Moving your games into the history…");
await history.tidy();
state.size = store.open()?.size.name ?? "4x4";
await refresh("");
// The loss has been reported now.
addEventListener("pagehide", () => durable.lost && local.remove("durable:lost"));
local.watch(() => refresh(), 300);
