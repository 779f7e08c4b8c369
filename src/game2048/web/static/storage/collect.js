// Everything that is stored, gathered for a backup.

import { dumpsBackup } from "../records/backup.js";
import { toFields } from "../records/record.js";
import { bests } from "./bests.js";
import * as history from "./history.js";
import * as local from "./local.js";
import { isWorthKeeping } from "./session.js";

/** @import { Game } from "../rules/game.js" */

/** @param {Game | null} current */
export function allRecords(current) {
  const past = history.list().map((entry) => entry.record);
  return current && isWorthKeeping(current) ? [toFields(current), ...past] : past;
}

/** @param {Game | null} current The game in progress, which may be ahead of storage. */
export const backupText = (current) =>
  dumpsBackup({
    bests: bests(),
    settings: local.getFields("settings"),
    games: allRecords(current),
    unreadable: history.unreadable().map(({ text }) => text),
  });
