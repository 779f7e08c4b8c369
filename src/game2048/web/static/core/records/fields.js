// The JSON values in records and backups. Twin: decoding.py.

import { RecordError } from "./replay.js";

/** @typedef {Record<string, any>} Fields */

const DATE =
  /^([1-9]\d{3}-\d\d-\d\d)(?:[T ]((?:[01]\d|2[0-3]):[0-5]\d)(?:(:[0-5]\d)(?:[.,]\d+)?)? ?(?:Z|UTC|([+-](?:[01]\d|2[0-3])):?([0-5]\d)?)?)?$/;

/**
 * @param {string} text
 * @returns {Fields}
 */
export function parse(text) {
  try {
    return JSON.parse(text.trim().replace(/\ufffd$/, "")) ?? {};
  } catch {
    throw new RecordError("the record is not valid JSON: it may be cut short");
  }
}

/** @param {unknown} value */
export const isCount = (value) => Number.isSafeInteger(value) && Number(value) >= 0;

/**
 * Whether it can be written again without running out of stack.
 * @param {unknown} value
 * @returns {boolean}
 */
export const isShallow = (value, depth = 64) =>
  !(value instanceof Object) ||
  (depth > 0 && Object.values(value).every((part) => isShallow(part, depth - 1)));

/**
 * An ISO 8601 date in UTC, to the second, or null. With no zone it is in UTC.
 * @param {unknown} value
 */
export function instant(value) {
  const match = typeof value === "string" && value.match(DATE);
  if (!match) return null;
  const [, day, time = "00:00", seconds = ":00", hours = "+00", minutes = "00"] = match;
  // Date would take the 30th of February for a day in March.
  if (!new Date(day).toJSON()?.startsWith(day)) return null;
  const text = new Date(`${day}T${time}${seconds}${hours}:${minutes}`).toJSON();
  return /^[1-9]/.test(text) ? `${text.slice(0, 19)}Z` : null;
}
