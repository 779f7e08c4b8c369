import * as local from "./local.js";

const DEFAULTS = {
  theme: "system",
  animation: true,
  letters: true,
  pad: false,
  anywhere: false,
  clock: false,
  always_hint: false,
  warn: false,
  learn: false,
  /** The guard's state: the learner's corner, and how far each habit has come. */
  habits: {},
  speed: 3,
};

/** @typedef {typeof DEFAULTS} Settings */

export const chosenSettings = () => local.getFields("settings");

/** @returns {Settings} */
export const settings = () => ({ ...DEFAULTS, ...valid(chosenSettings()) });

/** @param {Record<string, unknown>} changes */
export const changeSettings = (changes) =>
  local.set("settings", JSON.stringify({ ...chosenSettings(), ...valid(changes) }));

/** @param {Record<string, unknown>} fields */
function valid(fields) {
  const names = Object.entries(DEFAULTS).filter(([name, it]) => typeof fields[name] === typeof it);
  return Object.fromEntries(names.map(([name]) => [name, fields[name]]));
}
