// Every import is static: a dialog that waited for its code would let keys through to the game.

import { actionFor, isTaken } from "../input/keys.js";
import { onSwipe } from "../input/swipe.js";
import { Assistant } from "../play/assistant.js";
import { endingOf } from "../play/ending.js";
import { Follower } from "../play/follow.js";
import { applySettings } from "../play/preferences.js";
import { askForRoom } from "../play/room.js";
import { openSetup } from "../play/setup.js";
import { followLink, start } from "../play/starter.js";
import { Table } from "../play/table.js";
import { DIRECTIONS } from "../rules/board.js";
import { Game } from "../rules/game.js";
import { watch } from "../storage/local.js";
import { announce, byId } from "../view/dom.js";
import "./common.js";

const table = new Table();
const assistant = new Assistant(table);
const follower = new Follower(table, () => assistant.forget());

table.onChange = () => {
  follower.forget();
  assistant.forget();
  if (table.game.following) assistant.hint();
};
table.onForeignChange = () => assistant.stop();

/** @param {number} direction */
function move(direction) {
  if (table.canMove) (table.game.following ? follower : table).move(direction);
  else announce(table.game.isOver ? "The game is over." : "You won. Press Enter to keep going.");
}

function undo() {
  if (follower.direction === null) table.undo();
  else {
    announce(`Took back ${DIRECTIONS[follower.direction]}.`);
    table.changed();
  }
}

/** @type {Record<string, () => unknown>} */
const ACTIONS = {
  ...Object.fromEntries(DIRECTIONS.map((name, direction) => [name, () => move(direction)])),
  new: () => start(table, new Game()),
  back: () => table.session.previous && start(table, table.session.previous),
  undo,
  hint: () => follower.direction === null && assistant.hint(),
  autoplay: () => assistant.toggleAutoplay(),
  continue: () => table.keepGoing(),
  setup: () => openSetup(table.game, (game) => start(table, game)),
  room: () => askForRoom(table.game, () => table.commit(), { canGoOn: false }),
};

/** @param {string} action */
function act(action) {
  // Browsers put input first, so a key can overtake `hashchange`.
  followLink(table);
  if (action !== "autoplay") assistant.stop();
  table.sync();
  ACTIONS[action]?.();
}

addEventListener("keydown", (event) => {
  const isConfirm = [" ", "Enter"].includes(event.key) && !isTaken(event);
  const isOnControl = event.target instanceof Element && event.target.matches("button, a");
  const goesOn = isConfirm && !isOnControl && endingOf(table.game) === "won";
  const action = goesOn ? "continue" : actionFor(event);
  if (!action) return;
  event.preventDefault();
  if (!event.repeat || action === "undo" || DIRECTIONS.includes(action)) act(action);
});
addEventListener("click", ({ target }) => {
  const action = target instanceof Element && target.closest("[data-action]");
  if (action) act(action.getAttribute("data-action") ?? "");
});
onSwipe(byId("stage"), (direction) => act(DIRECTIONS[direction]));
addEventListener("hashchange", () => {
  if (location.hash) assistant.stop();
  followLink(table);
});
watch(() => {
  applySettings();
  table.sync();
  // Another tab may have made room.
  if (!table.session.isStored) table.session.save();
  table.render();
});
addEventListener("beforeunload", (event) => {
  if (!table.session.isSaved && table.game.turns.length) event.preventDefault();
});

applySettings();
table.changed();
followLink(table);
