// The pieces that tables and lists of games are made of.

import { make } from "./dom.js";

/** @param {number} tile */
export const chip = (tile) => make("span", { className: "chip", dataTile: tile }, `${tile}`);

/** @type {(heading: Node | string, cells: (Node | string)[], className?: string) => HTMLTableRowElement} */
export const tableRow = (heading, cells, className = "") =>
  make(
    "tr",
    { className },
    make("th", { scope: "row" }, heading),
    ...cells.map((it) => make("td", {}, it)),
  );
