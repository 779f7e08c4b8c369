// Tell the formats apart. Twin: records/__init__.py.

import { backupFrom, checkBackupSize, FORMAT } from "./backup.js";
import { fromFields, parse } from "./record.js";
import { MAX_BYTES, RecordError } from "./replay.js";
import { decode } from "./text.js";
import { loadsVerse } from "./verse.js";

/**
 * Read a record, a 2048verse replay or a backup. Throws a RecordError otherwise.
 * @param {string | Uint8Array} source
 */
export function read(source) {
  checkBackupSize(source.length);
  const text = (typeof source === "string" ? source : decode(source)).trim();
  if (source.length > MAX_BYTES && !text.includes(FORMAT))
    throw new RecordError("that is over 2 MB, more than any game needs");
  if (text.startsWith("{")) {
    const fields = parse(text);
    return fields.format === FORMAT ? backupFrom(fields) : fromFields(fields);
  }
  if (/^([0-9]+[xX][0-9]+-|replay)/.test(text)) return loadsVerse(text);
  throw new RecordError("that is neither a game record nor a 2048verse replay");
}
