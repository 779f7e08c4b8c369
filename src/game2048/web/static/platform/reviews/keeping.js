// What is kept of a review: enough to show it again at once, and a summary for other pages.

import { dumps } from "../../core/records/record.js";
import { leastAccurate } from "../../core/review/stages.js";
import { where } from "../../core/review/story.js";
import { toCode } from "../../core/rules/board.js";
import { POOLED_GAMES } from "../../core/strategy/config.js";
import { list, noteReviewed, open } from "../storage/history.js";
import { fingerprint } from "../storage/local.js";
import { getNote, putNote } from "../storage/notes.js";
import { reviewGame } from "./graders.js";

/** @import { Game } from "../../core/rules/game.js" */
/** @import { Review } from "./graders.js" */
/** @typedef {ReturnType<typeof findingsOf>} Findings */
/** @typedef {ReturnType<typeof summarise>} Summary The note of kind `review`. */

/**
 * A review without the moves that it has nothing to say about: the best ones outside endgames.
 * @param {Review} review
 */
export function findingsOf({ moves, stages, moments, turning, lesson }) {
  const remarked = where(moves, (move) => move.grade !== "best" || Boolean(move.why || move.goal));
  return {
    // The fourth root of the risk that each move left, as plain risk would be flat until the end.
    // It is NaN for a move that is not yet graded.
    danger: Float32Array.from(moves, (move) => Math.sqrt(Math.sqrt(1 - move?.value))),
    horizon: moves.find(Boolean)?.horizon,
    remarks: new Map(remarked.map((index) => [index, moves[index]])),
    stages,
    moments,
    turning,
    lesson,
  };
}

/**
 * Review a game that is in the history, unless that has been done, and keep the result.
 * @param {Game} game
 * @param {import("../solver/client.js").Progress} onProgress
 * @param {(soFar: () => Review) => void} [onPart]
 * @returns {Promise<Findings>}
 */
export async function reviewAndKeep(game, onProgress, onPart) {
  noteReviewed(game);
  // This file's address changes with the site's code and networks, and so may the grades.
  const stamp = fingerprint(import.meta.url + dumps(game));
  const kept = await getNote("grades", game.id).catch(() => undefined);
  if (kept?.stamp === stamp) return kept.findings;
  const review = await reviewGame(game, onProgress, onPart, await gamesBefore(game));
  const findings = findingsOf(review);
  await putNote("review", game.id, summarise(game, review));
  await putNote("grades", game.id, { stamp, findings });
  return findings;
}

/** @type {(game: Game) => Promise<Game[]>} The player's last few 4×4 games before it, newest first. */
async function gamesBefore({ id }) {
  const rows = (await list()).filter(
    (row) => row.id === id || (row.size === "4x4" && row.counts && !row.deleted),
  );
  const before = rows.slice(rows.findIndex((row) => row.id === id) + 1).slice(0, POOLED_GAMES - 1);
  // One that cannot be read only leaves the pool smaller.
  const games = await Promise.all(before.map((row) => open(row.id).catch(() => null)));
  return games.filter((it) => it !== null);
}

/**
 * @param {Game} game
 * @param {Review} review
 */
function summarise(game, { moves, stages, moments, lesson }) {
  const endgame = leastAccurate(stages.flatMap((it) => it.endgame ?? []));
  return {
    size: game.size.name,
    moves: moves.length,
    habit: lesson?.habit?.rule ?? null,
    endgame: endgame && { board: toCode(game.boardBefore(endgame.first)), goal: endgame.goal },
    moments: moments.flatMap((index) => {
      const { played, best, accepted, lead, why, lines } = moves[index];
      const board = toCode(game.boardBefore(index));
      return lines ? [{ index, board, played, best, accepted, lead, why, lines }] : [];
    }),
  };
}
