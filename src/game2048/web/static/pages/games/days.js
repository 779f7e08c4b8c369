// Past daily games: each day's first try.

import { byId, make } from "../../ui/dom.js";
import { copy, dailyLine } from "../../ui/sharing.js";
import { counted } from "../../ui/words.js";

/** @import { Summary } from "../../platform/storage/archive.js" */

const SHOWN = 7;
const DAYS = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeZone: "UTC" });

/**
 * @param {Summary[]} rows
 * @param {(line: string) => void} say
 */
export function showDays(rows, say) {
  // Two devices can each have had a first try. The earlier counts.
  const tries = rows.filter((row) => row.day && !row.practice).sort((a, b) => b.time - a.time);
  const firsts = [...new Map(tries.map((row) => [row.day ?? "", row]))];
  const items = firsts
    .sort(([a], [b]) => b.localeCompare(a))
    .map(([day, row]) => {
      const onclick = async () => say(await copy(dailyLine(row)));
      return make(
        "li",
        {},
        make("span", { className: "chip", dataTile: row.tile }, `${row.tile}`),
        make(
          "span",
          {},
          make("strong", {}, counted(row.score, "point")),
          DAYS.format(Date.parse(day)),
        ),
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
