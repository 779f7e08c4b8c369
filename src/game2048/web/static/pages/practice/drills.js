// Runs the endgame drills. It loads only when the player asks for them.

import { Line } from "../../core/analysis/line.js";
import { isResult, score } from "../../core/drills/scoring.js";
import { DRILLS, variedStart } from "../../core/drills/starts.js";
import { dumps } from "../../core/records/record.js";
import { DIRECTIONS, fromCode } from "../../core/rules/board.js";
import { Game } from "../../core/rules/game.js";
import { BoardError } from "../../core/rules/size.js";
import { recentHome } from "../../core/strategy/home.js";
import { Analyst } from "../../platform/solver/analyst.js";
import { nullIfUnavailable } from "../../platform/storage/database.js";
import { countHelp } from "../../platform/storage/help.js";
import { list, readable } from "../../platform/storage/history.js";
import * as local from "../../platform/storage/local.js";
import { allNotes, putNote } from "../../platform/storage/notes.js";
import { store } from "../../platform/storage/store.js";
import { announce, byId, focus } from "../../ui/dom.js";
import { motionOf, moveWords } from "../../ui/playout.js";
import { capital } from "../../ui/words.js";
import { renderDrill, renderList } from "./drills-render.js";

/** @import { Board } from "../../core/rules/board.js" */
/** @import { Drill } from "./drills-render.js" */

const reading = Promise.all([list(), allNotes("review"), allNotes("drill")]);
const [rows, reviews, notes] = (await reading.catch(nullIfUnavailable)) ?? [
  [],
  new Map(),
  new Map(),
];
const results = [...notes.values()].filter(isResult);
const analyst = new Analyst(draw);
const feedback = byId("feedback", HTMLSelectElement);
feedback.value = local.getFields("drill").feedback === "end" ? "end" : "move";

/** @type {Drill | null} The one on the screen. */
let drill = null;

/**
 * Show what a fragment names: the list, a drill, or with neither nothing.
 * @param {URLSearchParams} link
 */
export function open(link) {
  const name = link.get("drill")?.trim().toLowerCase();
  drill = null;
  analyst.failure = "";
  if (link.has("drills")) renderList(ownEndgames(), results);
  if (name === undefined) return;
  const title = DRILLS.find((it) => it.name === name)?.title ?? "Your endgame";
  drill = { name, title, line: null, goal: 0, isEnded: false, trouble: "", news: "" };
  const kept = local.getFields("drill");
  const game = kept.name === name && readable(local.fieldsIn(kept.record));
  const isEnded = !!game && notes.has(game.id);
  // A finished try shows again only on coming back to it, as from one of its moves.
  if (game && (!isEnded || history.state?.ended === game.id))
    Object.assign(drill, { line: new Line(game), goal: kept.goal, isEnded });
  else deal(drill);
  draw();
}

/** Return the worst endgame of each of the player's reviewed games, the newest first. */
function ownEndgames() {
  return rows.flatMap(({ id, isMine, deleted, time }) => {
    const { board, goal } = reviews.get(id)?.endgame ?? {};
    const isSound = /^[0-9a-h]{16}$/.test(board) && Number.isInteger(goal);
    return isMine !== false && !deleted && isSound ? { name: board, goal, time } : [];
  });
}

/**
 * Return a formation as it stands in the corner where the player builds.
 * @param {Board} board Built at the top left.
 */
function atHome(board) {
  const { cells } = recentHome(store.recall("4x4") ?? new Game());
  // A home's cells are listed for the bottom left.
  return board.map((_, cell) => board[cells.indexOf(cell) ^ 12]);
}

/** @param {Drill} asked */
async function deal(asked) {
  Object.assign(asked, { line: null, isEnded: false, trouble: "" });
  const listed = DRILLS.find((it) => it.name === asked.name);
  try {
    const model = listed ? atHome(fromCode(listed.board)) : fromCode(asked.name);
    const goal = (await analyst.ask(model))?.goal;
    // The first try at the player's own endgame starts exactly as it did in their game.
    const isVaried = listed || results.some((it) => it.drill === asked.name);
    if (goal && analyst.about(model)?.values.length) {
      const board = isVaried ? await variedStart(model, (it) => analyst.ask(it)) : model;
      Object.assign(asked, { line: new Line(new Game({ board })), goal });
    } else if (listed) analyst.failure ||= "the first use of this endgame needs a connection";
    else if (!analyst.failure)
      asked.trouble = "That is no endgame that the solver solves, or its table needs a connection.";
  } catch (error) {
    if (!(error instanceof BoardError)) throw error;
    asked.trouble = `The link names no drill, and no position (${error.message}).`;
  }
  draw();
}

function draw() {
  if (!drill) return;
  const { name, line, goal } = drill;
  const standing = line && score(line.game, goal, analyst.about);
  if (line && standing) {
    analyst.want(standing.open);
    if (line.last) countHelp(line.game.start);
    const isOver = standing.isMade || line.game.isOver || drill.isGivenUp;
    if (isOver && standing.isGraded && !drill.isEnded) {
      const { isMade, accuracy, perfect } = standing;
      drill.isEnded = true;
      const [{ id }, result] = [line.game, { drill: name, isMade, accuracy, perfect }];
      results.push(result);
      notes.set(id, result);
      putNote("drill", id, result);
      history.replaceState({ ended: id }, "");
      // The button shows only after the render below.
      queueMicrotask(() => focus("new"));
    }
  }
  const own = results.filter((it) => it.drill === name);
  renderDrill(drill, standing, own, analyst, feedback.value === "move");
}

/** A try can take hundreds of moves, so it outlasts a reload. */
function keep() {
  const { name, goal, line } = drill ?? {};
  const current = line?.last && { name, goal, record: dumps(line.game) };
  const kept = { ...local.getFields("drill"), ...current, feedback: feedback.value };
  local.set("drill", JSON.stringify(kept));
}

/** @param {number} direction */
function move(direction) {
  if (!drill?.line || drill.isEnded || drill.isGivenUp) return;
  const { line, goal } = drill;
  if (score(line.game, goal, analyst.about).isHalted) return;
  if (!line.move(direction)) return announce(`${capital(DIRECTIONS[direction])} is blocked.`);
  line.place();
  Object.assign(drill, { motion: motionOf(line), news: moveWords(line) });
  keep();
}

/**
 * Carry out an action if a drill is on the screen, and return whether one is.
 * @param {string} action
 */
export function act(action) {
  if (!drill) return false;
  if (DIRECTIONS.includes(action)) move(DIRECTIONS.indexOf(action));
  else if (action === "stop") drill.isGivenUp = true;
  else if (action === "retry") analyst.reset();
  const isUntouched = !drill.line?.last || drill.isEnded;
  const deals = drill.line ? action === "new" && isUntouched : action === "retry";
  if (deals) {
    Object.assign(drill, { isGivenUp: false, motion: undefined, news: "" });
    deal(drill);
    focus("board");
  }
  draw();
  return true;
}

feedback.onchange = () => {
  keep();
  draw();
  focus("board");
};
