// The Settings dialog. Each field is named for its setting.

import { changeSettings, settings } from "../../platform/storage/settings.js";
import { byId } from "../../ui/dom.js";

/** @param {() => void} onChange */
export function openSettings(onChange) {
  const dialog = byId("settings", HTMLDialogElement);
  for (const [name, value] of Object.entries(settings())) {
    const field = dialog.querySelector(`[name=${name}]`);
    if (field) Object.assign(field, { [typeof value === "boolean" ? "checked" : "value"]: value });
  }
  dialog.onchange = ({ target }) => {
    const { name, type, checked, value } = /** @type {HTMLInputElement} */ (target);
    changeSettings({ [name]: type === "checkbox" ? checked : value });
    onChange();
  };
  dialog.showModal();
}
