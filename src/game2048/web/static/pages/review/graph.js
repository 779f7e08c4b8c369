// The chance of surviving, and in endgames of making the goal, as a graph to drag along.

import { byId, make, update, write } from "../../ui/dom.js";

/** @import { Findings } from "../../platform/reviews/keeping.js" */

// Move by move the line would be a blur, so each point is the worst of some moves.
const MOST_POINTS = 100;
const DOT_PX = 17;

/**
 * The stretches of graded moves that have one goal, or none.
 * @type {(danger: Float32Array, goalAt: (index: number) => number | null) => {from: number, to: number, goal: number | null}[]}
 */
function runsOf(danger, goalAt) {
  /** @type {ReturnType<typeof runsOf>} */
  const runs = [];
  for (const [at, depth] of danger.entries()) {
    if (Number.isNaN(depth)) continue;
    const [last, goal] = [runs.at(-1), goalAt(at)];
    if (last?.to === at && last.goal === goal) last.to++;
    else runs.push({ from: at, to: at + 1, goal });
  }
  return runs;
}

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
    const { danger, horizon, remarks, moments, lesson } = findings;
    const width = Math.ceil(this.#length / MOST_POINTS);
    // The two kinds of chance do not compare, so no line leads from one to the other.
    const runs = runsOf(danger, (at) => remarks.get(at)?.goal ?? null);
    const drawn = { survival: ["", ""], goal: ["", ""] };
    for (const { from, to, goal } of runs) {
      const points = [];
      for (let at = from; at < to; at += width)
        points.push(`${at},${Math.max(...danger.subarray(at, Math.min(at + width, to)))}`);
      const [line, paths] = [`M${points.join(" ")}H${to}`, drawn[goal ? "goal" : "survival"]];
      paths[0] += line;
      paths[1] += `${line}V1H${from}`;
    }
    byId("plot").setAttribute("viewBox", `0 0 ${this.#length} 1`);
    for (const [kind, [line, area]] of Object.entries(drawn)) {
      byId(`${kind}-curve`).setAttribute("d", line);
      byId(`${kind}-area`).setAttribute("d", area);
      update(`${kind}-legend`, { hidden: !line });
    }
    write("survival-legend", `Surviving ${horizon} moves`);
    this.#root.classList.toggle("bare", !runs.length);
    const dots = moments.map((moment, at) => {
      const dot = make("span", {}, lesson ? `${at + 1}` : "");
      dot.style.left = this.#placeOf(moment, moments);
      dot.style.top = `${100 * danger[moment]}%`;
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
