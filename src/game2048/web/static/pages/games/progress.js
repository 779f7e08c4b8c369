// Whether the player is improving: the latest games beside those before them.

import { GRADES } from "../../core/advice/config.js";
import { stopAll } from "../../platform/reviews/graders.js";
import { reviewAndKeep } from "../../platform/reviews/keeping.js";
import { open } from "../../platform/storage/history.js";
import { byId, make, update, write } from "../../ui/dom.js";
import { chip, tableRow } from "../../ui/tables.js";
import { commas, counted } from "../../ui/words.js";
import { showHabits } from "./habits.js";

/** @import { Summary as Row } from "../../platform/storage/durable.js" */
/** @import { Summary as Review } from "../../platform/reviews/keeping.js" */

const LATELY = 10;
// Fewer games than this are not split in two.
const ENOUGH_TO_COMPARE = 4;
const MOST_TILES = 5;
// A change is reported once it is this many standard errors, and also a fifth of the score.
const SURE_ERRORS = 2;
const LEAST_CHANGE = Math.log(1.2);

const batch = { isRunning: false, isStopped: false, trouble: "" };

/**
 * @param {Row[]} games Of one size and no longer under way, newest first.
 * @param {Map<string, Review>} reviews
 * @param {() => unknown} onReviewed
 */
export function showProgress(games, reviews, onReviewed) {
  update("progress", { hidden: !games.length });
  if (!games.length) return;
  const isSplit = games.length >= ENOUGH_TO_COMPARE;
  const lately = isSplit ? games.slice(0, Math.min(LATELY, Math.ceil(games.length / 2))) : games;
  const periods = isSplit ? [games.slice(lately.length), lately] : [lately];
  update("earlier-title", { hidden: !isSplit, textContent: `${periods[0].length} earlier` });
  const latest = isSplit ? `Last ${lately.length} games` : `In ${counted(games.length, "game")}`;
  write("lately-title", latest);
  const wanted = counted(ENOUGH_TO_COMPARE - games.length, "more game");
  write(
    "verdict",
    isSplit ? verdict(periods) : `Finish ${wanted} to see whether you are improving.`,
  );
  showHabits(games, reviews);

  const reached = tellingTiles(games).map((tile) => {
    const shares = periods.map((period) => share(period, tile));
    return tableRow(chip(tile), shares);
  });
  byId("reached").replaceChildren(...reached);

  const waiting = games.slice(0, 2 * LATELY).filter((row) => {
    const isCovered = GRADES.REVIEWED_SIZES.includes(row.size);
    return isCovered && row.over && reviews.get(row.id)?.moves !== row.moves;
  });
  offerToReview(waiting, onReviewed);
}

/**
 * Say whether scores have risen. They are compared as logarithms, since each new tile doubles them.
 * @param {Row[][]} periods The earlier games, and the latest.
 */
function verdict(periods) {
  const [earlier, lately] = periods.map((games) => {
    const logs = games.map((row) => Math.log(row.score + 1));
    const mean = logs.reduce((sum, it) => sum + it) / logs.length;
    const squares = logs.reduce((sum, it) => sum + (it - mean) ** 2, 0);
    const typical = commas(Number(Math.expm1(mean).toPrecision(2)));
    return { mean, typical, variance: squares / (logs.length - 1) / logs.length };
  });
  const change = lately.mean - earlier.mean;
  const noise = SURE_ERRORS * Math.sqrt(earlier.variance + lately.variance);
  if (Math.abs(change) < Math.max(noise, LEAST_CHANGE))
    return `No clear change yet: your typical score is now about ${lately.typical}.`;
  const [news, way] = change > 0 ? ["You are improving", "risen"] : ["You are in a dip", "fallen"];
  return `${news}: your typical score has ${way} from ${earlier.typical} to ${lately.typical}.`;
}

/**
 * Return the tiles to list: from the largest yet, down to the first that every game reached.
 * @param {Row[]} games
 */
function tellingTiles(games) {
  const tiles = [games.reduce((best, row) => Math.max(best, row.tile), 0)];
  while (tiles.length < MOST_TILES && games.some((row) => row.tile < Math.min(...tiles)))
    tiles.push(Math.min(...tiles) / 2);
  return tiles;
}

/** @type {(games: Row[], tile: number) => HTMLElement} */
function share(games, tile) {
  const percent = Math.round((100 * games.filter((row) => row.tile >= tile).length) / games.length);
  const bar = make("span", { className: "share" }, `${percent}%`);
  bar.style.setProperty("--share", `${percent}%`);
  return bar;
}

/**
 * @param {Row[]} rows
 * @param {() => unknown} onReviewed
 */
function offerToReview(rows, onReviewed) {
  const { isRunning, trouble } = batch;
  update("unreviewed", { hidden: !rows.length && !isRunning });
  update("review-all", {
    textContent: isRunning ? "Stop" : `Review ${counted(rows.length, "game")}`,
    onclick: isRunning ? stop : () => reviewAll(rows, onReviewed),
  });
  update("reviewed", { hidden: !isRunning });
  update("review-note", {
    hidden: isRunning,
    textContent: trouble || "to turn the mistakes into puzzles",
  });
}

function stop() {
  batch.isStopped = true;
  stopAll("stopped");
}

/** @type {(rows: Row[], onReviewed: () => unknown) => Promise<void>} */
async function reviewAll(rows, onReviewed) {
  Object.assign(batch, { isRunning: true, isStopped: false, trouble: "" });
  offerToReview(rows, onReviewed);
  try {
    for (const [done, { id }] of rows.entries()) {
      const game = await open(id);
      if (batch.isStopped) break;
      /** @type {import("../../platform/solver/client.js").Progress} */
      const onProgress = (_, part) => update("reviewed", { value: (done + part) / rows.length });
      if (game) await reviewAndKeep(game, onProgress);
      onReviewed();
    }
  } catch (error) {
    const { message } = /** @type {Error} */ (error);
    if (!batch.isStopped) batch.trouble = `The review did not load: ${message}.`;
  }
  batch.isRunning = false;
  onReviewed();
}
