// The figures and the chart at the top of the Games page.

import { sizeNamed } from "../../core/rules/size.js";
import { bestName } from "../../core/session/bests.js";
import { store } from "../../platform/storage/store.js";
import { byId, make, update, write } from "../../ui/dom.js";
import { commas, counted, duration } from "../../ui/words.js";

const CHARTED = 40;

/** @import { Summary } from "../../platform/storage/durable.js" */

/**
 * @param {Summary[]} games Newest first.
 * @param {Summary[]} ended Those that are over or abandoned.
 * @param {string} size
 */
export function showStatistics(games, ended, size) {
  const wins = games.filter((row) => row.won).length;
  const decided = wins + ended.filter((row) => !row.won).length;
  write("stat-games", commas(games.length));
  write("stat-wins", decided ? `${Math.round((100 * wins) / decided)}%` : "–");
  const [all, { winningTile }] = [store.bests(), sizeNamed(size)];
  /** @type {(id: string, name: string, format: (figure: number) => string) => void} */
  const showBest = (id, name, format) => {
    const figure = all[bestName(name, size)];
    write(`stat-${id}`, figure === undefined ? "–" : format(figure));
  };
  for (const name of ["score", "unhelped_score", "fewest_moves", "lowest_score"])
    showBest(name, name, commas);
  showBest("fastest", `time_to_${winningTile}`, duration);
  write("goal", `${winningTile}`);

  const recent = ended.slice(0, CHARTED).reverse();
  const top = Math.max(1, ...recent.map((row) => row.score));
  const bars = recent.map((row) => {
    const bar = make("span", {
      title: counted(row.score, "point"),
      className: row.won ? "won" : "",
    });
    bar.style.height = `${(100 * row.score) / top}%`;
    return bar;
  });
  byId("trend").hidden = recent.length < 2;
  byId("bars").replaceChildren(...bars);
  update("bars", {
    ariaLabel: `Scores, oldest first: ${recent.map((row) => row.score).join(", ")}`,
  });
  write("trend-text", `Your last ${recent.length} scores, up to ${commas(top)}. Wins are gold.`);
}
