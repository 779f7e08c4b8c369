// Brief rewards over the board. The caller leaves them out for a player who wants no motion.

import { byId, make } from "../../ui/dom.js";

const CONFETTI = 44;

/**
 * Float a move's points up from its largest merge.
 * @param {import("../../core/rules/board.js").Path[]} paths
 */
export function floatPoints(paths) {
  const halves = paths.filter((path) => paths.some((it) => it !== path && it.to === path.to));
  if (!halves.length) return;
  const { to } = halves.reduce((largest, it) => (it.tile > largest.tile ? it : largest));
  const dataPoints = halves.reduce((sum, it) => sum + it.tile, 0);
  const columns = byId("board").children[0].children.length;
  // One at a time, or quick play would cover the tiles.
  byId("cheers").querySelector("b")?.remove();
  release(make("b", { dataPoints }), { x: to % columns, y: Math.floor(to / columns) });
}

export function throwConfetti() {
  for (let piece = 0; piece < CONFETTI; piece++) {
    const dataTile = 2 ** (4 + (piece % 8));
    release(make("i", { dataTile }), { x: 2 * Math.random() - 1, y: Math.random() });
  }
}

/** @type {(element: HTMLElement, place: {x: number, y: number}) => void} The styles move it. */
function release(element, { x, y }) {
  element.style.cssText = `--x:${x};--y:${y}`;
  element.onanimationend = () => element.remove();
  byId("cheers").append(element);
}
