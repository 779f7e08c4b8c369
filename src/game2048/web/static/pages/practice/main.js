// Sets rounds of puzzles, and turns input into changes of the Practice page's state.

import { DIRECTIONS, slide } from "../../core/rules/board.js";
import { gradeOne } from "../../platform/reviews/graders.js";
import { putNote } from "../../platform/storage/notes.js";
import { announce, byId, focus } from "../../ui/dom.js";
import { actionFor } from "../../ui/keys.js";
import { onSwipe } from "../../ui/swipe.js";
import { capital } from "../../ui/words.js";
import { boardOf, isRightAnswer, loadPuzzles } from "./puzzles.js";
import { render } from "./render.js";
import { afterAnswer, extraRound, nextRound } from "./schedule.js";
import { disguised } from "./turning.js";
import "../common.js";

/** @import { Puzzle } from "./puzzles.js" */

const topic = byId("topic", HTMLSelectElement);
const link = () => new URLSearchParams(location.hash.slice(1));
const { puzzles, standings, isWhole } = await loadPuzzles(link().get("game"));
byId("trouble").hidden = isWhole;
/** @type {import("./render.js").State} */
const state = {
  chosen: [],
  standings,
  round: [],
  results: [],
  shown: null,
  isBack: false,
  answer: null,
};

/** @type {typeof import("./drills.js") | undefined} */
let drills;

/** Show the drills if the address names them, and otherwise puzzles. */
async function followLink() {
  const isDrill = () => link().has("drill") || link().has("drills");
  if (isDrill()) drills ??= await import("./drills.js");
  drills?.open(link());
  if (!isDrill()) return chooseTopic(link().get("game"));
  state.shown = null;
  topic.value = "drills";
}

/**
 * Start a round on the topic or the game that the address names, or else on all the puzzles.
 * @param {string | null} game
 */
function chooseTopic(game) {
  topic.value = game ? "own" : location.hash.slice(1);
  topic.selectedIndex = Math.max(topic.selectedIndex, 0);
  state.chosen = puzzles.filter((puzzle) => {
    const topics = ["", puzzle.level, `rule=${puzzle.theme}`];
    return game ? puzzle.game === game : topics.includes(topic.value);
  });
  // The browser keeps this across a reload, and across a visit to another page and back.
  const { boards = [], results = [] } = history.state ?? {};
  const round = boards.map((/** @type {string} */ code) => puzzles.find((it) => it.board === code));
  if (round.length && round.every(Boolean)) startRound(round, results);
  else startRound(nextRound(state.chosen, standings, new Date()));
}

/** @type {(round: Puzzle[], results?: boolean[]) => void} */
function startRound(round, results = []) {
  Object.assign(state, { round, results });
  rememberRound();
  setNext();
}

/** A finished round is forgotten, so that the next visit begins another. */
function rememberRound() {
  const { round, results } = state;
  const boards = results.length && results.length < round.length ? round.map((it) => it.board) : [];
  history.replaceState({ boards, results }, "");
}

function setNext() {
  const puzzle = state.round.at(state.results.length);
  const tries = (puzzle && standings.get(puzzle.board)?.tries) ?? 0;
  const shown = puzzle ? disguised(puzzle, tries) : null;
  Object.assign(state, { shown, isBack: tries > 0, answer: null });
  render(state);
  // If the solver fails to load, only the mistake stored with the puzzle is explained.
  if (shown) explainOtherMoves(shown).catch(() => {});
}

/**
 * A review explains only the move that was played. This does the rest while the player thinks.
 * @param {Puzzle} shown
 */
async function explainOtherMoves(shown) {
  const board = boardOf(shown);
  for (const played of DIRECTIONS.keys()) {
    const isKnown = played === shown.best || shown.mistakes.some((it) => it.played === played);
    if (isKnown || !slide(board, played).moved) continue;
    const { best, why, lines } = await gradeOne(board, played);
    if (best === played) shown.equals = [...(shown.equals ?? []), played];
    else if (best === shown.best && why && lines)
      shown.mistakes = [...shown.mistakes, { played, why, lines }];
  }
}

/** @param {number | "skipped"} answer */
function give(answer) {
  const { shown, round, results } = state;
  if (!shown || state.answer !== null) return;
  if (answer !== "skipped" && !slide(boardOf(shown), answer).moved)
    return announce(`${capital(DIRECTIONS[answer])} moves nothing.`);
  const [puzzle, isRight] = [round[results.length], isRightAnswer(shown, answer)];
  const standing = afterAnswer(puzzle, standings.get(puzzle.board), isRight, new Date());
  standings.set(puzzle.board, standing);
  putNote("puzzle", puzzle.board, standing);
  results.push(isRight);
  rememberRound();
  state.answer = answer;
  render(state);
  focus("next");
}

/** @type {Record<string, () => void>} */
const actions = {
  ...Object.fromEntries(DIRECTIONS.map((name, way) => [name, () => give(way)])),
  skip: () => give("skipped"),
  next() {
    setNext();
    focus(state.shown ? "board" : "more");
  },
  more() {
    const round = nextRound(state.chosen, standings, new Date());
    startRound(round.length ? round : extraRound(state.chosen, standings));
    focus("board");
  },
};

addEventListener("click", ({ target }) => {
  const action = target instanceof Element && target.closest("button")?.dataset.action;
  if (action && !drills?.act(action)) actions[action]();
});
addEventListener("keydown", (event) => {
  const action = actionFor(event) ?? "";
  const way = DIRECTIONS.indexOf(action);
  if (action && drills?.act(event.repeat ? "" : action)) return event.preventDefault();
  if (way < 0 || !state.shown) return;
  event.preventDefault();
  if (!event.repeat) give(way);
});
onSwipe(byId("stage"), (way) => drills?.act(DIRECTIONS[way]) || give(way));
topic.onchange = () => {
  location.replace(`#${topic.value}`);
};
addEventListener("hashchange", followLink);
followLink();
