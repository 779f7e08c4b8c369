// Time, moves and the last split, for those who have asked for them.

import { update, write } from "../../ui/dom.js";
import { counted, duration } from "../../ui/words.js";
import { hasCard } from "./state.js";

let timer = 0;

/** @param {import("./state.js").State} state */
export function renderClock(state) {
  const { game, split, elapsed } = state.session;
  clearTimeout(timer);
  const isShown = state.settings.clock && !hasCard(state);
  update("clock", { hidden: !isShown });
  if (!isShown) return;
  write("time", duration(elapsed));
  write("moves", counted(game.turns.length, "move"));
  const lead = split?.best ? split.best - split.ms : null;
  const against = lead === null ? "" : ` ${lead < 0 ? "+" : "−"}${gap(Math.abs(lead))}`;
  write("split", split ? `${split.tile} at ${duration(split.ms)}${against}` : "");
  update("split", { className: lead === null ? "" : lead < 0 ? "behind" : "ahead" });
  timer = setTimeout(() => renderClock(state), Math.max(50, 1000 - (elapsed % 1000)));
}

/** @param {number} ms */
const gap = (ms) => (ms < 60_000 ? `${(ms / 1000).toFixed(1)} s` : duration(ms));
