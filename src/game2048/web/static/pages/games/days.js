// Past daily games: each day's first try.

import { isRetry } from "../../platform/storage/history.js";
import { byId, make } from "../../ui/dom.js";
import { copy, dailyLine } from "../../ui/sharing.js";
import { chip } from "../../ui/tables.js";
import { counted, dayLabel } from "../../ui/words.js";

/** @import { Summary } from "../../platform/storage/durable.js" */

const SHOWN = 7;

/**
 * @param {Summary[]} rows
 * @param {(line: string) => void} say
 */
export function showDays(rows, say) {
  const items = rows
    .filter((row) => row.day && !isRetry(row))
    .sort((a, b) => `${b.day}`.localeCompare(`${a.day}`))
    .map((row) => {
      const onclick = async () => say(await copy(dailyLine(row)));
      return make(
        "li",
        {},
        chip(row.tile),
        make("span", {}, make("strong", {}, counted(row.score, "point")), dayLabel(`${row.day}`)),
        row.over
          ? make("button", { className: "quiet", onclick }, "Copy result")
          : make("a", { className: "quiet", href: `index.html#resume=${row.id}` }, "Play on"),
      );
    });
  byId("days").hidden = !items.length;
  byId("recent-days").replaceChildren(...items.slice(0, SHOWN));
  byId("earlier").hidden = items.length <= SHOWN;
  byId("earlier-days").replaceChildren(...items.slice(SHOWN));
}
