// Turns input into actions on the state. Code that a first move does not need is loaded on demand.

import { DIRECTIONS, largestTile, toCode } from "../../core/rules/board.js";
import { isPlayed } from "../../core/session/keeping.js";
import { durable, sync as syncDatabase } from "../../platform/storage/durable.js";
import * as local from "../../platform/storage/local.js";
import { changeSettings } from "../../platform/storage/settings.js";
import { store } from "../../platform/storage/store.js";
import { announce, byId, download, focus } from "../../ui/dom.js";
import { actionFor, isTaken, onShadowedLetter } from "../../ui/keys.js";
import { onSwipe } from "../../ui/swipe.js";
import { counted } from "../../ui/words.js";
import { renderDue } from "./agenda.js";
import { changeFor, withLearner } from "./links.js";
import { openSettings } from "./preferences.js";
import { render } from "./render.js";
import { catchUp, hasCard, isOutdated, objectionAtHand, openState } from "./state.js";
import "../common.js";

const state = openState();
const { session } = state;

const notify = (/** @type {typeof state.notice} */ notice) =>
  apply(() => Object.assign(state, { notice }));
const notLoaded = () => notify({ code: "not-loaded" });
let hasSentForLearner = false;

/**
 * The one way in which the page changes.
 * @param {() => unknown} [change]
 */
function apply(change) {
  const [{ notice }, { game, ending }] = [state, session];
  catchUp(state);
  change?.();
  const { event } = session;
  if (event) state.failure = null;
  if (/moved|new-best|started/.test(event ?? "")) state.objection = null;
  if (!session.advice) state.isComparing = false;
  if (event === "started" || !session.ending) state.isCardClosed = false;
  if (notice && notice === state.notice && isOutdated(notice, event)) state.notice = null;
  render(state);
  session.event = null;
  if (state.failure) announce(`The solver did not load: ${state.failure.cause}.`);
  // Move the focus off a button that has gone, or that Space must not press again.
  const isNew = game.id !== session.game.id && !session.isAutoplaying;
  if (isNew || ending !== session.ending) focus("board");
  if (state.settings.learn && !hasSentForLearner) {
    hasSentForLearner = true;
    withLearner().then((change) => apply(() => change(state)));
  }
  if (session.question)
    import("./adviser.js").then(
      ({ consult }) => consult(state, apply),
      () => {
        if (session.question) session.answer(session.question, null);
        state.notice = { code: "not-loaded" };
        render(state);
      },
    );
}

/** @param {number} direction */
function move(direction) {
  state.direction = direction;
  session.move(direction);
}

/** @param {(sharing: typeof import("../../ui/sharing.js")) => Promise<string>} copy */
const share = (copy) =>
  import("../../ui/sharing.js")
    .then(copy)
    .then((detail) => notify({ code: "shared", detail }), notLoaded);

/** @type {Record<string, (value: string) => unknown>} */
const ACTIONS = {
  ...Object.fromEntries(DIRECTIONS.map((name, direction) => [name, () => move(direction)])),
  new: () => session.newGame(),
  back: () => session.bringBack(),
  undo: () => session.undo(),
  hint: () => session.hint(),
  autoplay: () => (session.isAutoplaying ? session.stopAutoplay() : session.startAutoplay()),
  continue: () => session.keepGoing(),
  size: (size) => session.chooseSize(size),
  speed(speed) {
    changeSettings({ speed: Number(speed) });
    catchUp(state);
  },
  compare: () => Object.assign(state, { isComparing: !state.isComparing }),
  dismiss() {
    if (state.notice?.code === "lost") local.remove("durable:lost");
    state.notice = null;
  },
  close() {
    if (session.ending === "won") session.keepGoing();
    else Object.assign(state, { isCardClosed: true, isComparing: false });
  },
  retry() {
    if (state.failure?.purpose === "autoplay") session.startAutoplay();
    else session.hint();
    state.failure = null;
  },
  menu() {
    session.stopAutoplay();
    byId("analyse", HTMLAnchorElement).hash = `board=${toCode(session.game.board)}`;
    byId("menu", HTMLDialogElement).showModal();
  },
  settings: () => openSettings(apply),
  position: () =>
    share(({ copy, fragmentOf, linkTo }) =>
      copy(linkTo(fragmentOf(session.game.board)), "a link to this position."),
    ),
  share() {
    state.isCardClosed = true;
    const { day, score, board, turns, hints, undos } = session.game;
    const result = { day, score, tile: largestTile(board), moves: turns.length, hints, undos };
    share(({ copy, dailyLine }) => copy(dailyLine(result)));
  },
  backup: () =>
    import("../../platform/storage/backup.js").then(async ({ backUp }) => {
      const { name, text, isWhole } = await backUp();
      download(name, text);
      if (!isWhole) notify({ code: "partial-backup" });
    }, notLoaded),
};

/** @type {Promise<void> | null} A link's game is on its way from the history. */
let opening = null;
/** The link that the page was opened by. */
let firstLink = location.hash;

/** Do what a link says, if it is one that opens a game. */
function follow(hash = location.hash) {
  const change = opening ? null : changeFor(hash);
  const finish = (/** @type {import("./links.js").Change} */ it) => {
    opening = null;
    history.replaceState(null, "", location.pathname + location.search);
    apply(() => it(state));
  };
  if (change instanceof Promise) opening = change.then(finish);
  else if (change) finish(change);
}

/** @param {string} action */
function act(action, value = "") {
  // Browsers put input first, so a key can overtake `hashchange`.
  follow();
  if (opening) opening.then(() => act(action, value));
  else if (action === "daily" || action === "learn") follow(`#${action}`);
  else apply(() => state.learner?.act(action) || ACTIONS[action]?.(value));
}

/** @param {KeyboardEvent} event */
function actionForKey(event) {
  const { key, target } = event;
  if (isTaken(event)) return undefined;
  if (key === "Escape") return "close";
  const isOnControl = target instanceof Element && target.matches("button, a");
  const goesOn = [" ", "Enter"].includes(key) && !isOnControl;
  if (goesOn && state.learner?.lesson?.answer?.isRight) return "next";
  return goesOn && session.ending === "won" ? "continue" : actionFor(event);
}

/** The game on which the key that is down was pressed. */
let pressedOn = "";

addEventListener("keydown", (event) => {
  const action = actionForKey(event);
  if (!action) return;
  event.preventDefault();
  // A held U stops at the first move: it neither brings another game back nor goes on to undo that.
  if (!event.repeat) pressedOn = session.game.id;
  const isRewinding = action === "undo" && session.game.turns.length > 0;
  const repeats = (DIRECTIONS.includes(action) || isRewinding) && pressedOn === session.game.id;
  // A held key must not repeat a move that was held back, which would play it.
  const isAsked = objectionAtHand(state) || state.learner?.lesson;
  if (!event.repeat || (repeats && !isAsked)) act(action);
});
addEventListener("click", ({ target }) => {
  if (!(target instanceof Element)) return;
  const button = /** @type {HTMLButtonElement | null} */ (target.closest("[data-action]"));
  if (button) {
    button.closest("dialog")?.close();
    act(button.dataset.action ?? "", button.value);
    if (button.dataset.focus) focus(button.dataset.focus);
  } else if (hasCard(state) && !target.closest("#ending, .notices, a, dialog")) act("close");
});
byId("speed").oninput = () => act("speed", byId("speed", HTMLInputElement).value);
onSwipe(
  byId("stage"),
  (direction) => act(DIRECTIONS[direction]),
  () => state.settings.anywhere,
);
onShadowedLetter((letter) => state.shadowed.has(letter) || apply(() => state.shadowed.add(letter)));
addEventListener("hashchange", () => follow());
// Another tab may have made room.
local.watch(() => apply(local.flush), 0);
addEventListener("beforeunload", (event) => {
  if (!local.isSaved() && isPlayed(session.game)) event.preventDefault();
});
function leave() {
  apply(() => session.pause());
  // At once, because a phone may end a hidden page without running its timers.
  syncDatabase();
}
addEventListener("pagehide", leave);
document.addEventListener("visibilitychange", () => (document.hidden ? leave() : renderDue()));
// A daily game that is left open has to notice midnight.
setInterval(() => session.game.day && render(state), 10_000);

durable.onChange = (isRestored) => {
  if (durable.lost) state.notice = { code: "lost", detail: counted(durable.lost, "game") };
  else if (durable.isFailing && local.isSaved()) state.notice ??= { code: "no-history" };
  else if (state.notice?.code === "no-history") state.notice = null;
  apply();
  // The link was followed from a state that a crash had left out of date.
  if (isRestored) follow(firstLink);
};

apply();
follow();
syncDatabase()
  .then(async () => {
    firstLink = "";
    renderDue();
    if (durable.lost) durable.onChange(false);
    if (!(durable.isUpgraded || local.keys("past:").length)) return;
    await (await import("../../platform/storage/history.js")).tidy();
    apply(() => Object.assign(session, { bests: store.bests() }));
  })
  .catch(notLoaded);
