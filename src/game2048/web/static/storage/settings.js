import * as local from "./local.js";

const DEFAULTS = { theme: "system", animation: true, letters: true, pad: false, speed: 3 };

/** @typedef {typeof DEFAULTS} Settings */

/** @type {Record<string, unknown>} Stands in while storage is full. */
let unsaved = {};

/** @returns {Settings} */
export const settings = () => ({
  ...DEFAULTS,
  ...valid({ ...local.getFields("settings"), ...unsaved }),
});

/** @param {Record<string, unknown>} changes */
export function changeSettings(changes) {
  const chosen = { ...local.getFields("settings"), ...unsaved, ...valid(changes) };
  unsaved = local.set("settings", JSON.stringify(chosen)) ? {} : chosen;
}

/** @param {Record<string, unknown>} fields */
function valid(fields) {
  const names = Object.entries(DEFAULTS).filter(([name, it]) => typeof fields[name] === typeof it);
  return Object.fromEntries(names.map(([name]) => [name, fields[name]]));
}
