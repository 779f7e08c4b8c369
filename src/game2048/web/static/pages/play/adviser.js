// Puts the session's questions to the solver, one at a time. It loads with the first of them.

import { chances, chancesTitle, hint, warning } from "../../core/advice/hints.js";
import { say } from "../../core/advice/words.js";
import { recentHome } from "../../core/strategy/home.js";
import { Client } from "../../platform/solver/client.js";
import { objectionTo } from "./objection.js";
import { MOVES_A_SECOND } from "./render.js";

/** @import { Question } from "../../core/session/session.js" */

// Most answers come sooner, and a sign of work would only flicker.
const SLOW_MS = 400;

const client = new Client();
/** @type {Question | null} */
let asked = null;
let isBusy = false;

/**
 * @param {import("./state.js").State} state
 * @param {(change: () => void) => void} apply Changes the state, draws it, and calls here again.
 */
export async function consult(state, apply) {
  const { question } = state.session;
  if (!question || question === asked || isBusy) return;
  [asked, isBusy] = [question, true];
  const isAutoplay = question.purpose === "autoplay";
  const delay = isAutoplay ? 1000 / MOVES_A_SECOND[state.settings.speed] : 0;
  const pause = delay && new Promise((resolve) => setTimeout(resolve, delay));
  /** @type {import("../../core/session/session.js").Advice | null} */
  let advice = null;
  let cause = "";
  const timer = setTimeout(() => apply(() => Object.assign(state, { isSlow: true })), SLOW_MS);
  try {
    const analysis = await client.ask("search", { board: question.board }, (_, share) =>
      apply(() => Object.assign(state, { loaded: share })),
    );
    // A stale question is about a board that the game has left.
    if (question === state.session.question) advice = adviceOn(question, analysis, state);
  } catch (error) {
    cause = /** @type {Error} */ (error).message;
  }
  clearTimeout(timer);
  [isBusy, state.isSlow, state.loaded] = [false, false, null];
  if (advice && question === state.session.question) await pause;
  apply(() => {
    const isFailure = !advice && question === state.session.question;
    state.session.answer(question, advice);
    if (isFailure) state.failure = { cause, purpose: question.purpose };
  });
}

/**
 * @param {Question} question
 * @param {import("../../core/solver/solver.js").Analysis} analysis
 * @param {import("./state.js").State} state
 */
function adviceOn({ purpose, board }, analysis, state) {
  const { game } = state.session;
  const chosenHome = state.learner?.isGuarding ? state.learner.guard.home : null;
  const [[best]] = analysis.values;
  if (purpose === "autoplay") return { best };
  if (purpose === "check") {
    const last = game.turns.length - 1;
    const { direction } = game.turns[last];
    const why = warning(board, analysis, direction, chosenHome ?? recentHome(game, last));
    if (!why) return { best };
    state.objection = objectionTo(board, why);
    return { best, reason: state.objection.spoken };
  }
  const { move, reason } = hint(board, analysis, chosenHome ?? recentHome(game));
  return {
    best: move,
    reason: say(reason),
    chances: chances(analysis),
    chancesTitle: chancesTitle(analysis),
  };
}
