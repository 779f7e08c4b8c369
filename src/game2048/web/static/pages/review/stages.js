// The table of a game's stages, each with its worst solved endgame.

import { toCode } from "../../core/rules/board.js";
import { boardAt } from "../../platform/reviews/graders.js";
import { byId, make, update } from "../../ui/dom.js";
import { commas } from "../../ui/words.js";

/** @import { Endgame, Stage } from "../../core/review/stages.js" */
/** @import { Game } from "../../core/rules/game.js" */

const PERCENT = new Intl.NumberFormat("en", { style: "percent", minimumFractionDigits: 1 });
const SIGNED = new Intl.NumberFormat("en", { style: "percent", signDisplay: "exceptZero" });

/** By first move. Stages finish out of order, and one that is drawn stays, as it may have focus. */
const drawn = new Map();

/** @param {import("./state.js").State} state */
export function renderStages({ game, findings: { stages } }) {
  // Until the win a game has one stage, which would tell a beginner nothing.
  for (const id of ["stages-so-far", "all-stages"])
    update(id, { hidden: !(stages.length && game.won) });
  for (const stage of stages.filter((it) => !drawn.has(it.first))) {
    const rows = make("tbody", {}, stageRow(game, stage));
    if (stage.endgame) rows.append(endgameRow(game, stage.endgame));
    const next = stages.find((it) => it.first > stage.first && drawn.has(it.first));
    byId("stage-table").insertBefore(rows, drawn.get(next?.first) ?? null);
    drawn.set(stage.first, rows);
  }
}

/** @type {(game: Game, stage: Stage) => HTMLElement} */
function stageRow(game, { goal, beside, made, first, moves, accuracy, luck }) {
  const notes = [beside && `beside ${beside}`, !made && (game.isOver ? "lost" : "not yet")];
  const chip = make("span", { className: "chip", dataTile: goal }, `${goal}`);
  const name = jumpTo(first, chip, " ", make("small", {}, notes.filter(Boolean).join(", ")));
  const figures = [commas(moves), PERCENT.format(accuracy), SIGNED.format(luck).replace("-", "−")];
  return make("tr", {}, name, ...figures.map((it) => make("td", {}, it)));
}

/** @type {(game: Game, endgame: Endgame) => HTMLElement} */
function endgameRow(game, { goal, first, worst, accuracy }) {
  const href = `practice.html#drill=${toCode(boardAt(game, first))}`;
  const name = jumpTo(worst, `Worst endgame: the ${goal}`);
  name.colSpan = 2;
  const cells = [PERCENT.format(accuracy), make("a", { className: "quiet", href }, "Drill")];
  return make("tr", { className: "endgame" }, name, ...cells.map((it) => make("td", {}, it)));
}

/** @type {(index: number, ...label: (Node | string)[]) => HTMLTableCellElement} */
const jumpTo = (index, ...label) =>
  make(
    "th",
    { scope: "row" },
    make("button", { type: "button", className: "quiet", dataMove: index }, ...label),
  );
