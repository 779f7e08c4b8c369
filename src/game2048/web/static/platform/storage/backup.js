// Everything that is stored, out to one file and back in. An import adds, and loses nothing.

import { dumpsBackup } from "../../core/records/backup.js";
import { fromFields } from "../../core/records/record.js";
import { RecordError } from "../../core/records/replay.js";
import { Game } from "../../core/rules/game.js";
import { add, askToPersist, batches } from "./archive.js";
import { bests } from "./bests.js";
import { allRecords, unreadable } from "./history.js";
import { mergeNotes, notesForBackup } from "./notes.js";
import { setAside } from "./saves.js";
import { changeSettings, chosenSettings } from "./settings.js";

export const backupText = async () =>
  dumpsBackup({
    bests: bests(),
    settings: chosenSettings(),
    games: await allRecords(),
    notes: await notesForBackup(),
    unreadable: unreadable().map(({ text }) => text),
  });

/**
 * One bad game in a backup does not hold back the others: `fault` names the first.
 * @param {Game | import("../../core/records/backup.js").Backup} content
 * @param {(share: number) => void} onProgress
 */
export async function takeIn(content, onProgress) {
  const outcome = { added: 0, known: 0, noRoom: 0, bad: 0, fault: "" };
  const take = async (/** @type {Game[]} */ games) => {
    try {
      const added = await add(games);
      outcome.added += added;
      outcome.known += games.length - added;
    } catch (error) {
      if (!(error instanceof DOMException)) throw error;
      outcome.noRoom += games.length;
    }
  };
  askToPersist(true);
  if (content instanceof Game) {
    await take([content]);
    return outcome;
  }

  bests(content.bests);
  changeSettings({ ...content.settings, ...chosenSettings() });
  let done = 0;
  const checked = batches(content.games, (fields, index) => {
    done = index;
    try {
      return fromFields(fields ?? {});
    } catch (error) {
      if (!(error instanceof RecordError)) throw error;
      outcome.bad++;
      outcome.fault ||= `game ${index + 1}: ${error.message}`;
      return null;
    }
  });
  for await (const games of checked) {
    onProgress(done / content.games.length);
    await take(games);
  }
  await mergeNotes(content.notes ?? []);
  for (const text of content.unreadable) setAside(text);
  return outcome;
}
