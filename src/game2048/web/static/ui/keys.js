import { CONTROLS } from "../config.js";
import { settings } from "../platform/storage/settings.js";

const ACTIONS = Object.keys(CONTROLS);
const FIELDS = "input, textarea, select, [contenteditable], dialog[open] *";

/**
 * Whether a key is the browser's, a field's or a dialog's, and so not ours.
 * @param {KeyboardEvent} event
 */
export const isTaken = (event) =>
  event.metaKey ||
  event.ctrlKey ||
  event.altKey ||
  event.shiftKey ||
  event.isComposing ||
  document.querySelector("dialog[open]") !== null ||
  (event.target instanceof Element && event.target.matches(FIELDS) && !isLetterOnSlider(event));

/**
 * A slider needs the arrows, but has no use for letters.
 * @param {KeyboardEvent} event
 */
const isLetterOnSlider = ({ target, key }) =>
  target instanceof HTMLInputElement && target.type === "range" && key.length === 1;

/**
 * The name of the action that a key stands for, if any.
 * @param {KeyboardEvent} event
 */
export function actionFor(event) {
  if (isTaken(event)) return undefined;
  const { key, code } = event;
  if (key.startsWith("Arrow")) return key.slice(5).toLowerCase();
  if (!settings().letters) return undefined;
  const place = code.startsWith("Key") ? code[3].toLowerCase() : null;
  const isOtherScript = /^[\p{L}\p{M}]$/u.test(key) && !/\p{Script=Latin}/u.test(key);
  const letter = isOtherScript ? place : key.toLowerCase();
  return (
    ACTIONS.find((action) => CONTROLS[action].place === place) ??
    ACTIONS.find((action) => CONTROLS[action].letter === letter) ??
    // On-screen keyboards report no position.
    ACTIONS.find((action) => !code && letter && CONTROLS[action].place === letter)
  );
}

/**
 * Call back with each letter that this keyboard has in the place of W, A, S or D, where it moves
 * tiles whatever else it stands for. Where the browser will not tell, the keys pressed do.
 * @param {(letter: string) => void} callback
 */
export function onShadowedLetter(callback) {
  const codes = ACTIONS.map((action) => `Key${CONTROLS[action].place.toUpperCase()}`);
  /** @type {(key: string, code: string) => unknown} */
  const learn = (key, code) => codes.includes(code) && callback(key.toLowerCase());
  addEventListener("keydown", ({ key, code }) => learn(key, code));
  Reflect.get(navigator, "keyboard")
    ?.getLayoutMap()
    .then((/** @type {Map<string, string>} */ layout) => layout.forEach(learn))
    .catch(() => {});
}
