// Puts a reason in words, from Python's table. Twin: words.py.

import { RULES } from "../strategy/config.js";
import { DIRECTION_NAMES, FEATURES, GRADES, KIND_OF, PHRASES, SENTENCES } from "./config.js";

/** @typedef {Record<string, string | number | boolean | null>} Values */
/** @typedef {{code: string, values: Values}} Reason */

const FRACTIONS = [2, 3, 4, 5, 10].flatMap((of) =>
  Array.from({ length: of - 1 }, (_, less) => [less + 1, of]),
);

/**
 * The kind of mistake, a key of `KINDS`.
 * @param {Reason} [reason]
 * @returns {string | null}
 */
export const kindOf = (reason) =>
  (reason && (KIND_OF[reason.code] ?? FEATURES[`${reason.values.feature}`]?.kind)) ?? null;

/** @param {Reason} reason */
export function say({ code, values }) {
  /** @type {(text: string) => string} */
  const fill = (text) => text.replace(/\{(\w+)\}/g, (_, name) => fill(part(name, values)));
  const title = values.rule
    ? `${RULES[/** @type {keyof typeof RULES} */ (values.rule)].title}: `
    : "";
  return fill(title + SENTENCES[code] + (values.overrules ? ` ${PHRASES.overrules}` : ""));
}

/**
 * @param {string} name
 * @param {Values} values
 */
function part(name, values) {
  const text = `${values[name]}`;
  if (DIRECTION_NAMES.includes(name)) return text[0].toUpperCase() + text.slice(1);
  if (name in values) return text;
  if (name === "odds") return odds(Number(values.chance));
  if (name === "a_tile") return `${`${values.tile}`[0] === "8" ? "an" : "a"} ${values.tile}`;
  if (name === "line") return PHRASES[`row_${values.row}`];
  if (name === "then") return PHRASES[values.bare ? "then_bare" : "then"];
  if (name === "way_out") return PHRASES[`escape_${values.escape}`];
  if (name === "new_tile")
    return PHRASES[`${values.spawn ? "spawn" : "tile"}_${values.anywhere ? "anywhere" : "here"}`];
  return FEATURES[`${values.feature}`][name];
}

/**
 * A chance as a player would say it: "2 in 3", or "1 in 700".
 * @param {number} chance
 */
export function odds(chance) {
  if (chance < GRADES.NO_RISK || chance > 0.95) return PHRASES[chance > 0.95 ? "surely" : "never"];
  if (chance < 0.2) {
    const unit = 10 ** (`${Math.floor(1 / chance)}`.length - 1);
    return `1 in ${(Math.floor(1 / chance / unit + 0.5) * unit).toLocaleString("en")}`;
  }
  const error = (/** @type {number[]} */ [times, of]) => Math.abs(times / of - chance);
  return FRACTIONS.reduce((best, it) => (error(it) < error(best) ? it : best)).join(" in ");
}

/**
 * A chance in enough digits to tell it from any that is clearly worse.
 * @param {number} chance
 */
export function closeOdds(chance) {
  if (chance >= 0.01) return `${(100 * chance).toFixed(1)}%`;
  if (chance < GRADES.NO_RISK) return odds(chance);
  return `1 in ${Math.floor(1 / chance).toLocaleString("en")}`;
}
