import { reviewGame, stopAll } from "../coach/graders.js";
import { ReviewScreen } from "../coach/screen.js";
import { actionFor } from "../input/keys.js";
import { onSwipe } from "../input/swipe.js";
import { dumps, loads } from "../records/record.js";
import { RecordError } from "../records/replay.js";
import { DIRECTIONS } from "../rules/board.js";
import * as history from "../storage/history.js";
import { announce, byId, setText } from "../view/dom.js";
import "./common.js";

const CANCELLED = "cancelled";

/** @type {{record?: string, index?: number}} What Back or a reload returns to. */
const visit = window.history.state ?? {};

/** `#game=ID` is a past game, and `#record=TEXT` one that could not be stored. */
async function chosenGame() {
  const link = new URLSearchParams(location.hash.slice(1));
  const [id, record] = [link.get("game"), visit.record ?? link.get("record")];
  try {
    const game = record ? loads(record) : await history.open(id);
    if (game?.turns.length) return game;
  } catch (error) {
    if (!(error instanceof RecordError)) throw error;
    setText(byId("missing-text"), `That game could not be opened (${error.message}).`);
  }
  return null;
}

/** @param {ReviewScreen} screen */
async function grade(screen) {
  byId("working").hidden = false;
  byId("stopped").hidden = true;
  try {
    const grades = await reviewGame(
      screen.game,
      (label, share) => {
        setText(byId("working-text"), label);
        byId("done", HTMLProgressElement).value = share;
      },
      () => {},
    );
    screen.setGrades(grades, visit.index);
  } catch (error) {
    const { message } = /** @type {Error} */ (error);
    const line = message === CANCELLED ? "Cancelled." : `The review did not load: ${message}.`;
    setText(byId("stopped-text"), line);
    announce(line);
    byId("stopped").hidden = false;
  }
  byId("working").hidden = true;
}

/** @param {ReviewScreen} screen */
function wire(screen) {
  /** @type {Record<string, () => void>} */
  const actions = {
    earlier: () => screen.go(screen.index - 1),
    later: () => screen.go(screen.index + 1),
    reveal: () => screen.go(screen.index),
    try: () => screen.tryAgain(),
    cancel: () => stopAll(CANCELLED),
    restart: () => grade(screen),
  };
  /** Directions answer a retry, and otherwise left and right step through the game. */
  const steer = (/** @type {string} */ name) => {
    if (screen.isTrying && DIRECTIONS.includes(name)) screen.answer(DIRECTIONS.indexOf(name));
    else if (name === "left") actions.earlier();
    else if (name === "right") actions.later();
    else return false;
    return true;
  };
  addEventListener("keydown", (event) => {
    if (event.key === "Escape") actions.reveal();
    else if (steer(actionFor(event) ?? "")) event.preventDefault();
  });
  addEventListener("click", ({ target }) => {
    const name =
      target instanceof Element && target.closest("[data-action]")?.getAttribute("data-action");
    if (name && !steer(name)) actions[name]?.();
  });
  onSwipe(byId("stage"), (direction) => steer(DIRECTIONS[direction]));
}

addEventListener("hashchange", () => location.reload());
const game = await chosenGame();
if (game) {
  const screen = new ReviewScreen(game);
  wire(screen);
  // Play from here and Resume both move games about in storage, so the page keeps its own.
  const record = dumps(game);
  const remember = (/** @type {number | undefined} */ index) =>
    window.history.replaceState({ record, index }, "");
  remember(visit.index);
  byId("from-here").addEventListener("click", () => remember(screen.index));
  if (visit.index !== undefined) screen.go(visit.index);
  grade(screen);
} else {
  byId("reviewing").hidden = true;
  byId("missing").hidden = false;
}
