// What waits for the player today: the daily game, its streak, and the puzzles that are due.

import { allNotes } from "../../platform/storage/notes.js";
import { days } from "../../platform/storage/store.js";
import { update, write } from "../../ui/dom.js";
import { counted } from "../../ui/words.js";
import { today } from "./state.js";

const DAY_MS = 86_400_000;

export function renderStreak() {
  const tried = days();
  const isTried = (/** @type {number} */ daysAgo) =>
    new Date(Date.parse(today()) - daysAgo * DAY_MS).toISOString().slice(0, 10) in tried;
  // A streak stands until the day is out.
  const last = isTried(0) ? 0 : 1;
  let streak = 0;
  while (isTried(last + streak)) streak++;
  write("streak", streak ? `${streak}-day streak${last ? "" : " ✓"}` : "");
}

export async function renderDue() {
  const standings = [...(await allNotes("puzzle").catch(() => new Map())).values()];
  const due = standings.filter((it) => it?.owed > 0 && it.due <= Date.now()).length;
  update("due", { hidden: !due, textContent: `${counted(due, "puzzle")} due` });
}
