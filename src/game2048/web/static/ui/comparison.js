// The boards after a move and after a better one, side by side. A tap plays a line out.
// It needs stage.css and comparison.css.

import { DIRECTIONS, isOver, paths, place, slide } from "../core/rules/board.js";
import { BoardView } from "./board.js";
import { announce, assign, make } from "./dom.js";
import { capital } from "./words.js";

/** @import { Line } from "../core/review/explaining.js" */
/** @import { Board } from "../core/rules/board.js" */

const STEP_MS = 900;

export class Comparison {
  #sides = [new Side("played"), new Side("better")];

  /** @param {HTMLElement} root */
  constructor(root) {
    root.classList.add("comparison");
    root.replaceChildren(...this.#sides.map((side) => side.button));
  }

  /**
   * @param {Board} board The position before the move.
   * @param {{lines?: Line[]}} move
   */
  show(board, { lines = [] }, labels = ["You played", "Better:"]) {
    for (const [at, line] of lines.entries()) this.#sides[at].show(labels[at], board, line);
  }

  /** Go back to the two boards that the reason is about. */
  rewind() {
    for (const side of this.#sides) side.rewind();
  }
}

class Side {
  #title = make("span", {});
  #grid = make("div", { className: "board" });
  #frame = make("div", { className: "frame stage", ariaHidden: "true" }, this.#grid);
  #view = new BoardView(this.#grid);
  #trail = make("span", { className: "trail", ariaHidden: "true" });
  /** @type {{start: Board, line: Line} | undefined} */
  #shown;
  /** @type {number | undefined} Set from the tap that plays the line to the one that rewinds it. */
  #timer;

  /** @param {string} className */
  constructor(className) {
    const onclick = () => (this.#timer ? this.rewind() : this.#play());
    const hint = make("span", { className: "unseen" }, ". Play it out");
    const parts = [this.#title, hint, this.#frame, this.#trail];
    this.button = make("button", { type: "button", className, onclick }, ...parts);
  }

  /** @type {(label: string, start: Board, line: Line) => void} */
  show(label, start, line) {
    this.#shown = { start, line };
    const ways = line.steps.map((step) => DIRECTIONS[step.direction]);
    this.#title.replaceChildren(`${label} ${capital(ways[0])}`);
    this.#trail.replaceChildren(...ways.map((way) => make("i", { dataWay: way })));
    this.rewind();
  }

  rewind() {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    if (!this.#shown) return;
    const { start, line } = this.#shown;
    const { board } = slide(start, line.steps[0].direction);
    this.#draw(null, board, line.marked, line.spawns);
  }

  #play() {
    if (!this.#shown) return;
    const { start, line } = this.#shown;
    /** @type {(played: number, before: Board, marked: number[]) => void} */
    const advance = (played, before, marked) => {
      const { direction, spawn } = line.steps[played++];
      const [moved, slid] = [paths(before, direction), slide(before, direction).board];
      const board = spawn ? place(slid, spawn) : slid;
      // The marks are given for the first slide, and then follow their tiles.
      const followed = moved.filter((path) => marked.includes(path.from)).map((path) => path.to);
      const tiles = played === 1 ? line.marked.filter((cell) => slid[cell]) : followed;
      const motion = { paths: moved, spawn: spawn?.cell };
      this.#draw(played, board, tiles, spawn ? [spawn.cell] : [], motion);
      const news = spawn ? `, and a new ${spawn.tile}` : "";
      announce(`${capital(DIRECTIONS[direction])}${news}.${isOver(board) ? " Game over." : ""}`);
      if (played < line.steps.length)
        this.#timer = setTimeout(advance, STEP_MS, played, board, tiles);
    };
    this.#draw(0, start, [], []);
    this.#timer = setTimeout(advance, STEP_MS, 0, start, []);
  }

  /**
   * @param {number | null} played How many steps of the line are behind, if it is being played.
   * @param {Board} board
   * @param {number[]} marked
   * @param {number[]} spawns
   * @param {import("./board.js").Motion} [motion]
   */
  #draw(played, board, marked, spawns, motion) {
    this.#view.show(board, motion);
    const marks = [...marked.map((it) => [it, ["tile"]]), ...spawns.map((it) => [it, ["spawn"]])];
    this.#view.mark(Object.fromEntries(marks));
    for (const [step, arrow] of [...this.#trail.children].entries())
      arrow.classList.toggle("past", step < (played ?? 1));
    const dataState = played === null ? null : isOver(board) ? "over" : "playing";
    assign(this.button, { dataState });
  }
}
