import { byId } from "../view/dom.js";

/**
 * Show a line that stays until it is dismissed.
 * @param {string} text
 */
export function notify(text) {
  byId("notice").hidden = false;
  byId("notice-text").textContent = text;
}

byId("dismiss").onclick = () => {
  byId("notice").hidden = true;
};
