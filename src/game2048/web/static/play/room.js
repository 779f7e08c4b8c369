// Asks what to do when the history has no room.

import { backupText } from "../storage/collect.js";
import * as history from "../storage/history.js";
import { byId, download } from "../view/dom.js";
import { backupName, counted } from "../view/words.js";

/**
 * @param {import("../rules/game.js").Game} current
 * @param {(regardless: boolean) => void} retry
 * @param {{spare?: string, canGoOn: boolean}} options `spare` is a game that must not be dropped.
 */
export function askForRoom(current, retry, { spare, canGoOn }) {
  const dialog = byId("room", HTMLDialogElement);
  const oldest = history.inTheWayOf(current, spare);
  const drop = byId("room-drop");
  drop.hidden = !oldest.length;
  drop.textContent = `Delete the oldest ${oldest.length > 1 ? counted(oldest.length, "game") : "game"}`;
  drop.onclick = () => {
    for (const id of oldest) history.remove(id);
    dialog.close();
    retry(false);
  };
  byId("room-skip").hidden = !canGoOn;
  byId("room-skip").onclick = () => {
    dialog.close();
    retry(true);
  };
  byId("room-backup").onclick = () => download(backupName(), backupText(current));
  if (!dialog.open) dialog.showModal();
}
