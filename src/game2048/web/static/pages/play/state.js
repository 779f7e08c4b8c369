// All that the play page knows. Actions change it, and `render` draws it.

import { Game } from "../../core/rules/game.js";
import { Session } from "../../core/session/session.js";
import { settings } from "../../platform/storage/settings.js";
import { store } from "../../platform/storage/store.js";

/** @typedef {ReturnType<typeof openState>} State */
/** @typedef {{code: keyof typeof import("./words.js").NOTICES, detail?: string}} Notice */

// A new largest tile is marked from 64 on, and likewise on the other sizes.
const MARKED_BELOW_THE_WIN = 32;

export function openState() {
  const page = {
    settings: settings(),
    notice: /** @type {Notice | null} */ (null),
    /** How much of the solver has arrived, while it is loading. */
    loaded: /** @type {number | null} */ (null),
    /** The solver has been at one question for a while, as when it enters an endgame. */
    isSlow: false,
    /** Why the solver gave no answer, and what it was for. */
    failure: /** @type {{cause: string, purpose: string} | null} */ (null),
    isComparing: false,
    isCardClosed: false,
    /** The last direction asked for, which may have been blocked. */
    direction: 0,
    /** @type {import("./learner.js").Learner | null} It comes once learning has been chosen. */
    learner: null,
    /** @type {import("./objection.js").Objection | null} The guard's or Warn me's latest. */
    objection: null,
    /** Letters that move tiles on this keyboard, and so are not shown on buttons. */
    shadowed: /** @type {Set<string>} */ (new Set()),
  };
  store.onNews = (code, detail) => {
    page.notice = { code, detail };
  };
  const session = new Session(store, store.open() ?? begin(), visibleClock());
  return Object.assign(page, { session });
}

/**
 * Take up what other tabs have done. Call it before every action.
 * @param {State} state
 */
export function catchUp(state) {
  const { session } = state;
  const latest = store.latest(session.game) ?? begin(session.game.size.name);
  if (latest !== session.game) session.takeUp(latest);
  state.settings = settings();
  session.setHelp(state.settings.always_hint, state.settings.warn);
  const { learner } = state;
  session.guard = learner?.isGuarding ? (direction) => learner.check(direction) : null;
}

/** Return the date where the player is. */
export function today() {
  const now = new Date();
  return new Date(now.getTime() - 60_000 * now.getTimezoneOffset()).toISOString().slice(0, 10);
}

/** @param {State} state */
export const hasCard = ({ session, isCardClosed, learner }) =>
  session.ending !== null && !isCardClosed && !session.isAutoplaying && !learner?.lesson;

/**
 * Return the objection to a move from the present board: one held back, or warned of and undone.
 * @param {State} state
 */
export const objectionAtHand = ({ objection, session }) =>
  objection?.board === session.game.board ? objection : null;

/**
 * Return the new largest tile that the last move made, if it is one to mark, or else 0.
 * @param {State} state
 */
export function freshRecord({ session: { game, isAutoplaying } }) {
  const { tile = 0, moves } = game.milestones.at(-1) ?? {};
  const isFresh = moves === game.turns.length && !isAutoplaying;
  return isFresh && tile >= game.size.winningTile / MARKED_BELOW_THE_WIN ? tile : 0;
}

/**
 * Notices about saving stay until they are dismissed. The others go when play goes on.
 * @param {Notice} notice
 * @param {Session["event"]} event
 */
export const isOutdated = ({ code }, event) =>
  /^(link-|shared)/.test(code) && ["started", "moved"].includes(event ?? "");

/** @param {string} [size] */
function begin(size) {
  const game = new Game({ size });
  store.select(game, [game.size.name]);
  return game;
}

/** Milliseconds that pass only while the page can be seen. */
function visibleClock() {
  let [total, since, isHidden] = [0, performance.now(), document.hidden];
  const now = () => total + (isHidden ? 0 : performance.now() - since);
  document.addEventListener("visibilitychange", () => {
    [total, since, isHidden] = [now(), performance.now(), document.hidden];
  });
  return now;
}
