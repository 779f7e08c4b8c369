// Take in a game or a backup. An import adds, and never overwrites.

import { read } from "../records/read.js";
import { fromFields, toFields } from "../records/record.js";
import { RecordError } from "../records/replay.js";
import { Game } from "../rules/game.js";
import { bests, credit } from "./bests.js";
import { allRecords } from "./collect.js";
import * as history from "./history.js";
import * as local from "./local.js";
import { changeSettings } from "./settings.js";

/** @import { Fields } from "../records/record.js" */

const BUSY_MS = 30;

/**
 * Throws a RecordError when the source as a whole is bad. One bad game in a backup does not
 * hold back the others: `fault` names the first.
 * @param {string | Blob} source
 * @param {(share: number) => void} onProgress
 */
export async function importFrom(source, onProgress) {
  const content = await read(source);
  const outcome = { added: 0, known: 0, noRoom: 0, bad: 0, fault: "" };
  const stored = allRecords(history.storedGame());
  const take = (/** @type {Game} */ game) => {
    const record = toFields(game);
    credit(game);
    if (stored.some((other) => isSameOrLater(other, record))) outcome.known++;
    else if (!history.add(game)) outcome.noRoom++;
    else {
      outcome.added++;
      stored.push(record);
    }
  };
  if (content instanceof Game) {
    take(content);
    return outcome;
  }

  bests(content.bests);
  changeSettings({ ...content.settings, ...local.getFields("settings") });
  let rested = performance.now();
  for (const [index, fields] of content.games.entries()) {
    try {
      take(fromFields(fields ?? {}));
    } catch (error) {
      if (!(error instanceof RecordError)) throw error;
      outcome.bad++;
      outcome.fault ||= `game ${index + 1}: ${error.message}`;
    }
    if (performance.now() - rested > BUSY_MS) {
      onProgress(index / content.games.length);
      await new Promise((resolve) => setTimeout(resolve));
      rested = performance.now();
    }
  }
  if (!outcome.noRoom) for (const text of content.unreadable) history.setAside(text);
  return outcome;
}

/**
 * @param {Fields} stored
 * @param {Fields} record
 */
const isSameOrLater = (stored, record) =>
  ["date", "seed", "start"].every((name) => stored[name] === record[name]) &&
  (stored.moves + stored.undone).startsWith(record.moves + record.undone);
