// How often the player kept each rule, game by game, and which to work on next.

import { RecordError } from "../../core/records/replay.js";
import { RULES } from "../../core/strategy/config.js";
import { habitOf, habitWords, TEACHING, tally } from "../../core/strategy/habits.js";
import { open } from "../../platform/storage/history.js";
import { byId, make, update, write } from "../../ui/dom.js";
import { tableRow } from "../../ui/tables.js";
import { counted } from "../../ui/words.js";

/** @import { Rule } from "../../core/strategy/config.js" */
/** @import { Tally } from "../../core/strategy/habits.js" */
/** @import { Summary } from "../../platform/storage/durable.js" */

const CHARTED = 12;

/** @type {Map<string, Promise<Tally | null>>} By a game's ID and length. */
const tallies = new Map();
let showings = 0;

/**
 * @param {Summary[]} games Of one size and no longer under way, newest first.
 * @param {Map<string, {moves: number, habit: string | null}>} reviews
 */
export async function showHabits(games, reviews) {
  const turn = ++showings;
  const rows = games.filter((row) => row.size === "4x4").slice(0, CHARTED);
  const all = await Promise.all(rows.map(tallyOf));
  if (turn !== showings) return;
  const found = all.flatMap((it) => (it?.moves ? it : []));
  update("habits", { hidden: !found.length });
  if (!found.length) return;
  const [latest, ...earlier] = found;
  // A review has the solver's word too, and may have found the player's own way sound.
  const review = reviews.get(rows[all.indexOf(latest)].id);
  const isCleared = review?.habit === null && review.moves === rows[all.indexOf(latest)].moves;
  const habit = isCleared ? null : habitOf(latest, earlier);
  const lines = TEACHING.map((rule) => line(rule, found, rule === habit?.rule));
  byId("habit-rows").replaceChildren(...lines);
  write("habit-games", `Kept in ${counted(found.length, "game")}`);
  write("next-title", habit ? `Work on next: ${RULES[habit.rule].title}` : "No weak habit");
  write(
    "next-text",
    habit ? habitWords(habit, latest.home).join(" ") : "Your last game shows none.",
  );
  const href = `index.html#learn=${habit?.rule}&home=${latest.home.name}`;
  update("next-lesson", { hidden: !habit, href });
}

/** @type {(row: Summary) => Promise<Tally | null> | undefined} Null for an unreadable game. */
function tallyOf({ id, moves }) {
  const count = async () => {
    try {
      const game = await open(id);
      return game && tally(game);
    } catch (error) {
      if (error instanceof RecordError) return null;
      throw error;
    }
  };
  const key = `${id} ${moves}`;
  if (!tallies.has(key)) tallies.set(key, count());
  return tallies.get(key);
}

/** @type {(rule: Rule, games: Tally[], isNext: boolean) => HTMLElement} Games are newest first. */
function line(rule, games, isNext) {
  const shares = games.map((game) => kept(rule, game)).reverse();
  const bars = shares.map((share) => {
    const bar = make("span", { title: share ?? "no chance", className: share ? "" : "untried" });
    bar.style.setProperty("--share", share ?? "0%");
    return bar;
  });
  const ariaLabel = `Oldest first: ${bars.map((bar) => bar.title).join(", ")}`;
  const chart = make("div", { role: "img", ariaLabel }, ...bars);
  return tableRow(RULES[rule].title, [chart, shares.at(-1) ?? "–"], isNext ? "next" : "");
}

/** @type {(rule: Rule, game: Tally) => string | null} The share of its chances, if it had any. */
function kept(rule, game) {
  const { chances, broken } = game;
  // A stranded tile has few chances to go home, so their share would flatter the player.
  const habit = rule === "home" && habitOf(game);
  if (habit && !habit.step) return `${habit.count}%`;
  return chances[rule] ? `${Math.floor(100 - (100 * broken[rule]) / chances[rule])}%` : null;
}
