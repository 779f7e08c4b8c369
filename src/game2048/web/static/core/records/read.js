// Tell the formats apart. Twin: records/__init__.py.

import { backupFrom, checkBackupSize, FORMAT } from "./backup.js";
import { parse } from "./fields.js";
import { fromFields } from "./record.js";
import { RecordError } from "./replay.js";
import { BEGINNING, loadsVerse } from "./verse.js";

const MAX_BYTES = 8 * 2 ** 20;

/**
 * Read a record, a 2048verse replay or a backup. Rejects with a RecordError otherwise.
 * @param {string | Blob} source
 */
export async function read(source) {
  const length = typeof source === "string" ? source.length : source.size;
  checkBackupSize(length);
  // A no-break space that an editor saved as Latin-1 is U+FFFD by now.
  const text = withoutFence((await textOf(source)).replace(/^[\s\ufffd]+/, ""));
  if (!text) throw new RecordError("that is empty");
  if (length > MAX_BYTES && !(text.startsWith("{") && text.includes(FORMAT)))
    throw new RecordError("that is over 8 MB, more than any game needs");
  if (/^[{[]/.test(text)) {
    const fields = parse(text);
    return fields.format === FORMAT ? backupFrom(fields) : fromFields(fields);
  }
  if (BEGINNING.test(text)) return loadsVerse(text, source);
  throw new RecordError("that is neither a game record nor a 2048verse replay");
}

/**
 * A text copied out of a chat or a bug report may come with its code fence.
 * @param {string} text
 */
function withoutFence(text) {
  if (!text.startsWith("`")) return text;
  const opened = text.replace(/^`{1,3}(\w*\r?\n)?/, "").trim();
  return opened.replace(/`{1,3}$/, "");
}

/**
 * Unlike `Blob.text`, a FileReader heeds a byte order mark.
 * @param {string | Blob} source
 * @returns {Promise<string> | string}
 */
function textOf(source) {
  if (typeof source === "string") return source;
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader.readAsText(source, "utf-8");
  });
}
