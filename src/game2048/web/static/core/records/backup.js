// Everything that the browser stores, as one file. Twin: backup.py.

import { isCount } from "./fields.js";
import { RecordError } from "./replay.js";

/** @import { Fields } from "./fields.js" */
/**
 * @typedef {object} Backup
 * @property {Fields[]} games
 * @property {Fields} bests
 * @property {Fields} days
 * @property {Fields} settings
 * @property {Fields[]} [notes]
 * @property {string[]} unreadable
 */

export const FORMAT = "game2048-backup";
const VERSION = 2;
const MAX_BYTES = 256 * 2 ** 20;

/** @param {Backup} backup */
export const dumpsBackup = (backup) =>
  JSON.stringify({ format: FORMAT, version: VERSION, ...backup });

/** @param {number} bytes */
export function checkBackupSize(bytes) {
  if (bytes > MAX_BYTES) throw new RecordError("that is over 256 MB, more than any backup needs");
}

/**
 * Return the backup in these fields. The caller has yet to check each of its games.
 * @param {Fields} fields
 * @returns {Backup}
 */
export function backupFrom({ version, games, bests, days, settings, notes, unreadable }) {
  if (!isCount(version)) throw new RecordError("that is not a game2048 backup");
  if (version > VERSION)
    throw new RecordError(`the backup is version ${version}, from a newer game2048`);
  if (!Array.isArray(games)) throw new RecordError(`the backup's "games" is missing or not valid`);
  return {
    games,
    bests: bests ?? {},
    days: days ?? {},
    settings: settings ?? {},
    notes: Array.isArray(notes) ? notes : [],
    unreadable: Array.isArray(unreadable) ? unreadable.filter((it) => typeof it === "string") : [],
  };
}
