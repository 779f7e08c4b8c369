// Draws the play page from its state.

import { CONTROLS } from "../../config.js";
import { dumps } from "../../core/records/record.js";
import { DIRECTIONS, toCode } from "../../core/rules/board.js";
import { durable } from "../../platform/storage/durable.js";
import { isBlocked, isSaved } from "../../platform/storage/local.js";
import { store } from "../../platform/storage/store.js";
import { announce, assign, byId, update, write } from "../../ui/dom.js";
import { capital, dayLabel, sizeLabel } from "../../ui/words.js";
import { renderStreak } from "./agenda.js";
import { renderClock } from "./clock.js";
import { renderPicture } from "./picture.js";
import { hasCard, objectionAtHand, today } from "./state.js";
import { bestMove, cardWords, eventLine, NOTICES, offerName } from "./words.js";

/** @import { State } from "./state.js" */

export const MOVES_A_SECOND = [1, 2, 4, 8, 16, 40, Number.POSITIVE_INFINITY];
const POINTS_OF_A_WIN = 20_000;
const COMMANDS = { new: "new", undo: "undo", hint: "ask", autoplay: "autoplay" };

/** @type {(id: string, isShown: unknown) => void} */
const show = (id, isShown) => update(id, { hidden: !isShown });

/** @param {State} state */
export function render(state) {
  const lessonLine = state.learner?.render();
  renderPicture(state);
  renderFrame(state);
  renderAdvice(state);
  renderMessages(state);
  renderCard(state);
  renderClock(state);
  renderStreak();
  const line = [!state.learner?.lesson && eventLine(state), lessonLine].filter(Boolean).join(" ");
  if (line) announce(line);
}

/** @param {State} state */
function renderFrame({ session, settings, shadowed }) {
  const { game, isAutoplaying } = session;
  const size = game.size.name;
  assign(document.documentElement, {
    dataTheme: settings.theme,
    dataAnimation: settings.animation,
    dataPad: settings.pad,
    dataAnywhere: settings.anywhere,
  });
  write("score", `${game.score}`);
  write("best", `${session.bestScore}`);
  if (session.event === "new-best") update("best-box", { dataNew: "" });
  if (session.event === "started") update("best-box", { dataNew: null });
  const kind = game.practice ? "Practice" : game.day && "Daily";
  write("mode", kind || (size === "4x4" ? "" : sizeLabel(size)));

  const bringsBack = !game.turns.length && store.offer;
  const canUndo = game.turns.length || bringsBack;
  update("undo", { ariaDisabled: !canUndo, dataOnce: bringsBack ? "" : null });
  update("ask", { ariaDisabled: session.ending !== null });
  update("autoplay", {
    ariaDisabled: game.isOver,
    className: isAutoplaying ? "primary" : "",
  });
  write("autoplay-text", isAutoplaying ? "Stop" : CONTROLS.autoplay.label);
  for (const [action, id] of Object.entries(COMMANDS)) {
    const { letter } = CONTROLS[action];
    const key = settings.letters && !shadowed.has(letter) ? letter.toUpperCase() : null;
    update(id, { ariaKeyshortcuts: key });
  }
  // Out of sight, the direction buttons still serve screen readers, but not the Tab key.
  for (const button of byId("pad").querySelectorAll("button"))
    assign(button, { tabIndex: settings.pad ? 0 : -1 });
  for (const button of byId("sizes").querySelectorAll("button"))
    assign(button, { ariaCurrent: button.value === size });
}

/** @param {State} state */
function renderAdvice({ session, settings, failure, loaded, isSlow, isComparing }) {
  const { advice, question } = session;
  const isAwaited = question && question.purpose !== "check";
  show("failure", failure);
  if (failure) write("failure-text", `The solver did not load: ${failure.cause}.`);
  show("loading", isAwaited && loaded !== null);
  update("loaded", { value: loaded ?? 0 });
  show("thinking", isAwaited);
  show("pace", session.isAutoplaying);
  const speed = MOVES_A_SECOND[settings.speed];
  const pace = Number.isFinite(speed) ? `${speed} a second` : "top speed";
  update("speed", { value: `${settings.speed}`, ariaValueText: pace });
  write("pace-text", isSlow ? "thinking…" : pace);

  show("advice", advice && !isComparing);
  show("comparing", advice && isComparing);
  if (!advice) return;
  write("advice-text", bestMove(session));
  write("advice-reason", advice.reason ?? "");
  write("compare-title", advice.chancesTitle ?? "");
  for (const [direction, name] of DIRECTIONS.entries()) {
    write(`compare-${name}`, capital(advice.chances?.[direction] ?? "blocked"));
    update(`compare-${name}`, { className: direction === advice.best ? "chosen" : "" });
  }
}

/** @param {State} state */
function renderMessages(state) {
  const { session, notice, settings } = state;
  const { game, isWarned } = session;
  const { offer } = store;
  show("unsaved", !isSaved());
  write(
    "unsaved-cause",
    `${durable.isFailing ? "" : " move by move"}: storage is ${isBlocked ? "blocked" : "full"}`,
  );
  show("notice", notice);
  if (notice) write("notice-text", NOTICES[notice.code].split("%").join(notice.detail));
  show("warning", isWarned);
  write("warning-text", state.objection?.text ?? "");
  const objection = objectionAtHand(state);
  show("held", objection && (session.event === "held" || !session.advice || settings.always_hint));
  write("held-text", objection?.text ?? "");
  show("held-again", session.guard);
  const isOtherDay = session.isOtherDay(today());
  show("other-day", isOtherDay && !isWarned);
  if (isOtherDay) write("day", dayLabel(`${game.day}`));
  show("offer-back", offer && !isWarned && !isOtherDay);
  const until = isSaved() || !durable.isFailing ? "" : " until you leave";
  if (offer) write("offer-text", `${offerName(offer, session)} is kept${until}.`);
  show("followed", game.following);
  if (game.following) update("follow", { href: `analysis.html#board=${toCode(game.board)}` });
  show("welcome", !game.turns.length && !offer);
  show("learn-first", !settings.learn && game.size.name === "4x4");
  const isFull = hasCard(state) || settings.learn || settings.clock || notice || isWarned;
  update("agenda", { dataCrowded: isFull ? "" : null });
  write("goal", `${game.size.winningTile}`);
}

/** @param {State} state */
function renderCard(state) {
  const { game, ending } = state.session;
  show("ending", hasCard(state));
  show("over", game.isOver);
  if (!ending) return;
  for (const [part, text] of Object.entries(cardWords(state))) write(`ending-${part}`, text);
  show("keep-going", ending === "won");
  show("again", game.isOver);
  update("ending", { dataWon: ending === "over" ? null : "" });
  const { learner, settings, session } = state;
  const canLearn = game.size.name === "4x4" && !game.won && (!settings.learn || learner?.isReady);
  show("learn-next", canLearn);
  write("learn-next", settings.learn ? "Next rule" : "Learn by playing");
  // One button leads: on with the lessons, into them for a player yet to win, or to the review.
  const isBeginner = settings.learn || session.bestScore < POINTS_OF_A_WIN;
  let leader = settings.learn && !game.won ? "again" : "review";
  if (canLearn && isBeginner) leader = "learn-next";
  for (const id of ["learn-next", "review", "again"])
    byId(id).classList.toggle("primary", id === leader);
  // The review page reads storage, so a game that is not there travels in the link.
  const link = isSaved() ? `game=${game.id}` : `record=${encodeURIComponent(dumps(game))}`;
  for (const end of ["", "-later"]) {
    update(`review${end}`, { href: `review.html#${link}`, target: isSaved() ? "" : "_blank" });
    show(`review${end}`, game.isOver && game.turns.length);
    show(`share${end}`, game.isOver && game.day && !game.practice);
  }
}
