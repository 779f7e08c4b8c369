// Everything that the browser stores, as one file. Twin: _backup.py.

import { isCount } from "./record.js";
import { RecordError } from "./replay.js";

/** @import { Fields } from "./record.js" */
/** @typedef {{games: Fields[], bests: Fields, settings: Fields, unreadable: string[]}} Backup */

export const FORMAT = "game2048-backup";
const VERSION = 1;
const MAX_BYTES = 16 * 2 ** 20;

/** @param {Backup} backup */
export const dumpsBackup = (backup) =>
  JSON.stringify({ format: FORMAT, version: VERSION, ...backup });

/** @param {number} bytes */
export function checkBackupSize(bytes) {
  if (bytes > MAX_BYTES) throw new RecordError("that is over 16 MB, more than any backup needs");
}

/**
 * Its games are still to be checked, one by one.
 * @param {Fields} fields
 * @returns {Backup}
 */
export function backupFrom({ version, games, bests, settings, unreadable }) {
  if (!isCount(version)) throw new RecordError("that is not a game2048 backup");
  if (version > VERSION)
    throw new RecordError(`the backup is version ${version}, from a newer game2048`);
  if (!Array.isArray(games)) throw new RecordError(`the backup's "games" is missing or not valid`);
  return {
    games,
    bests: bests ?? {},
    settings: settings ?? {},
    unreadable: Array.isArray(unreadable) ? unreadable.filter((it) => typeof it === "string") : [],
  };
}
