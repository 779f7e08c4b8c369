// Whether the player is improving: the latest games beside those before them.

import { GRADES, KINDS } from "../../core/advice/config.js";
import { stopAll } from "../../platform/reviews/graders.js";
import { reviewAndKeep } from "../../platform/reviews/keeping.js";
import { open } from "../../platform/storage/history.js";
import { byId, make, update } from "../../ui/dom.js";
import { counted } from "../../ui/words.js";

/** @import { Summary as Row } from "../../platform/storage/home.js" */
/** @import { Summary as Review } from "../../platform/reviews/keeping.js" */

const LATELY = 10;
// Fewer games than this are not split in two.
const ENOUGH_TO_COMPARE = 4;
const MOST_TILES = 5;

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
  const textContent = isSplit
    ? `Last ${lately.length} games`
    : `In ${counted(games.length, "game")}`;
  update("lately-title", { textContent });

  const reached = tellingTiles(games).map((tile) => {
    const chip = make("span", { className: "chip", dataTile: tile }, `${tile}`);
    return line(
      chip,
      periods.map((period) => share(period, tile)),
    );
  });
  byId("reached").replaceChildren(...reached);

  const reviewed = periods.map((period) =>
    period.flatMap((row) => reviews.get(row.id) ?? []).filter(isReadable),
  );
  const mistakes = [
    line("Mistakes per 100 moves", reviewed.map(mistakeRate)),
    line("Most frequent", reviewed.map(commonestKind)),
  ];
  byId("mistakes").replaceChildren(...(reviewed.flat().length ? mistakes : []));

  const waiting = games.slice(0, 2 * LATELY).filter((row) => {
    const isCovered = GRADES.REVIEWED_SIZES.includes(row.size);
    return isCovered && row.over && reviews.get(row.id)?.moves !== row.moves;
  });
  offerToReview(waiting, onReviewed);
}

/** @type {(title: Node | string, cells: (Node | string)[]) => HTMLElement} */
const line = (title, cells) =>
  make("tr", {}, make("th", { scope: "row" }, title), ...cells.map((it) => make("td", {}, it)));

/**
 * From the largest tile yet down to the first that every game reached.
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
 * A backup can bring anything.
 * @param {Review} review
 */
const isReadable = ({ moves, mistakes }) =>
  [moves - 1, mistakes].every((it) => Number.isInteger(it) && it >= 0);

/** @type {(reviews: Review[], count: (review: Review) => number) => number} */
const total = (reviews, count) => reviews.reduce((sum, it) => sum + (Number(count(it)) || 0), 0);

/** @param {Review[]} reviews */
function mistakeRate(reviews) {
  const [mistakes, moves] = [total(reviews, (it) => it.mistakes), total(reviews, (it) => it.moves)];
  return moves ? ((100 * mistakes) / moves).toFixed(1) : "–";
}

/** @param {Review[]} reviews */
function commonestKind(reviews) {
  const count = (/** @type {string} */ kind) => total(reviews, (it) => it.kinds?.[kind]);
  const [kind] = Object.keys(KINDS).sort((a, b) => count(b) - count(a));
  if (!count(kind)) return "–";
  return make("a", { href: `practice.html#rule=${KINDS[kind].rule}` }, KINDS[kind].name);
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
  update("review-note", { hidden: isRunning, textContent: trouble || "to count the mistakes" });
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
