// Safety over a game, as a graph to drag along.

import { byId, make } from "../../ui/dom.js";

/** @import { Findings } from "../../platform/reviews/keeping.js" */

// Move by move the line would be a blur, so each point is the worst of some moves.
const MOST_POINTS = 100;
const DOT_PX = 17;

export class Graph {
  #root = byId("graph");
  #length;
  /** @type {Findings | undefined} */
  #drawn;

  /**
   * @param {number} length The game's moves.
   * @param {(index: number, isHeld: boolean) => void} onDrag
   */
  constructor(length, onDrag) {
    this.#length = length;
    const root = this.#root;
    let index = 0;
    /** @param {PointerEvent} event */
    const follow = (event) => {
      if (!root.hasPointerCapture(event.pointerId)) return;
      index = this.#indexAt(event);
      onDrag(index, true);
    };
    root.onpointerdown = (event) => {
      if (event.button === 0) root.setPointerCapture(event.pointerId);
      follow(event);
    };
    root.onpointermove = follow;
    root.onpointerup = root.onpointercancel = (event) => {
      if (root.hasPointerCapture(event.pointerId)) onDrag(index, false);
    };
  }

  /**
   * @param {Findings} findings
   * @param {number} index
   */
  show(findings, index) {
    byId("cursor").style.left = this.#across(index);
    if (findings === this.#drawn) return;
    this.#drawn = findings;
    const { danger, moments, lesson } = findings;
    const width = Math.ceil(this.#length / MOST_POINTS);
    /** @type {number[]} */
    const depths = [];
    for (let from = 0; from < danger.length; from += width)
      depths.push(Math.max(...danger.subarray(from, from + width)));
    const points = depths.map((depth, at) => `${(at * width) / this.#length},${depth}`);
    const end = danger.length / this.#length;
    const line = depths.length ? `M${points.join(" ")}H${end}` : "";
    byId("legend").hidden = !line;
    this.#root.classList.toggle("bare", !line);
    byId("curve").setAttribute("d", line);
    byId("area").setAttribute("d", line && `${line}V1H0`);
    const dots = moments.map((moment, at) => {
      const dot = make("span", {}, lesson ? `${at + 1}` : "");
      dot.style.left = this.#placeOf(moment, moments);
      dot.style.top = `${100 * depths[Math.floor(moment / width)]}%`;
      return dot;
    });
    byId("dots").replaceChildren(...dots);
  }

  /** @param {number} index */
  #across = (index) => `${(100 * index) / this.#length}%`;

  /**
   * Close moments stand side by side, whatever the graph's width.
   * @param {number} moment
   * @param {number[]} moments
   */
  #placeOf(moment, moments) {
    const later = moments.filter((it) => it >= moment).sort((a, b) => a - b);
    const limits = later.map((it, between) => `${this.#across(it)} - ${between * DOT_PX}px`);
    return `max(${(moments.length - later.length) * DOT_PX}px, min(${limits}))`;
  }

  /** @param {PointerEvent} event */
  #indexAt({ x }) {
    const { left, width } = byId("dots").getBoundingClientRect();
    const touched = [...byId("dots").children].findIndex((dot) => {
      const box = dot.getBoundingClientRect();
      return box.left <= x && x <= box.right;
    });
    return this.#drawn?.moments[touched] ?? Math.round(((x - left) / width) * this.#length);
  }
}
