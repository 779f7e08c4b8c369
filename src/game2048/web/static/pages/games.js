import { listenForImports } from "../games/importing.js";
import { gameItem } from "../games/list.js";
import { showStatistics } from "../games/statistics.js";
import { backupText } from "../storage/collect.js";
import * as history from "../storage/history.js";
import * as local from "../storage/local.js";
import { isWorthKeeping } from "../storage/session.js";
import { byId, download, make } from "../view/dom.js";
import { backupName, counted } from "../view/words.js";
import "./common.js";

const PAGE = 50;
let shown = PAGE;
/** @type {[string, string][]} What was deleted on this visit, as keys and their text. */
const deleted = [];

function render() {
  const current = history.storedGame();
  /** @type {import("../games/list.js").Row[]} */
  const rows = history.list();
  if (current && isWorthKeeping(current)) rows.unshift(history.entryFor(current));
  showStatistics(rows);
  const items = rows
    .slice(0, shown)
    .map((row) =>
      gameItem(row, () => erase(`past:${row.id}`, `a game of ${counted(row.score, "point")}`)),
    );
  byId("list").replaceChildren(...items);
  byId("none").hidden = rows.length > 0;
  byId("more").hidden = rows.length <= shown;

  const unreadable = history.unreadable().map(({ key, text }) => {
    const save = () => download("2048-unreadable.txt", text);
    return make(
      "li",
      {},
      counted(text.length, "character"),
      make("button", { className: "quiet", onclick: save }, "Download"),
      make("button", { className: "quiet", onclick: () => erase(key, "the save") }, "Delete"),
    );
  });
  byId("unreadable").hidden = !unreadable.length;
  byId("unreadable-list").replaceChildren(...unreadable);
}

/** @param {string} line */
function say(line) {
  byId("notice").hidden = !line;
  byId("notice-text").textContent = line;
  byId("restore").hidden = !deleted.length;
  render();
}

/**
 * @param {string} key
 * @param {string} name
 */
function erase(key, name) {
  deleted.push([key, local.get(key) ?? ""]);
  local.remove(key);
  say(`Deleted ${name}.`);
  byId("restore").focus({ preventScroll: true });
}

byId("restore").onclick = () => {
  const isBack = local.set(...deleted[deleted.length - 1]);
  if (isBack) deleted.pop();
  say(isBack ? "Restored." : "There is no room to restore it.");
};
byId("dismiss").onclick = () => {
  byId("notice").hidden = true;
};
byId("more").onclick = () => {
  shown += PAGE;
  render();
};
byId("backup").onclick = () => download(backupName(), backupText(history.storedGame()));
listenForImports(say);
local.watch(render);
render();
byId("content").hidden = false;
if (!local.isLasting)
  say("This browser blocks storage, so games last only until you leave the page.");
