// The game in progress, kept in step with storage and so with other tabs.

import { dumps, loads } from "../records/record.js";
import { RecordError } from "../records/replay.js";
import { Game } from "../rules/game.js";
import { credit } from "./bests.js";
import * as history from "./history.js";
import * as local from "./local.js";

export class Session {
  game = new Game();
  isStored = true;
  /** Something that the player has yet to be told. */
  news = "";
  /** @type {string | null} What storage held when this tab last looked. */
  #seen = null;
  /** Storage holds unreadable text that could not be set aside, and must not be overwritten. */
  #isBlocked = false;
  /** @type {Game | null} A replaced game for which storage had no room. */
  #unkept = null;

  constructor() {
    this.sync();
    this.save();
  }

  /** Take up what another tab has stored. Returns whether the game changed. */
  sync() {
    const text = local.get("game");
    if (text === this.#seen) return false;
    this.#seen = text;
    this.#isBlocked = false;
    if (text === null) return false;
    try {
      const game = loads(text);
      if (!this.isStored) {
        if (!this.#keep(this.game)) this.#unkept = this.game;
        this.news = "Another tab has changed the game. You can bring back your unsaved moves.";
      }
      this.game = game;
      this.isStored = true;
      return true;
    } catch (error) {
      if (!(error instanceof RecordError)) throw error;
      this.news = `Your saved game could not be opened (${error.message}). It is kept under Games.`;
      this.#isBlocked = true;
      return false;
    }
  }

  save() {
    credit(this.game);
    this.#isBlocked &&= !history.setAside(this.#seen ?? "");
    const text = dumps(this.game);
    this.isStored = !this.#isBlocked && (text === this.#seen || local.set("game", text));
    if (this.isStored) this.#seen = text;
  }

  get isSaved() {
    return this.isStored && local.isLasting;
  }

  /**
   * Move the game in progress to the history and start `game`. Returns false, having changed
   * nothing, when the history has no room and the player has not agreed to go on regardless.
   * @param {Game} game
   * @param {boolean} regardless
   */
  replace(game, regardless) {
    if (!this.#keep(this.game)) {
      if (!regardless) return false;
      this.#unkept = this.game;
    }
    if (game === this.#unkept) this.#unkept = null;
    this.game = game;
    this.save();
    return true;
  }

  /** Keep the player's own game as it stands, before Autoplay makes it a practice game. */
  keepBeforeAutoplay() {
    const own = loads(dumps(this.game));
    // Whoever comes back to it has seen the solver's moves.
    own.hints++;
    return this.#keep(own);
  }

  /** The game that was last replaced: its id in the history, or the game itself. */
  get previous() {
    const id = local.get("previous");
    return this.#unkept ?? (id && local.get(`past:${id}`) ? id : null);
  }

  /** @param {Game} game */
  #keep(game) {
    if (!isWorthKeeping(game)) return true;
    const id = history.add(game);
    if (id) local.set("previous", id);
    return id !== null;
  }
}

/**
 * An untouched opening is not: holding R down must not bury the real game.
 * @param {Game} game
 */
export const isWorthKeeping = (game) =>
  game.turns.length + game.undone.length > 0 ||
  game.start.filter(Boolean).length !== 2 ||
  Math.max(...game.start) > 2;
