// Draws a board. It knows no rules: the caller says which tile went where.

import { make, setText } from "./dom.js";

/** @typedef {{paths: import("../rules/board.js").Path[], spawn?: number}} Motion */

const SLIDE_MS = 100;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

export class BoardView {
  /** @type {Animation[]} */
  #running = [];
  #frame = 0;
  #faces;
  #ghosts;

  /** @param {HTMLElement} root */
  constructor(root) {
    const cells = [
      .../** @type {NodeListOf<HTMLElement>} */ (root.querySelectorAll("[data-cell]")),
    ];
    this.#faces = cells.map((cell) => /** @type {HTMLElement} */ (cell.firstElementChild));
    // Ghosts play the two halves of a merge, while its cell already holds the result.
    this.#ghosts = cells.map(() => make("span", { className: "tile" }, " "));
    const places = this.#ghosts.map((ghost) => make("div", {}, ghost));
    root.after(make("div", { className: "ghosts", ariaHidden: "true" }, ...places));
  }

  /**
   * The page holds the new state on return. Any animation follows, and the next call cuts it short.
   * @param {readonly number[]} tiles
   * @param {Motion} [motion]
   */
  show(tiles, motion) {
    cancelAnimationFrame(this.#frame);
    for (const animation of this.#running.splice(0)) animation.cancel();
    for (const [cell, face] of this.#faces.entries()) paint(face, tiles[cell]);
    if (motion && !stillness.matches)
      this.#frame = requestAnimationFrame(() => this.#animate(motion));
  }

  /** @param {Motion} motion */
  #animate({ paths, spawn }) {
    const sliding = { duration: SLIDE_MS, easing: "ease-out" };
    for (const path of paths) {
      const { from, to } = path;
      const twin = paths.find((other) => other !== path && other.to === to);
      if (twin) {
        paint(this.#ghosts[from], path.tile);
        const steps = { translate: ["0 0", offset(to, from)], visibility: ["visible", "visible"] };
        this.#running.push(this.#ghosts[from].animate(steps, sliding));
        if (from < twin.from) this.#appear(to, [1, 1.14, 1]);
      } else if (from !== to) {
        const steps = { translate: [offset(from, to), "0 0"] };
        this.#running.push(this.#faces[to].animate(steps, sliding));
      }
    }
    if (spawn !== undefined) this.#appear(spawn, [0.4, 1]);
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
  if (face.dataset.tile !== `${tile}`) face.dataset.tile = `${tile}`;
  setText(face, tile ? `${tile}` : "empty");
}

/**
 * How far `cell` is from `origin`, as a CSS translation.
 * @param {number} cell
 * @param {number} origin
 */
const offset = (cell, origin) =>
  [(cell & 3) - (origin & 3), (cell >> 2) - (origin >> 2)]
    .map((steps) => `calc(${steps} * (100% + var(--gap)))`)
    .join(" ");
