// Finds the game, has it graded, and turns input into changes of the review page's state.

import { GRADES } from "../../core/advice/config.js";
import { loads } from "../../core/records/record.js";
import { RecordError } from "../../core/records/replay.js";
import { DIRECTIONS } from "../../core/rules/board.js";
import { reviewGame, stopAll } from "../../platform/reviews/graders.js";
import { findingsOf, reviewAndKeep } from "../../platform/reviews/keeping.js";
import { open } from "../../platform/storage/history.js";
import { announce, byId, focus, update, write } from "../../ui/dom.js";
import { actionFor } from "../../ui/keys.js";
import { onSwipe } from "../../ui/swipe.js";
import { sizeLabel } from "../../ui/words.js";
import { Graph } from "./graph.js";
import { render } from "./render.js";
import { renderStages } from "./stages.js";
import { indexOf, opening, openState, rememberPlace } from "./state.js";
import "../common.js";

/** @import { State } from "./state.js" */

const CANCELLED = "cancelled";
const PLAYBACK_MS = 180;
// Only a game this long shows findings as they come. A shorter one is graded too soon for that.
const LONG_GAME = 1500;
// Gathering the review so far takes time from the grading.
const REDRAW_MS = 250;

const link = new URLSearchParams(location.hash.slice(1));

/** `#record=TEXT` is a game that could not be stored, and `#served` one from `game2048 view`. */
async function chosenGame() {
  if (link.has("record")) return loads(link.get("record") ?? "");
  if (link.has("served")) {
    const response = await fetch("game.json", { cache: "no-store" }).catch(() => null);
    if (!response?.ok) throw new RecordError("it is no longer being served");
    return loads(await response.text());
  }
  const game = await open(link.get("game"));
  // Play from here starts another game, and Back must return to this one.
  if (game && !link.get("game")) history.replaceState(null, "", `#game=${game.id}`);
  return game;
}

/** @param {State} state */
function run(state) {
  const { length } = state.game.turns;
  const graph = new Graph(length, (index, isHeld) => go(index, isHeld ? "dragging" : "looking"));
  const stages = byId("stages", HTMLDialogElement);
  let playback = 0;
  /** Whether the player chose the move on show, and not a review that was still under way. */
  let isChosen = state.index !== null;

  /** @param {Partial<State>} change The one way in which the page changes. */
  function apply(change) {
    const hadFocus = byId("actions").contains(document.activeElement);
    Object.assign(state, change);
    if (state.index === null) state.index = opening(state.findings);
    render(state);
    renderStages(state);
    graph.show(state.findings, indexOf(state));
    rememberPlace(state);
    if (!change.mode) return;
    isChosen = true;
    // The button that had the focus may be hidden now.
    if (hadFocus) focus("scene");
    clearTimeout(playback);
    if (state.mode === "playing") playback = setTimeout(playOn, PLAYBACK_MS);
  }

  /** @type {(index: number, mode?: State["mode"]) => void} */
  const go = (index, mode = "looking") =>
    apply({ index: Math.max(0, Math.min(index, length)), mode, answer: null });

  function playOn() {
    const next = indexOf(state) + 1;
    go(next, next >= length || state.findings.moments.includes(next) ? "looking" : "playing");
  }

  async function grade() {
    apply({ trouble: "", progress: { label: "Reviewing", share: 0 } });
    let drawnAt = -Infinity;
    /** @type {Parameters<typeof reviewAndKeep>} */
    const task = [
      state.game,
      (label, share) => apply({ progress: { label, share } }),
      (soFar) => {
        if (length < LONG_GAME || performance.now() < drawnAt + REDRAW_MS) return;
        apply({ findings: findingsOf(soFar()) });
        drawnAt = performance.now();
      },
    ];
    try {
      const findings = await (state.isStored
        ? reviewAndKeep(...task)
        : reviewGame(...task).then(findingsOf));
      apply({ findings, progress: null, index: isChosen ? state.index : null });
      announce(`${byId("lesson").textContent} ${byId("remedy").textContent}`);
    } catch (error) {
      const { message } = /** @type {Error} */ (error);
      const trouble = message === CANCELLED ? "Cancelled." : `The review did not load: ${message}.`;
      apply({ trouble, progress: null });
      announce(trouble);
    }
  }

  const remark = () => state.findings.remarks.get(indexOf(state));
  /** @type {Record<string, () => void>} */
  const actions = {
    earlier: () => go(indexOf(state) - 1),
    later: () => go(indexOf(state) + 1),
    play: () => go(indexOf(state) % length, state.mode === "playing" ? "looking" : "playing"),
    try: () => remark()?.lines && go(indexOf(state), "trying"),
    reveal: () => go(indexOf(state)),
    cancel: () => stopAll(CANCELLED),
    restart: grade,
    stages: () => stages.showModal(),
  };
  /** Directions answer a retry, and otherwise left and right step through the game. */
  function steer(/** @type {string} */ name) {
    const answer = DIRECTIONS.indexOf(name);
    if (state.mode === "trying" && answer >= 0)
      apply({ answer, mode: remark()?.accepted?.includes(answer) ? "solved" : "trying" });
    else if (name === "left") actions.earlier();
    else if (name === "right") actions.later();
    else return false;
    return true;
  }

  addEventListener("keydown", (event) => {
    if (stages.open) return;
    if (event.key === "Escape") actions.reveal();
    else if (steer(actionFor(event) ?? "")) event.preventDefault();
  });
  addEventListener("click", ({ target }) => {
    const { action, moment, move } =
      (target instanceof Element && target.closest("button")?.dataset) || {};
    if (move) stages.close();
    if (move) go(Number(move));
    else if (moment) go(state.findings.moments[Number(moment)]);
    else if (action && !steer(action)) actions[action]();
  });
  const slider = byId("slider", HTMLInputElement);
  slider.oninput = () => go(slider.valueAsNumber);
  onSwipe(byId("stage"), (direction) => steer(DIRECTIONS[direction]));

  const { name } = state.game.size;
  if (GRADES.REVIEWED_SIZES.includes(name)) grade();
  else
    apply({
      trouble: `Review does not cover ${sizeLabel(name)} games. You can still play this one back.`,
    });
}

addEventListener("hashchange", () => location.reload());
const game = await chosenGame().catch((error) => {
  if (!(error instanceof RecordError)) throw error;
  write("missing-text", `That game could not be opened (${error.message}).`);
});
update(game?.turns.length ? "reviewing" : "missing", { hidden: false });
if (game?.turns.length) run(openState(game, !link.has("record") && !link.has("served")));
