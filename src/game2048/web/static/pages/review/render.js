// Draws the review page from its state.

import { GRADES, VERDICTS } from "../../core/advice/config.js";
import { say } from "../../core/advice/words.js";
import { percent } from "../../core/analysis/chances.js";
import { isFlagged, isPuzzle } from "../../core/review/story.js";
import { DIRECTIONS, isOver, paths, place, slide, toCode } from "../../core/rules/board.js";
import { spawn } from "../../core/rules/spawn.js";
import { RULES } from "../../core/strategy/config.js";
import { habitWords } from "../../core/strategy/habits.js";
import { BoardView } from "../../ui/board.js";
import { Comparison } from "../../ui/comparison.js";
import { announce, assign, byId, make, update, write } from "../../ui/dom.js";
import { capital, commas, counted } from "../../ui/words.js";
import { indexOf } from "./state.js";

/** @import { State } from "./state.js" */

const view = new BoardView(byId("board"));
const comparison = new Comparison(byId("comparison"));
/** What is on the page, so that progress does not interrupt a line or repeat an announcement. */
let drawn = { index: -1, mode: "", answer: /** @type {number | null} */ (null), words: "" };

/** @param {State} state */
export function render(state) {
  renderLesson(state);
  renderTimeline(state);
  renderMove(state);
}

/** @param {State} state */
function renderLesson({ game, isStored, findings, progress, trouble }) {
  const { lesson, moments, remarks } = findings;
  write("summary", `${counted(game.score, "point")} in ${counted(game.turns.length, "move")}`);
  update("working", { hidden: !progress });
  if (progress) {
    write("working-text", progress.label);
    update("done", { value: progress.share });
  }
  update("stopped", { hidden: !trouble });
  write("stopped-text", trouble);
  update("restart", { hidden: !GRADES.REVIEWED_SIZES.includes(game.size.name) });
  update("found", { hidden: !lesson });
  if (!lesson) return;
  update("reviewing", { className: "has-lesson" });
  const [[headline, remedy], { habit }] = [lessonWords(lesson), lesson];
  write("lesson", headline);
  write("remedy", remedy);
  update("rule", {
    hidden: !habit,
    href: `index.html#learn=${habit?.rule}&home=${lesson.home?.name}`,
  });
  update("practise", {
    hidden: !(isStored && moments.some((it) => isPuzzle(remarks.get(it)))),
    href: `practice.html#game=${game.id}`,
  });
}

/**
 * Return the lesson's headline, and the text under it.
 * @param {import("../../platform/reviews/graders.js").Lesson} lesson
 */
function lessonWords({ habit, home, verdict }) {
  if (habit && home) return [`${RULES[habit.rule].title}.`, habitWords(habit, home).join(" ")];
  return home ? [VERDICTS.sound, VERDICTS[verdict]] : [VERDICTS[verdict], ""];
}

/** @param {State} state */
function renderTimeline(state) {
  const [{ game, findings, mode }, index] = [state, indexOf(state)];
  const ariaValueText = placeName(state);
  update("slider", { max: `${game.turns.length}`, value: `${index}`, ariaValueText });
  update("play", { ariaLabel: mode === "playing" ? "Pause" : "Play back" });
  const chips = byId("moments");
  if (findings.lesson && !chips.children.length)
    for (const at of findings.moments.keys()) {
      const ariaLabel = `Key moment ${at + 1}`;
      chips.append(make("button", { type: "button", dataMoment: at, ariaLabel }, `${at + 1}`));
    }
  for (const [at, chip] of [...chips.querySelectorAll("button")].entries())
    assign(chip, { ariaCurrent: findings.moments[at] === index });
}

/** @param {State} state */
function renderMove(state) {
  const [{ game, findings, mode, answer }, index] = [state, indexOf(state)];
  const [board, turn] = [game.boardBefore(index), game.turns.at(index)];
  const remark = findings.remarks.get(index);
  const [tag, sentence] = caption(state);
  const figures =
    remark?.goal && (mode === "looking" || mode === "dragging") ? chances(remark) : "";
  const words = `${placeName(state)}. ${tag && `${tag}. `}${sentence} ${figures}`.trim();
  const before = drawn;
  drawn = { index, mode, answer, words };
  if (JSON.stringify(before) === JSON.stringify(drawn)) return;

  const isCompared = mode === "looking" && Boolean(remark?.lines);
  const isAsked = mode === "trying" || mode === "solved";
  update("reviewing", { dataView: isCompared ? "pair" : "board", dataMode: mode });
  update("comparison", { hidden: !isCompared });
  if (remark && isCompared) comparison.show(board, remark);
  else comparison.rewind();

  const { shown, motion } = arrival(state, before.index);
  view.show(shown, motion);
  const isStill = !isAsked && mode !== "playing";
  update("played", { dataDirection: isStill && turn ? DIRECTIONS[turn.direction] : null });
  update("better", { dataDirection: remark && isCompared ? DIRECTIONS[remark.best] : null });

  write("place", placeName(state));
  update("grade", { textContent: tag, dataBad: Boolean(remark && isFlagged(remark)) && !isAsked });
  // Odds in brackets stay on one line.
  const parts = sentence.split(/(\(.*?\))/);
  byId("why").replaceChildren(...parts.map((it, at) => (at % 2 ? make("span", {}, it) : it)));
  write("chances", figures);
  update("looking", { hidden: mode === "trying" });
  update("trying", { hidden: mode !== "trying" });
  update("try", { ariaDisabled: !remark?.lines });
  update("analyse", { href: `analysis.html#board=${toCode(board)}` });
  update("from-here", {
    href: `index.html#board=${toCode(shown)}&size=${game.size.name}`,
    inert: isOver(shown),
    ariaDisabled: isOver(shown),
  });
  if (mode !== "playing" && mode !== "dragging") announce(words);
}

/**
 * The board to show, and the move that led there if it has just been made.
 * @param {State} state
 * @param {number} lastIndex
 */
function arrival(state, lastIndex) {
  const [{ game, mode, answer }, index] = [state, indexOf(state)];
  const board = game.boardBefore(index);
  if (mode === "solved" && answer !== null) {
    const slid = slide(board, answer).board;
    const tile = spawn(slid, game.seed ?? 0, index);
    return { shown: place(slid, tile), motion: { paths: paths(board, answer), spawn: tile.cell } };
  }
  const turn = game.turns[lastIndex];
  if (!turn || index !== lastIndex + 1 || mode === "dragging") return { shown: board };
  const moved = paths(game.boardBefore(lastIndex), turn.direction);
  return { shown: board, motion: { paths: moved, spawn: turn.spawn.cell } };
}

/** @param {State} state */
function placeName(state) {
  const index = indexOf(state);
  if (index < state.game.turns.length) return `Move ${commas(index + 1)}`;
  return state.game.isOver ? "Game over" : "Last position";
}

/** @type {(state: State) => [tag: string, sentence: string]} */
function caption(state) {
  const [{ game, findings, mode }, index] = [state, indexOf(state)];
  const [turn, remark] = [game.turns.at(index), findings.remarks.get(index)];
  if (!turn || mode === "playing") return ["", ""];
  if (mode === "trying" || mode === "solved") return ["", verdict(state)];
  const played = `You played ${nameOf(turn.direction)}.`;
  if (!remark) return ["", played];
  if (remark.grade === "best") return [remark.exact ? "Best" : "", played];
  if (!remark.why) return ["", `${played} ${nameOf(remark.best)} was a little safer.`];
  const { habit, examples } = findings.lesson ?? {};
  if (habit && examples?.includes(index)) return [RULES[habit.rule].title, say(remark.why)];
  const grade = isFlagged(remark) ? capital(remark.grade) : "Slip";
  return [index === findings.turning ? "Turning point" : grade, say(remark.why)];
}

/**
 * An endgame move's chance of the goal, beside the best move's.
 * @param {import("../../core/review/grading.js").GradedMove} move
 */
function chances({ goal, exact, grade, played, best, value, safety }) {
  const each = [[played, value], ...(grade === "best" ? [] : [[best, safety]])];
  const figures = each.map(([way, it]) => `${nameOf(way)} ${percent(it)}`);
  return `${exact ? "Solved" : "Estimated"} chance of ${goal}: ${figures.join(", ")}`;
}

/** @param {State} state */
function verdict(state) {
  const [{ game, findings, mode, answer }, index] = [state, indexOf(state)];
  if (answer === null) return "Find a better move.";
  const [name, remark] = [nameOf(answer), findings.remarks.get(index)];
  if (mode === "solved")
    return `Yes, ${name} is ${answer === remark?.best ? "the move" : "good too"}.`;
  if (!slide(game.boardBefore(index), answer).moved) return `${name} is blocked. Try another way.`;
  return `Not ${name}${answer === remark?.played ? ": you played that" : ""}. Try another way.`;
}

/** @param {number} direction */
const nameOf = (direction) => capital(DIRECTIONS[direction]);
