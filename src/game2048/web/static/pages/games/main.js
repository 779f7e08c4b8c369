import { SIZES } from "../../core/rules/size.js";
import { tidy } from "../../platform/storage/archive.js";
import { backupText } from "../../platform/storage/backup.js";
import * as history from "../../platform/storage/history.js";
import * as local from "../../platform/storage/local.js";
import { allNotes } from "../../platform/storage/notes.js";
import { store, strayKeys } from "../../platform/storage/store.js";
import { byId, download, make, setText, update } from "../../ui/dom.js";
import { backupName, counted, sizeLabel } from "../../ui/words.js";
import { showDays } from "./days.js";
import { listenForImports } from "./importing.js";
import { gameItem } from "./list.js";
import { showProgress } from "./progress.js";
import { showStatistics } from "./statistics.js";
import "../common.js";

const PAGE = 50;

const state = {
  /** @type {import("../../platform/storage/archive.js").Summary[]} */
  rows: [],
  /** @type {Map<string, import("../../platform/reviews/keeping.js").Summary>} */
  reviews: new Map(),
  shown: PAGE,
  /** Whose statistics are shown. */
  size: store.open()?.size.name ?? "4x4",
  notice: "",
  /** @type {(() => Promise<void>)[]} Each puts back one deletion of this visit. */
  restorers: [],
};
let refreshes = 0;

/** Read the history again, and draw it unless a later reading is on its way. */
async function refresh(notice = /** @type {string | null} */ (null)) {
  const [turn, rows, reviews] = [++refreshes, await history.list(), await allNotes("review")];
  state.notice = notice ?? state.notice;
  if (turn !== refreshes) return;
  Object.assign(state, { rows, reviews });
  render();
}

function render() {
  const { rows, shown } = state;
  const sizes = SIZES.map((it) => it.name).filter(
    (size) => ["4x4", state.size].includes(size) || rows.some((row) => row.size === size),
  );
  for (const button of byId("sizes").querySelectorAll("button"))
    update(button.id, {
      hidden: !sizes.includes(button.value),
      ariaCurrent: button.value === state.size,
    });
  update("sizes", { hidden: sizes.length < 2 });
  // The game in progress counts too, so that resuming another changes no figure.
  const games = rows.filter((row) => row.counts && row.size === state.size);
  games.sort((a, b) => b.time - a.time || a.score - b.score);
  showStatistics(games, state.size);
  showProgress(games, state.reviews, refresh);
  showDays(rows, say);
  const items = rows.slice(0, shown).map((row) => {
    const name = `a game of ${counted(row.score, "point")}`;
    return gameItem(row, () => erase(() => history.remove(row.id), name));
  });
  byId("list").replaceChildren(...items);
  update("none", { hidden: rows.length > 0 });
  update("more", { hidden: rows.length <= shown });

  const unreadable = history.unreadable().map((save) => {
    const onclick = () => download("2048-unreadable.txt", save.text);
    return make(
      "li",
      {},
      counted(save.text.length, "character"),
      make("button", { className: "quiet", onclick }, "Download"),
      make(
        "button",
        { className: "quiet", onclick: () => erase(save.erase, "the save") },
        "Delete",
      ),
    );
  });
  update("unreadable", { hidden: !unreadable.length });
  byId("unreadable-list").replaceChildren(...unreadable);
  update("content", { hidden: false });
  say(state.notice);
}

/** @param {string} line */
function say(line) {
  const left = state.restorers.length;
  state.notice = line;
  // It stays for as long as there is something to restore.
  update("notice", { hidden: !line && !left });
  setText(byId("notice-text"), line || (left ? `${counted(left, "deletion")} on this visit.` : ""));
  update("restore", { hidden: !left });
  update("dismiss", { hidden: !line });
}

/**
 * @param {() => Promise<() => Promise<void>>} remove
 * @param {string} name
 */
async function erase(remove, name) {
  state.restorers.push(await remove());
  await refresh(`Deleted ${name}.`);
  byId("restore").focus({ preventScroll: true });
}

byId("restore").onclick = async () => {
  const restore = state.restorers.pop();
  try {
    await restore?.();
    refresh("Restored.");
  } catch (error) {
    if (!(error instanceof DOMException && restore)) throw error;
    state.restorers.push(restore);
    say("There is no room to restore it.");
  }
};
byId("dismiss").onclick = () => say("");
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
byId("backup").onclick = async () => download(backupName(), await backupText());
listenForImports(say, refresh);

// A long history of version 1 takes some seconds, once.
if (strayKeys().length > PAGE) say("Moving your games into the history…");
update("cramped", { hidden: (await tidy()) || local.isBlocked });
update("blocked", { hidden: !local.isBlocked });
await refresh("");
local.watch(() => refresh(), 300);
