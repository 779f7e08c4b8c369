// The table of a game's stages, each with its worst solved endgame.

import { toCode } from "../../core/rules/board.js";
import { byId, make, update } from "../../ui/dom.js";
import { chip, tableRow } from "../../ui/tables.js";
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
  const name = jumpTo(first, chip(goal), " ", make("small", {}, notes.filter(Boolean).join(", ")));
  const figures = [commas(moves), PERCENT.format(accuracy), SIGNED.format(luck).replace("-", "−")];
  return tableRow(name, figures);
}

/** @type {(game: Game, endgame: Endgame) => HTMLElement} */
function endgameRow(game, { goal, first, worst, accuracy }) {
  const href = `practice.html#drill=${toCode(game.boardBefore(first))}`;
  const cells = [PERCENT.format(accuracy), make("a", { className: "quiet", href }, "Drill")];
  const row = tableRow(jumpTo(worst, `Worst endgame: the ${goal}`), cells, "endgame");
  row.cells[0].colSpan = 2;
  return row;
}

/** @type {(index: number, ...label: (Node | string)[]) => HTMLElement} */
const jumpTo = (index, ...label) =>
  make("button", { type: "button", className: "quiet", dataMove: index }, ...label);
