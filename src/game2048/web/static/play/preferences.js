// The Settings dialog.

import { changeSettings, settings } from "../storage/settings.js";
import { byId } from "../view/dom.js";

const theme = byId("set-theme", HTMLSelectElement);
const SWITCHES = /** @type {const} */ (["animation", "letters", "pad"]);

/** The page's head has done the same before the first paint. */
export function applySettings() {
  const chosen = settings();
  const { dataset } = document.documentElement;
  dataset.theme = theme.value = chosen.theme;
  for (const name of SWITCHES) {
    dataset[name] = `${chosen[name]}`;
    byId(`set-${name}`, HTMLInputElement).checked = chosen[name];
  }
  // Out of sight, the direction buttons still serve screen readers, but not the Tab key.
  for (const button of byId("pad").querySelectorAll("button"))
    button.tabIndex = chosen.pad ? 0 : -1;
}

byId("open-settings").onclick = () => byId("settings", HTMLDialogElement).showModal();
byId("settings").onchange = () => {
  const switches = SWITCHES.map((name) => [name, byId(`set-${name}`, HTMLInputElement).checked]);
  changeSettings({ theme: theme.value, ...Object.fromEntries(switches) });
  applySettings();
};
