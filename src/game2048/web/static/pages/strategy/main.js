// Turns the strategy page's words and boards to the player's own corner.

import { HOMES } from "../../core/strategy/config.js";
import { tally } from "../../core/strategy/habits.js";
import { sayAt } from "../../core/strategy/home.js";
import { list, open } from "../../platform/storage/history.js";
import { byId } from "../../ui/dom.js";
import "../common.js";

// A shorter game shows no corner yet.
const FEWEST_MOVES = 30;

const choice = byId("home", HTMLSelectElement);
const boards = [...document.querySelectorAll(".choices .board")].map((grid) => ({
  grid,
  written: [...grid.children],
}));

function turn() {
  const home = HOMES[choice.selectedIndex];
  for (const word of document.querySelectorAll("[data-word]"))
    word.textContent = sayAt(home, `{${word.getAttribute("data-word")}}`);
  for (const { grid, written } of boards) {
    const cells = written.map((_, cell) => written[home.cells.indexOf(cell)]);
    const tiles = cells.map((cell) => cell.textContent || "empty");
    const rows = [0, 4, 8, 12].map((first) => tiles.slice(first, first + 4).join(", "));
    grid.replaceChildren(...cells);
    grid.parentElement?.setAttribute("aria-label", rows.join("; "));
  }
  // Where a step right and a step down on the written board lead on this one.
  const axes = [1, 4].flatMap((cell) => {
    const step = home.cells[cell] - home.cells[0];
    return [step % 4, Math.trunc(step / 4)];
  });
  byId("path").style.transform = `matrix(${axes}, 0, 0)`;
}

/** Return the latest game that shows where the player builds, if there is one. */
async function latestGame() {
  const rows = await list();
  const row = rows.find((it) => it.size === "4x4" && it.moves >= FEWEST_MOVES && !it.deleted);
  return row && open(row.id);
}

choice.onchange = turn;
// With no game to read, the page stays as it is written.
const game = await latestGame().catch(() => null);
if (game) choice.value = tally(game).home.name;
turn();
