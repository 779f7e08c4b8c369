// Hint and Autoplay.

import { DIRECTIONS } from "../rules/board.js";
import { changeSettings, settings } from "../storage/settings.js";
import { announce, byId, setText, update } from "../view/dom.js";
import { capital } from "../view/words.js";
import { Client } from "../worker/client.js";

/** @import { Values } from "../solver/search.js" */

const MOVES_A_SECOND = [1, 2, 4, 8, 16, 40, Number.POSITIVE_INFINITY];

export class Assistant {
  /** Rises whenever the answer being waited for goes stale. */
  #ticket = 0;
  #client = new Client();
  #isHinting = false;
  #isPlaying = false;
  #retry = () => {};
  #speed = byId("speed", HTMLInputElement);

  /** @param {import("./table.js").Table} table */
  constructor(table) {
    this.table = table;
    byId("retry").onclick = () => this.#retry();
    byId("compare").onclick = () => {
      byId("advice").dataset.compare = "";
      byId("comparison").focus();
    };
    byId("uncompare").onclick = () => {
      delete byId("advice").dataset.compare;
      byId("compare").focus();
    };
    this.#speed.value = `${settings().speed}`;
    this.#speed.oninput = () => changeSettings({ speed: this.#speed.valueAsNumber });
  }

  /** Drop the hint, whether it is showing or still on its way. */
  forget() {
    this.#ticket++;
    this.#isHinting = false;
    delete byId("hint").dataset.direction;
    for (const id of ["advice", "loading", "failure"]) update(id, { hidden: true });
    if (this.#isPlaying) this.#playOne();
  }

  async hint() {
    if (!byId("advice").hidden) announce(byId("advice-text").textContent);
    if (this.#isHinting || !this.table.canMove) return;
    this.#isHinting = true;
    const values = await this.#analyse(() => this.hint());
    if (!values) return;
    // A followed game counts a hint with each move. Saving here, two tabs would never settle.
    if (!this.table.game.following) {
      this.table.game.hints++;
      this.table.session.save();
    }
    showAdvice(values);
  }

  toggleAutoplay() {
    if (this.#isPlaying) return this.stop();
    if (this.table.game.isOver || this.table.game.following) return;
    announce("Autoplay is on. Any move stops it.");
    this.#setPlaying(true);
  }

  stop() {
    if (!this.#isPlaying) return;
    announce("Autoplay is off.");
    this.#setPlaying(false);
  }

  /** @param {boolean} isPlaying */
  #setPlaying(isPlaying) {
    this.#isPlaying = isPlaying;
    byId("autoplay").ariaPressed = `${isPlaying}`;
    byId("pace").hidden = !isPlaying;
    this.forget();
  }

  async #playOne() {
    const { table } = this;
    if (table.game.isOver) return this.#setPlaying(false);
    const ticket = this.#ticket;
    const delay = 1000 / MOVES_A_SECOND[this.#speed.valueAsNumber];
    const pause = delay && new Promise((resolve) => setTimeout(resolve, delay));
    const values = await this.#analyse(() => this.toggleAutoplay());
    await pause;
    if (!values || !this.#isFresh(ticket)) return;
    table.move(values[0][0], { bySolver: true });
  }

  /**
   * The solver's values, or null if they came too late or not at all.
   * @param {() => void} retry
   */
  async #analyse(retry) {
    const ticket = this.#ticket;
    byId("failure").hidden = true;
    try {
      const { values } = await this.#client.ask("analyse", this.table.game.board, (_, share) => {
        if (ticket !== this.#ticket) return;
        if (byId("loading").hidden) announce("Loading the solver.");
        byId("loading").hidden = false;
        byId("loaded", HTMLProgressElement).value = share;
      });
      if (!this.#isFresh(ticket)) return null;
      byId("loading").hidden = true;
      return values;
    } catch (error) {
      if (ticket !== this.#ticket) return null;
      this.#setPlaying(false);
      this.#retry = retry;
      const line = `The solver did not load: ${/** @type {Error} */ (error).message}.`;
      setText(byId("failure-text"), line);
      announce(line);
      byId("failure").hidden = false;
      return null;
    }
  }

  /** @param {number} ticket */
  #isFresh(ticket) {
    this.table.sync();
    return ticket === this.#ticket;
  }
}

/** @param {Values} values */
function showAdvice(values) {
  const [best, top] = values[0];
  const line = `Best move: ${DIRECTIONS[best]}.`;
  byId("hint").dataset.direction = DIRECTIONS[best];
  setText(byId("advice-text"), line);
  for (const [direction, name] of DIRECTIONS.entries()) {
    const value = values.find(([way]) => way === direction)?.[1];
    const cell = byId(`compare-${name}`);
    cell.classList.toggle("chosen", direction === best);
    const words = value === undefined ? "blocked" : riskBeside(value, top);
    setText(cell, capital(direction === best ? "best" : words));
  }
  byId("advice").hidden = false;
  announce(line);
}

/**
 * @param {number} value
 * @param {number} top
 */
function riskBeside(value, top) {
  const ratio = value === top ? 1 : (1 - value) / (1 - top);
  if (ratio < 1.05) return "as good";
  return ratio > 99 ? "far worse" : `${ratio.toFixed(ratio < 10 ? 1 : 0)}× risk`;
}
