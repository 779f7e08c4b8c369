// Draws a board. The caller says which tile went where.

import { tileOf } from "../core/rules/board.js";
import { sizeOf } from "../core/rules/size.js";
import { settings } from "../platform/storage/settings.js";
import { assign, make } from "./dom.js";

/** @typedef {{paths: import("../core/rules/board.js").Path[], spawn?: number}} Motion */
/** @typedef {Record<number, unknown[]>} Marks By cell, a kind that the page styles, and any label. */

const SLIDE_MS = 100;
const FEINT_MS = 1100;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

export const isAnimated = () => settings().animation && !stillness.matches;

export class BoardView {
  /** @type {Animation[]} */
  #running = [];
  #frame = 0;
  #columns = 4;
  /** @type {HTMLElement[]} */
  #faces = [];
  /** @type {HTMLElement[]} Copies that slide into a merge, whose cell already holds the result. */
  #ghosts = [];
  #ghostLayer = make("div", { className: "ghosts", ariaHidden: "true" });
  #root;

  /** @param {HTMLElement} root The grid, inside its frame. */
  constructor(root) {
    this.#root = root;
    root.after(this.#ghostLayer);
    this.#resize({ rows: 4, columns: 4 });
  }

  /** @param {{rows: number, columns: number}} size */
  #resize({ rows, columns }) {
    if (rows * columns === this.#faces.length) return;
    this.#columns = columns;
    const tiles = () =>
      Array.from({ length: rows * columns }, () => make("span", { className: "tile" }, " "));
    [this.#faces, this.#ghosts] = [tiles(), tiles()];
    const lines = Array.from({ length: rows }, () => make("div", { role: "row" }));
    for (const [cell, face] of this.#faces.entries()) {
      const place = make("div", { role: "gridcell", dataCell: cell }, face);
      paint(face, 0);
      lines[Math.floor(cell / columns)].append(place);
    }
    this.#root.replaceChildren(...lines);
    this.#ghostLayer.replaceChildren(...this.#ghosts.map((ghost) => make("div", {}, ghost)));
    // An arrow sits between two cells, also where a side has an odd number of them.
    const counts = { rows, columns, "middle-row": rows >> 1, "middle-column": columns >> 1 };
    for (const [name, it] of Object.entries(counts))
      this.#root.parentElement?.style.setProperty(`--${name}`, `${it}`);
  }

  /**
   * The page holds the new state on return. Any animation follows, and the next call cuts it short.
   * @param {import("../core/rules/board.js").Board} board
   * @param {Motion} [motion]
   */
  show(board, motion) {
    this.#resize(sizeOf(board));
    cancelAnimationFrame(this.#frame);
    for (const animation of this.#running.splice(0)) animation.cancel();
    for (const [cell, face] of this.#faces.entries()) paint(face, tileOf(board[cell]));
    if (motion && isAnimated()) this.#frame = requestAnimationFrame(() => this.#animate(motion));
  }

  /** @param {Marks} marks */
  mark(marks) {
    for (const [cell, { parentElement }] of this.#faces.entries()) {
      const [dataMark = null, dataLabel = null] = marks[cell] ?? [];
      assign(/** @type {HTMLElement} */ (parentElement), { dataMark, dataLabel });
    }
  }

  /**
   * Show where a slide would take the tiles, and bring them back.
   * @param {Motion["paths"]} paths
   */
  feint(paths) {
    for (const { from, to } of paths) {
      const there = this.#offset(to, from);
      const steps = { translate: ["0 0", there, there, "0 0"], offset: [0, 0.12, 0.7, 1] };
      this.#running.push(this.#faces[from].animate({ ...steps, easing: "ease-out" }, FEINT_MS));
    }
  }

  /** @param {Motion} motion */
  #animate({ paths, spawn }) {
    const sliding = { duration: SLIDE_MS, easing: "ease-out" };
    for (const path of paths) {
      const { from, to } = path;
      const twin = paths.find((other) => other !== path && other.to === to);
      if (twin) {
        paint(this.#ghosts[from], path.tile);
        const steps = {
          translate: ["0 0", this.#offset(to, from)],
          visibility: ["visible", "visible"],
        };
        this.#running.push(this.#ghosts[from].animate(steps, sliding));
        if (from < twin.from) this.#appear(to, [1, 1.14, 1]);
      } else if (from !== to) {
        const steps = { translate: [this.#offset(from, to), "0 0"] };
        this.#running.push(this.#faces[to].animate(steps, sliding));
      }
    }
    if (spawn !== undefined) this.#appear(spawn, [0.4, 1]);
  }

  /**
   * How far `cell` is from `origin`, as a CSS translation.
   * @param {number} cell
   * @param {number} origin
   */
  #offset(cell, origin) {
    const across = (cell % this.#columns) - (origin % this.#columns);
    const down = (cell - origin - across) / this.#columns;
    return [across, down].map((steps) => `calc(${steps} * (100% + var(--gap)))`).join(" ");
  }

  /**
   * @param {number} cell
   * @param {number[]} scale
   */
  #appear(cell, scale) {
    const face = this.#faces[cell];
    this.#running.push(
      face.animate({ opacity: [0, 0] }, SLIDE_MS),
      face.animate({ scale }, { delay: SLIDE_MS, duration: 120, easing: "ease-out" }),
    );
  }
}

/**
 * @param {HTMLElement} face
 * @param {number} tile
 */
function paint(face, tile) {
  if (face.dataset.tile === `${tile}`) return;
  face.dataset.tile = `${tile}`;
  face.textContent = tile ? `${tile}` : "empty";
}
