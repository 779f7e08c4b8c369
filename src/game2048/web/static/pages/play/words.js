// The play page's words, by the code that each stands for.

import { cellName, DIRECTIONS } from "../../core/rules/board.js";
import { bestName, earned } from "../../core/session/bests.js";
import { originOf } from "../../core/session/keeping.js";
import { capital, counted, duration } from "../../ui/words.js";
import { freshRecord } from "./state.js";

/** @import { State } from "./state.js" */
/** @import { Session } from "../../core/session/session.js" */

export const NOTICES = {
  unreadable: "Your saved game could not be opened (%). It is kept under Games.",
  parted: "Another tab moved at the same time. Your own line of play is kept under Games.",
  "no-history":
    "The browser’s database is missing or full, so a crash could lose moves and there is room for few games.",
  lost: "The browser has lost its database, and % with it. Import a backup if you have one.",
  "partial-backup": "The history could not be read, so that backup has only the games in play.",
  "not-loaded": "That part of the page did not load. Check the connection, and reload.",
  "link-gone": "That game is no longer in your history.",
  "link-damaged": "That game could not be opened (%).",
  "link-seed": `The link’s seed is not a whole number from 0 to ${Number.MAX_SAFE_INTEGER}.`,
  "link-board": "The link’s board is not valid (%).",
  shared: "%",
};

const TITLES = { won: "You win!", "won-and-over": "You win! Game over", over: "Game over" };

/** @type {Record<import("../../core/session/session.js").Event, (state: State) => string>} */
const EVENTS = {
  started({ session: { game } }) {
    const kind = game.practice ? "practice game" : "game";
    const moves = game.turns.length;
    return moves ? `Back in your ${kind}, at ${counted(moves, "move")}.` : `New ${kind}.`;
  },
  moved(state) {
    const [{ game }, record] = [state.session, freshRecord(state)];
    const { direction, points, spawn } = game.turns[game.turns.length - 1];
    const slid = capital(DIRECTIONS[direction]) + (points ? `, ${points} points` : "");
    const news = record ? ` You made ${record}.` : "";
    return `${slid}. New ${spawn.tile} at ${cellName(spawn.cell, game.board)}.${news}`;
  },
  "new-best": (state) => `${EVENTS.moved(state)} A new best score.`,
  "solver-moved": ({ session: { game } }) =>
    game.win?.moves === game.turns.length ? `Autoplay has made ${game.win.tile}.` : "",
  blocked: ({ direction }) => `${capital(DIRECTIONS[direction])} is blocked.`,
  refused: ({ session }) =>
    session.game.isOver ? "The game is over." : "You won. Press Enter to keep going.",
  undone: ({ session: { game } }) =>
    `Took back ${DIRECTIONS[game.undone[game.undone.length - 1].direction]}.`,
  "nothing-to-undo": () => "There is nothing to undo.",
  "kept-going": () => "Play on.",
  advised: ({ session }) => `${bestMove(session)} ${session.advice?.reason}`,
  warned: ({ session }) => `${session.warning} Undo takes it back.`,
  held: ({ session }) => `Held back. ${session.warning} Repeat your move to play it anyway.`,
  "autoplay-on": () => "Autoplay is on. Any move stops it.",
  "autoplay-off": () => "Autoplay is off.",
};

/**
 * One line for a screen reader about what has just happened.
 * @param {State} state
 */
export function eventLine(state) {
  const { event, ending } = state.session;
  if (!event) return "";
  if (!ending || ["refused", "warned", "autoplay-on"].includes(event)) return EVENTS[event](state);
  const { title, detail, honour } = cardWords(state);
  return [title.replace(/\w$/, "$&."), detail, honour].filter(Boolean).join(" ");
}

/** @type {(offer: import("../../core/session/keeping.js").Offer, session: Session) => string} */
export function offerName({ id, score, isEarlier }, { game }) {
  if (id === originOf(game)) return "Your own game";
  return isEarlier ? `Your game of ${counted(score, "point")}` : "Your last game";
}

/** @param {Session} session */
export const bestMove = ({ advice }) => `Best move: ${DIRECTIONS[advice?.best ?? 0]}.`;

/** @param {State} state */
export function cardWords({ session, settings }) {
  const { game, ending } = session;
  const win = ending === "over" ? null : game.win;
  const time = settings.clock && game.elapsed ? ` (${duration(game.elapsed)})` : "";
  const moves = counted(win?.moves ?? game.turns.length, "move") + time;
  const detail = win
    ? `${win.tile} in ${moves}, with ${counted(win.score, "point")}.`
    : `${counted(game.score, "point")} in ${moves}.`;
  const figures = earned(game);
  const holds = (/** @type {string} */ figure) => {
    const name = bestName(figure, game.size.name);
    return figures[name] > 0 && figures[name] === session.bests[name];
  };
  const honour =
    (win && holds(`time_to_${win.tile}`) && "Fastest win!") ||
    (win && holds("fewest_moves") && "Fewest moves!") ||
    (holds("score") && "New best!") ||
    "";
  return { title: TITLES[ending ?? "over"], detail, honour };
}
