import { byId } from "../view/dom.js";

let isComplaint = false;

/**
 * Show a line that stays until it is dismissed.
 * @param {string} text
 */
export function notify(text) {
  isComplaint = false;
  byId("notice").hidden = false;
  byId("notice-text").textContent = text;
}

/**
 * Say why a game did not start. The line goes when another does.
 * @param {string} text
 */
export function complain(text) {
  notify(text);
  isComplaint = true;
}

export function dropComplaint() {
  if (isComplaint) byId("notice").hidden = true;
}

byId("dismiss").onclick = () => {
  byId("notice").hidden = true;
};
