// Everything that is stored, out to one file and back in. An import adds, and loses nothing.

import { dumpsBackup } from "../../core/records/backup.js";
import { fromFields, toFields } from "../../core/records/record.js";
import { RecordError } from "../../core/records/replay.js";
import { Game } from "../../core/rules/game.js";
import { nullIfUnavailable } from "./database.js";
import { sync } from "./durable.js";
import { add, allRecords, batches, localGames, unreadable } from "./history.js";
import { getNote, mergeNotes, notesForBackup, putNote } from "./notes.js";
import { changeSettings, chosenSettings } from "./settings.js";
import { days, setAside, store } from "./store.js";

/** Return a backup. If the database cannot be read, it has only what local storage holds. */
export async function backUp() {
  const stored = await Promise.all([allRecords(), notesForBackup()]).catch(nullIfUnavailable);
  const [games, notes] = stored ?? [localGames().map(toFields), []];
  const text = dumpsBackup({
    bests: store.bests(),
    days: days(),
    settings: chosenSettings(),
    games,
    notes,
    unreadable: unreadable().map((it) => it.text),
  });
  const date = new Date().toISOString().slice(0, 10);
  return { text, name: `2048-backup-${date}${stored ? "" : "-partial"}.json`, isWhole: !!stored };
}

/**
 * Import a game or a backup, and return the counts. One bad game does not hold back the others:
 * `fault` names the first.
 * @param {Game | import("../../core/records/backup.js").Backup} content
 * @param {(share: number) => void} onProgress
 */
export async function takeIn(content, onProgress) {
  const outcome = { added: 0, known: 0, unstored: 0, bad: 0, fault: "" };
  const take = async (/** @type {Game[]} */ games) => {
    const outcomes = await add(games).catch(nullIfUnavailable);
    if (!outcomes) outcome.unstored += games.length;
    for (const { isNew } of outcomes ?? []) outcome[isNew ? "added" : "known"]++;
    return outcomes ?? [];
  };
  // The games in play go to the database first, to be compared. Afterwards they catch up with the import.
  await sync();
  if (content instanceof Game) {
    const [taken] = await take([content]);
    const isAsked = taken?.isNew && content.practice;
    if (isAsked && !(await getNote("mine", taken.id))) await putNote("mine", taken.id, false);
  } else {
    store.bests(content.bests);
    days(content.days);
    changeSettings({ ...content.settings, ...chosenSettings() });
    const checked = batches([...content.games.keys()], (index) => {
      try {
        return fromFields(content.games[index] ?? {});
      } catch (error) {
        if (!(error instanceof RecordError)) throw error;
        outcome.bad++;
        outcome.fault ||= `game ${index + 1}: ${error.message}`;
        return null;
      }
    });
    for await (const games of checked) {
      onProgress((outcome.added + outcome.known) / content.games.length);
      await take([...games.values()]);
    }
    for (const text of content.unreadable) setAside(text);
    await mergeNotes(content.notes ?? []);
  }
  await sync();
  return outcome;
}
