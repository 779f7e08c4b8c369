// All that the review page shows, and where in the game it opens.

import { findingsOf } from "../../platform/reviews/keeping.js";
import { fingerprint } from "../../platform/storage/local.js";

/**
 * @typedef {object} State
 * @property {import("../../core/rules/game.js").Game} game
 * @property {boolean} isStored Whether the game is in the history, where its review can be kept.
 * @property {import("../../platform/reviews/keeping.js").Findings} findings So far.
 * @property {number | null} index The move about to be played, or one past the last for the end.
 *   It is null until the player or the review has chosen one.
 * @property {"looking" | "dragging" | "playing" | "trying" | "solved"} mode
 * @property {number | null} answer The direction last tried.
 * @property {{label: string, share: number} | null} progress
 * @property {string} trouble Why there are no grades.
 */

const PLACE = "game2048:review-place";

/** @type {(game: State["game"], isStored: boolean) => State} */
export const openState = (game, isStored) => ({
  game,
  isStored,
  findings: findingsOf({ moves: [], stages: [], moments: [], turning: null }),
  index: recalledPlace(),
  mode: "looking",
  answer: null,
  progress: null,
  trouble: "",
});

/** @param {State} state */
export const indexOf = ({ game, index }) => Math.min(index ?? Infinity, game.turns.length);

/**
 * The moment to open on: the first that shows the habit or, until there is a lesson, the worst yet.
 * @param {State["findings"]} findings
 */
export const opening = ({ moments, turning, lesson }) =>
  lesson?.examples[0] ?? turning ?? moments[0] ?? null;

/**
 * Store the move on show. `history.state` will not do: browsers limit how often it may change.
 * @param {State} state
 */
export function rememberPlace({ index }) {
  try {
    sessionStorage.setItem(PLACE, JSON.stringify({ link: link(), index }));
  } catch {
    // With storage blocked or full, a reload opens on the lesson.
  }
}

/** A reload or Back returns to the place, and a new visit opens on the lesson. */
function recalledPlace() {
  try {
    const [visit] = performance.getEntriesByType("navigation");
    const place = JSON.parse(sessionStorage.getItem(PLACE) ?? "{}");
    return Reflect.get(visit, "type") !== "navigate" && place.link === link() ? place.index : null;
  } catch {
    return null;
  }
}

const link = () => fingerprint(location.hash);
