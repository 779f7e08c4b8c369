// Turns input into changes of the analysis board's state.

import { boardUnder, symmetriesOf } from "../../core/analysis/symmetry.js";
import { cellName, checked, DIRECTIONS, emptyCells, tileOf } from "../../core/rules/board.js";
import { parseBoard } from "../../core/rules/notation.js";
import { BoardError, sizeNamed, sizeOf } from "../../core/rules/size.js";
import { Analyst } from "../../platform/solver/analyst.js";
import { nullIfUnavailable } from "../../platform/storage/database.js";
import { sync } from "../../platform/storage/durable.js";
import { countHelp } from "../../platform/storage/help.js";
import { add } from "../../platform/storage/history.js";
import { settings } from "../../platform/storage/settings.js";
import { announce, byId, focus, update } from "../../ui/dom.js";
import { actionFor, isTaken } from "../../ui/keys.js";
import { chancesWords, motionOf, moveWords } from "../../ui/playout.js";
import { copy, fragmentOf } from "../../ui/sharing.js";
import { onSwipe } from "../../ui/swipe.js";
import { capital } from "../../ui/words.js";
import { lastMove, render } from "./render.js";
import { boardIn, EFFORTS, keep, openBoard, openState } from "./state.js";
import "../common.js";

/** @import { Board } from "../../core/rules/board.js" */

// After a crash, this brings back the games in progress and the last line.
await sync();
const [state, analyst] = [openState(), new Analyst(draw)];
const [text, size] = [byId("text", HTMLTextAreaElement), byId("size", HTMLSelectElement)];
const shown = () => state.draft ?? state.line.board;

/** What a screen reader is to hear with the next analysis, and the last one that it heard. */
const speech = { news: "", told: /** @type {unknown} */ (null) };

function draw() {
  const { line, draft, effort } = state;
  const isLooking = !draft && line.slide === null;
  if (isLooking) analyst.want([line.board], effort);
  if (!draft && line.last) analyst.want([line.last.board]);
  render(state, analyst);
  const analysis = isLooking && analyst.about(line.board);
  const advised = [line.board, line.last?.board ?? line.board].filter(analyst.about);
  update("helped", { hidden: !advised.filter(countHelp).length });
  if (!analysis || analysis === speech.told) return;
  const chances = analysis.values.length ? chancesWords(analysis) : "No move is left.";
  announce([speech.news, ...(speech.news ? lastMove(state, analyst) : []), chances].join(" "));
  Object.assign(speech, { news: "", told: analysis });
}

/**
 * The one way in which the page changes.
 * @param {() => unknown} change
 * @param {string} lead What goes before the cause, if it fails.
 */
function apply(change, lead = "") {
  const [before, wasPlacing] = [shown(), state.line.slide !== null];
  Object.assign(state, { message: "", error: "", motion: undefined });
  try {
    change();
  } catch (error) {
    if (!(error instanceof BoardError)) throw error;
    state.error = `${capital(lead + error.message)}.`;
  }
  if (shown() !== before) state.effort = EFFORTS[0];
  draw();
  keep(state);
  if (state.line.slide !== null && !state.draft)
    byId("spots").children[state.cursor].querySelector("button")?.focus({ preventScroll: true });
  else if (wasPlacing && document.activeElement !== text) focus("board");
  if (state.error) byId("error").scrollIntoView({ block: "nearest" });
  else writeAddress();
}

function writeAddress() {
  const fragment = fragmentOf(state.line.game.board);
  try {
    if (fragment !== location.hash) history.replaceState(null, "", fragment);
  } catch {
    // Safari refuses while a held key changes it many times a second.
  }
}

/** @param {number} direction */
function move(direction) {
  const { line, draft } = state;
  if (draft) return point(nearest([...draft.keys()], direction));
  if (line.slide !== null) state.cursor = nearest(emptyCells(line.board), direction);
  else if (!line.move(direction)) announce(`${capital(DIRECTIONS[direction])} is blocked.`);
  else {
    if (state.isPlacing) state.cursor = emptyCells(line.board)[0];
    else place();
    state.motion = motionOf(line);
  }
}

/** @param {import("../../core/rules/spawn.js").Spawn} [spawn] */
function place(spawn) {
  if (state.line.slide === null) return;
  state.line.place(spawn);
  speech.news = moveWords(state.line);
  state.motion = { ...motionOf(state.line), paths: [] };
}

/**
 * Return the nearest of these cells in a direction from the cursor, or else the cursor.
 * @type {(cells: number[], direction: number) => number}
 */
function nearest(cells, direction) {
  const [{ columns }, from] = [sizeOf(shown()), state.cursor];
  const distance = (/** @type {number} */ cell) => {
    const right = (cell % columns) - (from % columns);
    const down = (cell - from - right) / columns;
    const ahead = [-down, right, down, -right][direction];
    return ahead > 0 ? ahead + 2 * Math.abs(direction & 1 ? down : right) : 0;
  };
  return cells.filter(distance).sort((a, b) => distance(a) - distance(b))[0] ?? from;
}

/** @param {number} cell */
function point(cell) {
  state.cursor = cell;
  announce(`${capital(cellName(cell, shown()))}: ${tileOf(shown()[cell]) || "empty"}.`);
}

/** @param {Board} board */
function show(board) {
  if (!state.draft) return openBoard(state, board);
  state.draft = board;
  state.cursor %= board.length;
}

/** @param {string} source */
function read(source) {
  // A link knows its size, but three rows could be four with one missing.
  const link = /[#&]board=[^\s"'<>)]*\w/.exec(source)?.[0];
  return (link && boardIn(link)) || parseBoard(source, sizeOf(shown()).name);
}

/** @type {Record<string, (value: string) => unknown>} */
const ACTIONS = {
  ...Object.fromEntries(DIRECTIONS.map((name, direction) => [name, () => move(direction)])),
  best() {
    const best = !state.draft && state.line.slide === null && analyst.about(shown())?.values[0];
    if (best) move(best[0]);
  },
  place2: (cell) => place({ cell: Number(cell), tile: 2 }),
  place4: (cell) => place({ cell: Number(cell), tile: 4 }),
  random: () => place(),
  placing() {
    state.isPlacing = !state.isPlacing;
    place();
  },
  back() {
    if (state.draft) state.draft = null;
    else if (state.line.last) state.line.back();
    else state.line = state.earlier.pop() ?? state.line;
  },
  forward() {
    if (state.draft || !state.line.next) return;
    state.line.forward();
    speech.news = moveWords(state.line);
    state.motion = motionOf(state.line);
  },
  deeper() {
    const { effort = 1 } = analyst.about(shown()) ?? {};
    state.effort = EFFORTS.find((it) => it > effort) ?? effort;
  },
  retry: () => analyst.reset(),
  turn: () => show(boardUnder(symmetriesOf(shown())[1], shown())),
  mirror: () => show(boardUnder({ isMirrored: true, quarters: 0 }, shown())),
  edit() {
    state.draft = shown();
    point(0);
    focus("board");
  },
  tile(rank) {
    state.draft = checked(shown().map((it, cell) => (cell === state.cursor ? Number(rank) : it)));
    point((state.cursor + 1) % state.draft.length);
  },
  clear: () => Object.assign(state, { draft: sizeNamed(size.value).empty, cursor: 0 }),
  done() {
    openBoard(state, shown());
    focus("board");
  },
  type() {
    text.focus();
    text.select();
  },
  async link() {
    const address = new URL(fragmentOf(shown()), location.href).href;
    state.message = await copy(address, "a link to this position.");
    draw();
  },
  async review() {
    const kept = await add([state.line.game]).catch(nullIfUnavailable);
    if (kept) return location.assign(`review.html#game=${kept[0].id}`);
    state.error = "The browser’s database is missing or full, so this line cannot be kept.";
    draw();
  },
};

/** @type {Record<string, string>} */
const LETTERS = {
  ...{ b: "best", u: "back", f: "forward", t: "deeper", n: "placing", r: "random" },
  ...{ e: "type", q: "turn", m: "mirror", c: "link" },
};

/** @param {KeyboardEvent} event */
function actionForKey(event) {
  const { key, ctrlKey, metaKey, altKey, target } = event;
  // Shift may stay, because some layouts need it for digits.
  const isDigit = ["2", "4"].includes(key) && !(ctrlKey || metaKey || altKey) && target !== text;
  if (isDigit && !state.draft) return `place${key}`;
  if (isTaken(event)) return undefined;
  if (key === "Backspace" || (key === "Escape" && state.draft)) return "back";
  if (key === "Enter" && state.draft && target === byId("board")) return "done";
  const direction = DIRECTIONS.find((name) => name === actionFor(event));
  return direction ?? (settings().letters ? LETTERS[key.toLowerCase()] : undefined);
}

/** @type {(action: string, value?: string) => void} */
const act = (action, value = `${state.cursor}`) => apply(() => ACTIONS[action](value));

addEventListener("keydown", (event) => {
  const action = actionForKey(event);
  if (!action) return;
  event.preventDefault();
  act(action);
});
addEventListener("click", ({ target }) => {
  if (!(target instanceof Element)) return;
  const [button, cell] = [target.closest("button"), target.closest("[data-cell]")];
  if (button?.dataset.action) act(button.dataset.action, button.value);
  else if (cell && state.draft) apply(() => point(Number(cell.getAttribute("data-cell"))));
});
addEventListener("paste", ({ target, clipboardData }) => {
  if (target !== text) apply(() => show(read(clipboardData?.getData("text") ?? "")));
});
onSwipe(byId("stage"), (way) => !state.draft && state.line.slide === null && act(DIRECTIONS[way]));
byId("spots").addEventListener("focusin", ({ target }) => {
  state.cursor = Number(/** @type {HTMLButtonElement} */ (target).value);
});
size.onchange = () => act("clear");
text.onfocus = () => text.select();
text.oninput = () => apply(() => text.value.trim() && show(read(text.value)));
text.onkeydown = (event) => {
  // Until the text is a whole board, Enter begins its next row.
  if (event.key !== "Escape" && (event.key !== "Enter" || state.error)) return;
  event.preventDefault();
  focus("board");
  apply(() => event.key === "Enter" && openBoard(state, shown()));
};

function followLink() {
  apply(() => {
    const board = boardIn(location.hash);
    if (board) openBoard(state, board);
  }, "the link’s board did not open: ");
}
addEventListener("keyup", () => state.error || writeAddress());
addEventListener("hashchange", followLink);
update("analysis", { hidden: false });
followLink();
// An opening that nobody asked for is not worth going back to.
state.earlier = state.earlier.filter((line) => line.last || line.next);
draw();
