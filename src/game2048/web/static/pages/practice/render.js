// Draws the Practice page from its state.

import { say } from "../../core/advice/words.js";
import { DIRECTIONS, slide } from "../../core/rules/board.js";
import { RULES } from "../../core/strategy/config.js";
import { BoardView } from "../../ui/board.js";
import { Comparison } from "../../ui/comparison.js";
import { announce, assign, byId, make, update, write } from "../../ui/dom.js";
import { capital, counted } from "../../ui/words.js";
import { boardOf, isRightAnswer } from "./puzzles.js";
import { daysUntil, nextRound } from "./schedule.js";

/** @import { Puzzle } from "./puzzles.js" */
/**
 * @typedef {object} State
 * @property {Puzzle[]} chosen All the puzzles of the chosen topic.
 * @property {Map<string, import("./schedule.js").Standing>} standings
 * @property {Puzzle[]} round
 * @property {boolean[]} results Whether each of the round's answers so far was right.
 * @property {Puzzle | null} shown The puzzle as it is turned, or null between rounds.
 * @property {boolean} isBack It has been seen before.
 * @property {number | "skipped" | null} answer
 */

export const view = new BoardView(byId("board"));
const comparison = new Comparison(byId("comparison"));

/** The views in which each part of the page shows. */
const PARTS = {
  topic: ["board", "pair", "rest", "drills"],
  scene: ["board", "pair", "drill"],
  marks: ["board", "pair", "rest"],
  asking: ["board"],
  comparison: ["pair"],
  answered: ["pair"],
  rest: ["rest"],
  drills: ["drills"],
  drilling: ["drill"],
  feedback: ["drill"],
};

/** @param {string} dataView */
export function showView(dataView) {
  update("practice", { hidden: false, dataView });
  for (const [id, views] of Object.entries(PARTS))
    update(id, { hidden: !views.includes(dataView) });
  if (dataView === "pair") return;
  comparison.rewind();
  update("best", { dataDirection: null });
}

/** @param {State} state */
export function render(state) {
  const { round, results, shown, answer } = state;
  const dataView = !shown ? "rest" : answer === null ? "board" : "pair";
  showView(dataView);
  const current = dataView === "pair" ? results.length - 1 : results.length;
  const marks = round.map((_, at) =>
    make("i", { dataRight: results[at] ?? null, dataCurrent: at === current }),
  );
  byId("marks").replaceChildren(...marks);
  const ariaLabel = `${results.length} of ${round.length} answered`;
  update("marks", { hidden: !round.length, ariaLabel });
  if (shown) renderPuzzle(state, shown);
  else renderRest(state);
}

/** @type {(state: State, shown: Puzzle) => void} */
function renderPuzzle({ round, results, standings, answer, isBack }, shown) {
  const board = boardOf(shown);
  view.show(board);
  for (const button of byId("asking").querySelectorAll("button")) {
    const way = DIRECTIONS.indexOf(button.dataset.way ?? "");
    assign(button, { ariaDisabled: way >= 0 && !slide(board, way).moved });
  }
  if (answer === null) {
    const source = shown.level === "own" ? "From your game" : capital(`${shown.level}`);
    const note = isBack ? `${source}, seen from another side` : source;
    caption("Which way is best?", "", note);
    return announce(`Which way is best? ${note}`);
  }

  const [isRight, best] = [isRightAnswer(shown, answer), capital(DIRECTIONS[shown.best])];
  update("best", { dataDirection: DIRECTIONS[shown.best] });
  update("analyse", { href: `analysis.html#board=${shown.board}` });
  const mistake = shown.mistakes.find((it) => it.played === answer) ?? shown.mistakes[0];
  const labels = [
    mistake.played === answer ? "You played" : "Worse:",
    answer === shown.best ? "You played" : "Best:",
  ];
  comparison.show(board, mistake, labels);
  const verdict = answer === "skipped" ? "" : isRight ? "Yes, " : "No, ";
  const { owed = 0, due = 0 } = standings.get(round[results.length - 1].board) ?? {};
  const note = owed ? `This one comes back ${when(due)}.` : "";
  const isEqual = isRight && answer !== shown.best;
  const headline = isEqual ? `Yes, that is as good as ${best}.` : `${verdict}${best} is best.`;
  caption(headline, say(mistake.why), note, verdict ? isRight : undefined);
  announce(`${headline} ${say(mistake.why)} ${note}`);
  const rule = Object.entries(RULES).find(([name]) => name === shown.theme)?.[1];
  update("rule", {
    href: `strategy.html#${rule ? `rule-${shown.theme}` : "ladder"}`,
    textContent: rule ? `Rule: ${rule.title}` : "Read more",
  });
}

/** @param {State} state */
function renderRest({ chosen, standings, results }) {
  const met = chosen.flatMap((it) => standings.get(it.board) ?? []);
  const waiting = met.filter((it) => it.owed).map((it) => it.due);
  const hasMore = nextRound(chosen, standings, new Date()).length > 0;
  const score = `${results.filter(Boolean).length} of ${results.length} right`;
  const title = results.length ? score : chosen.length ? "All done for now" : "No puzzles here yet";
  write("rest-title", title);
  const parts = {
    done: met.length - waiting.length,
    waiting: waiting.length,
    fresh: chosen.length - met.length,
  };
  for (const [name, count] of Object.entries(parts)) {
    byId(`${name}-bar`).style.flexGrow = `${count}`;
    write(`${name}-count`, `${count}`);
  }
  update("standing", { hidden: !chosen.length });
  update("none", { hidden: chosen.length > 0 });
  const first = Math.min(...waiting);
  const soonest = counted(waiting.filter((it) => it === first).length, "puzzle");
  const note = waiting.length ? `${soonest} will be back ${when(first)}.` : "";
  write("rest-note", note);
  update("more", {
    hidden: !chosen.length,
    className: hasMore ? "primary" : "",
    textContent: hasMore ? "Another round" : "Practise anyway",
  });
  caption("", "", "");
  announce(`${title}. ${note}`);
}

/** @type {(headline: string, why: string, note: string, isRight?: boolean) => void} */
export function caption(headline, why, note, isRight) {
  update("headline", { textContent: headline, dataRight: isRight ?? null });
  write("why", why);
  write("note", note);
}

/** @param {number} due */
function when(due) {
  const days = daysUntil(due, new Date());
  return days > 1 ? `in ${days} days` : days === 1 ? "tomorrow" : "today";
}
