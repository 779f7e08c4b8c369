// The figures and the chart at the top of the Games page.

import { bests } from "../storage/bests.js";
import { byId, make, setText } from "../view/dom.js";
import { commas, counted } from "../view/words.js";
import { isWin } from "./list.js";

const CHARTED = 40;

/** @param {import("./list.js").Row[]} rows Newest first. */
export function showStatistics(rows) {
  // The game in progress counts once it has a result.
  const played = rows.filter((row) => !row.record.practice && (row.id || row.over || isWin(row)));
  // Imports can bring one game at several stages. The furthest counts.
  const byLength = [...played].sort((a, b) => a.moves - b.moves);
  const furthest = new Map(byLength.map((row) => [`${row.record.date} ${row.record.seed}`, row]));
  const counting = new Set(furthest.values());
  const games = played.filter((row) => counting.has(row));
  const best = bests();
  const share = games.filter(isWin).length / games.length;
  setText(byId("stat-games"), commas(games.length));
  setText(byId("stat-wins"), games.length ? `${Math.round(100 * share)}%` : "–");
  for (const name of /** @type {const} */ (["score", "fewest_moves", "lowest_score"]))
    setText(byId(`stat-${name}`), best[name] === undefined ? "–" : commas(best[name]));

  const recent = games.slice(0, CHARTED).reverse();
  const top = Math.max(1, ...recent.map((row) => row.score));
  const bars = recent.map((row) => {
    const bar = make("span", {
      title: counted(row.score, "point"),
      className: isWin(row) ? "won" : "",
    });
    bar.style.height = `${(100 * row.score) / top}%`;
    return bar;
  });
  byId("trend").hidden = recent.length < 2;
  byId("bars").replaceChildren(...bars);
  byId("bars").ariaLabel = `Scores, oldest first: ${recent.map((row) => row.score).join(", ")}`;
  setText(
    byId("trend-text"),
    `Your last ${recent.length} scores, up to ${commas(top)}. Wins are gold.`,
  );
}
