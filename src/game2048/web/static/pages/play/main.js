// Turns input into actions on the state. What a first game does not need is loaded when it does.

import { DIRECTIONS, emptyCells, largestTile, toCode } from "../../core/rules/board.js";
import { isPlayed } from "../../core/session/keeping.js";
import * as local from "../../platform/storage/local.js";
import { changeSettings } from "../../platform/storage/settings.js";
import { strayKeys } from "../../platform/storage/store.js";
import { announce, byId, download } from "../../ui/dom.js";
import { actionFor, isTaken, onShadowedLetter } from "../../ui/keys.js";
import { copy, dailyLine, linkTo } from "../../ui/sharing.js";
import { onSwipe } from "../../ui/swipe.js";
import { backupName } from "../../ui/words.js";
import { step } from "./follow.js";
import { followLink, today } from "./links.js";
import { openSettings } from "./preferences.js";
import { render } from "./render.js";
import { isOutdated, openState, sync } from "./state.js";
import "../common.js";

const state = openState();
const { session } = state;
const focus = (/** @type {string} */ id) => byId(id).focus({ preventScroll: true });
const notLoaded = () => apply(() => Object.assign(state, { notice: { code: "not-loaded" } }));

/**
 * The one way in which the page changes.
 * @param {() => unknown} [change]
 */
function apply(change) {
  const [{ notice }, { game, ending, slide }] = [state, session];
  const wasSaved = local.isSaved();
  sync(state);
  // Another tab's writes arrive late and one by one, so that tab tidies up after itself.
  // It cannot see a game that is unsaved here, though.
  const ownId = (wasSaved ? session.game : game).id;
  change?.();
  const { event } = session;
  if (event) state.failure = null;
  if (!session.advice) state.isComparing = false;
  if (event === "started" || !session.ending) state.isCardClosed = false;
  if (event === "slid") state.cursor = emptyCells(session.board)[0];
  if (notice && notice === state.notice && isOutdated(notice, event)) state.notice = null;
  render(state);
  session.event = null;
  if (state.failure) announce(`The solver did not load: ${state.failure.cause}.`);
  // Off a button that has gone, or that Space must not press again.
  const isNew = game.id !== session.game.id && !session.isAutoplaying;
  if (isNew || ending !== session.ending || slide !== session.slide) focus("board");
  const hasParted = state.notice !== notice && state.notice?.code === "parted";
  if (hasParted || ownId !== session.game.id || (wasSaved && !local.isSaved())) tidy();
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

let hasWarnedOfHistory = false;

async function tidy() {
  const archive = await import("../../platform/storage/archive.js").catch(() => null);
  if (!archive) return;
  archive.askToPersist();
  const isKept = await archive.tidy();
  if (!isKept && !hasWarnedOfHistory && local.isSaved()) state.notice ??= { code: "no-history" };
  hasWarnedOfHistory ||= !isKept;
  apply();
}

/** @param {number} direction */
function move(direction) {
  state.direction = direction;
  if (session.slide === null) return session.move(direction);
  state.cursor = step(session.board, state.cursor, direction);
}

/** @type {(...what: Parameters<typeof copy>) => Promise<void>} */
async function share(...what) {
  const detail = await copy(...what);
  apply(() => Object.assign(state, { notice: { code: "shared", detail } }));
}

function openSetup() {
  // At once, or keys would reach the game while its code is on the way.
  byId("setup", HTMLDialogElement).showModal();
  import("./setup.js").then(
    ({ fillSetup }) => fillSetup(session.game, (game) => apply(() => session.start(game))),
    () => {
      byId("setup", HTMLDialogElement).close();
      notLoaded();
    },
  );
}

/** @type {Record<string, (value: string) => unknown>} */
const ACTIONS = {
  ...Object.fromEntries(DIRECTIONS.map((name, direction) => [name, () => move(direction)])),
  new: () => session.newGame(),
  back: () => session.bringBack(),
  undo: () => session.undo(),
  hint: () => session.hint(),
  autoplay: () => (session.isAutoplaying ? session.stopAutoplay() : session.startAutoplay()),
  continue: () => session.keepGoing(),
  place2: (cell) => session.place(Number(cell), 2),
  place4: (cell) => session.place(Number(cell), 4),
  size: (size) => session.chooseSize(size),
  daily: () => session.playDaily(today()),
  speed(speed) {
    changeSettings({ speed: Number(speed) });
    sync(state);
  },
  compare: () => Object.assign(state, { isComparing: !state.isComparing }),
  dismiss: () => Object.assign(state, { notice: null }),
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
    byId("menu", HTMLDialogElement).showModal();
  },
  settings: () => openSettings(apply),
  setup: openSetup,
  position() {
    const { board, size } = session.game;
    const link = linkTo(`board=${toCode(board)}${size.name === "4x4" ? "" : `&size=${size.name}`}`);
    share(link, "a link to this position.");
  },
  share() {
    state.isCardClosed = true;
    const { day, score, board, turns, hints, undos } = session.game;
    share(dailyLine({ day, score, tile: largestTile(board), moves: turns.length, hints, undos }));
  },
  backup: () =>
    import("../../platform/storage/backup.js").then(
      async ({ backupText }) => download(backupName(), await backupText()),
      notLoaded,
    ),
};

/** @type {Promise<void> | null} A link's game is on its way from the history. */
let opening = null;

function openLink() {
  opening ??=
    followLink(state, apply)?.finally(() => {
      opening = null;
    }) ?? null;
}

/** @param {string} action */
function act(action, value = "") {
  // Browsers put input first, so a key can overtake `hashchange`.
  openLink();
  if (opening) opening.then(() => act(action, value));
  else apply(() => ACTIONS[action](value));
}

/** @param {KeyboardEvent} event */
function actionForKey(event) {
  const { key, target, ctrlKey, metaKey, altKey } = event;
  // Shift may stay, because some layouts need it for digits.
  const isDigit = ["2", "4"].includes(key) && !(ctrlKey || metaKey || altKey);
  if (isDigit && session.slide !== null && !document.querySelector("dialog[open]"))
    return `place${key}`;
  if (isTaken(event)) return undefined;
  if (key === "Escape") return "close";
  const isOnControl = target instanceof Element && target.matches("button, a");
  const goesOn = [" ", "Enter"].includes(key) && !isOnControl && session.ending === "won";
  return goesOn ? "continue" : actionFor(event);
}

/** The game on which the key that is down was pressed. */
let pressedOn = "";

addEventListener("keydown", (event) => {
  const action = actionForKey(event);
  if (!action) return;
  event.preventDefault();
  if (!event.repeat) pressedOn = session.game.id;
  // A held U that has brought a game back must not go on to undo it.
  const repeats = [...DIRECTIONS, "undo"].includes(action) && pressedOn === session.game.id;
  if (!event.repeat || repeats) act(action, `${state.cursor}`);
});
addEventListener("click", ({ target }) => {
  if (!(target instanceof Element)) return;
  const button = /** @type {HTMLButtonElement | null} */ (target.closest("[data-action]"));
  if (button) {
    button.closest("dialog")?.close();
    act(button.dataset.action ?? "", button.value);
    if (button.dataset.focus) focus(button.dataset.focus);
  } else if (session.ending && !target.closest("#ending, .notices, a, dialog")) act("close");
});
byId("speed").oninput = () => act("speed", byId("speed", HTMLInputElement).value);
onSwipe(
  byId("stage"),
  (direction) => act(DIRECTIONS[direction]),
  () => state.settings.anywhere,
);
onShadowedLetter((letter) => state.shadowed.has(letter) || apply(() => state.shadowed.add(letter)));
addEventListener("hashchange", openLink);
// Another tab may have made room.
local.watch(() => apply(local.flush), 0);
addEventListener("beforeunload", (event) => {
  if (!local.isSaved() && isPlayed(session.game)) event.preventDefault();
});
// iOS never asks before leaving, so an unsaved game goes to the history whenever it is out of sight.
document.addEventListener("visibilitychange", async () => {
  if (document.hidden && !local.isSaved())
    (await import("../../platform/storage/archive.js")).rescue();
});
addEventListener("load", () => (strayKeys().length || !window.indexedDB) && tidy());

apply();
openLink();
