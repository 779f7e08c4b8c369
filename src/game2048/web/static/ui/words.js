// Numbers, sizes, days and times, as the pages write them.

const NUMBERS = new Intl.NumberFormat("en");

/** @param {number} number */
export const commas = (number) => NUMBERS.format(number);

/**
 * @param {number} number
 * @param {string} noun
 */
export const counted = (number, noun) => `${commas(number)} ${noun}${number === 1 ? "" : "s"}`;

/** @param {string} text */
export const capital = (text) => text[0].toUpperCase() + text.slice(1);

/** @param {string} size */
export const sizeLabel = (size) => size.replace("x", "×");

/** @param {string} day As in "2026-12-26". */
export const dayLabel = (day) =>
  new Date(day).toLocaleDateString(undefined, { dateStyle: "medium", timeZone: "UTC" });

/**
 * As a clock shows it: 4:07, or 1:04:07.
 * @param {number} ms
 */
export function duration(ms) {
  const seconds = Math.floor(ms / 1000);
  const parts = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60];
  const padded = parts.map((part) => `${part}`.padStart(2, "0"));
  return padded.join(":").replace(/^00:0?|^0/, "");
}
