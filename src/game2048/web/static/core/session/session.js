// What each action does to the game in progress. Twin: _session.py.

import { FALSE_START } from "../../config.js";
import { slide } from "../rules/board.js";
import { Game } from "../rules/game.js";
import { bestName, earned } from "./bests.js";
import { isBlank, isPlayed, isReal } from "./keeping.js";

/** @import { Board, Direction } from "../rules/board.js" */
/**
 * What the session wants of the solver. A "check" is about the move just played.
 * @typedef {{purpose: "hint" | "standing-hint" | "check" | "autoplay", board: Board}} Question
 */
/** @typedef {{best: Direction, blunders?: Direction[], reason?: string, chances?: string[]}} Advice */
/**
 * @typedef {"started" | "moved" | "new-best" | "solver-moved" | "blocked" | "refused" | "slid"
 *   | "unslid" | "undone" | "nothing-to-undo" | "kept-going" | "advised" | "warned"
 *   | "autoplay-on" | "autoplay-off"} Event
 */

/** A front end calls the actions, answers `question`, and draws the rest. */
export class Session {
  /** @type {Event | null} What happened last. A front end may clear it once it has told the player. */
  event = null;
  /** @type {Direction | null} In a followed game, the slide that is waiting for its new tile. */
  slide = null;
  /** @type {Question | null} */
  question = null;
  /** @type {Advice | null} */
  advice = null;
  /** @type {{tile: number, ms: number, best: number | null} | null} The last largest tile's time. */
  split = null;
  /** @type {import("./bests.js").Bests} */
  bests = {};
  isAutoplaying = false;
  isWarned = false;
  #store;
  #now;
  #alwaysHint = false;
  #warn = false;
  #owesHint = false;
  #isSolvers = false;
  #isAhead = false;
  #lastMove = 0;

  /**
   * @param {import("./keeping.js").Store} store
   * @param {Game} game
   * @param {() => number} now The milliseconds of a clock that stops while the game is out of sight.
   */
  constructor(store, game, now) {
    this.#store = store;
    this.#now = now;
    this.game = game;
    this.takeUp(game);
  }

  get ending() {
    const isFreshWin = this.game.won && !this.game.keptGoing;
    if (this.game.isOver) return isFreshWin ? "won-and-over" : "over";
    return isFreshWin ? "won" : null;
  }

  /** The board to show, which in a followed game may be waiting for its new tile. */
  get board() {
    return this.slide === null ? this.game.board : slide(this.game.board, this.slide).board;
  }

  get elapsed() {
    return this.game.elapsed + this.#thinkingTime();
  }

  get bestScore() {
    return this.bests[bestName("score", this.game.size.name)] ?? 0;
  }

  /**
   * @param {boolean} alwaysHint
   * @param {boolean} warn
   */
  setHelp(alwaysHint, warn) {
    this.#alwaysHint = alwaysHint;
    this.#warn = warn;
    this.#askNext();
  }

  /** @param {Direction} direction */
  move(direction) {
    this.stopAutoplay();
    if (this.ending || this.slide !== null) this.event = "refused";
    else if (!slide(this.game.board, direction).moved) this.event = "blocked";
    else if (this.game.following) {
      this.slide = direction;
      this.event = "slid";
      this.advice = this.question = null;
    } else this.#play(direction);
  }

  /**
   * Say where a followed game's new tile appeared.
   * @param {number} cell
   * @param {number} tile
   */
  place(cell, tile) {
    if (this.slide !== null && !this.board[cell]) this.#play(this.slide, { cell, tile });
  }

  undo() {
    this.stopAutoplay();
    if (this.slide !== null) this.#settle("unslid");
    else if (!isPlayed(this.game) && this.#store.offer) this.bringBack();
    else if (this.game.turns.length) {
      if (this.ending) this.#lastMove = this.#now();
      this.game.undo();
      this.#isSolvers = false;
      this.split = null;
      this.#save();
      this.#settle("undone");
    } else this.event = "nothing-to-undo";
  }

  keepGoing() {
    if (this.ending !== "won") return;
    this.game.keptGoing = true;
    this.#lastMove = this.#now();
    this.#save();
    this.#settle("kept-going");
  }

  hint() {
    this.stopAutoplay();
    const isComing = this.question && this.question.purpose !== "check";
    if (this.advice) this.event = "advised";
    else if (!(this.ending || this.slide !== null || isComing)) this.#ask("hint");
  }

  startAutoplay() {
    if (this.game.isOver || this.game.following || this.isAutoplaying) return;
    this.isAutoplaying = true;
    this.#settle("autoplay-on");
  }

  stopAutoplay() {
    if (!this.isAutoplaying) return;
    this.isAutoplaying = false;
    this.#settle("autoplay-off");
  }

  /**
   * Take the solver's answer, or null for its failure. A stale one is dropped.
   * @param {Question} question
   * @param {Advice | null} advice
   */
  answer(question, advice) {
    if (question !== this.question) return;
    this.question = null;
    if (!advice) this.isAutoplaying = false;
    else if (question.purpose === "autoplay") this.#playForSolver(advice.best);
    else if (question.purpose === "check") {
      if (advice.blunders?.some((way) => way === this.game.turns.at(-1)?.direction)) {
        this.isWarned = true;
        this.event = "warned";
        this.#countHint();
      }
      this.#askNext();
    } else {
      this.advice = advice;
      this.event = "advised";
      // A standing hint counts with the move: two tabs that saved it here would never settle.
      this.#owesHint = question.purpose === "standing-hint";
      if (!this.#owesHint) this.#countHint();
    }
  }

  /**
   * Leave the game in progress whole, offer it back, and play this one.
   * @param {Game} game
   */
  start(game, isTakeover = false) {
    const left = this.game;
    if (game.id === left.id) return this.stopAutoplay();
    let { offer } = this.#store;
    if (offer?.id === game.id) offer = null;
    if (isReal(left) || !(isBlank(left) || offer?.isReal))
      offer = { id: left.id, isReal: isReal(left), isOwn: isTakeover, movesLeft: FALSE_START };
    this.#store.offer = offer && { ...offer, movesLeft: FALSE_START };
    const isFirstTry = game.day && !game.practice && !isPlayed(game);
    this.#store.select(game, isFirstTry ? [game.size.name, "daily"] : [game.size.name]);
    if (isBlank(left)) this.#store.discard(left);
    this.takeUp(game);
  }

  newGame() {
    this.start(new Game({ size: this.game.size.name }));
  }

  bringBack() {
    const game = this.#store.offer && this.#store.load(this.#store.offer.id);
    if (game) this.start(game);
  }

  /**
   * Each size has a game in progress of its own.
   * @param {string} size
   */
  chooseSize(size) {
    if (size === this.game.size.name) return;
    const game = this.#store.recall(size);
    this.start(game && !game.isOver ? game : new Game({ size }));
  }

  /**
   * Go on with the day's first try. Once that is over, further tries are practice.
   * @param {string} day
   */
  playDaily(day) {
    if (this.game.day === day && !this.game.isOver) return;
    const [first, game] = [this.#store.recall("daily"), Game.daily(day)];
    game.practice = first?.day === day;
    this.start(first && game.practice && !first.isOver ? first : game);
  }

  /**
   * Play a game that is already the store's game in progress.
   * @param {Game} game
   */
  takeUp(game) {
    this.game = game;
    this.isAutoplaying = this.#isSolvers = false;
    this.split = null;
    this.bests = this.#store.bests(earned(game));
    this.#isAhead = game.score >= this.bestScore;
    this.#lastMove = this.#now();
    this.#settle("started");
  }

  /**
   * @param {Direction} direction
   * @param {import("../rules/spawn.js").Spawn} [spawn]
   */
  #play(direction, spawn) {
    const { game, bestScore } = this;
    const before = game.board;
    const isChecked = this.#warn && !game.following;
    if (this.#owesHint || (this.#hasStandingHint && !this.advice)) game.hints++;
    // No warning is news too.
    else if (isChecked) game.hints ||= 1;
    game.move(direction, spawn, game.following ? null : this.#thinkingTime());
    this.#lastMove = this.#now();
    this.#isSolvers = false;
    const reached = game.milestones.at(-1);
    if (reached?.moves === game.turns.length && reached.ms !== null) {
      const best = this.bests[bestName(`time_to_${reached.tile}`, game.size.name)] ?? null;
      this.split = { tile: reached.tile, ms: reached.ms, best };
    }
    this.#save();
    const { offer } = this.#store;
    if (offer)
      this.#store.offer = offer.movesLeft > 1 ? { ...offer, movesLeft: offer.movesLeft - 1 } : null;
    const passesBest = !(this.#isAhead || game.practice) && game.score > bestScore;
    this.#isAhead ||= passesBest;
    this.#settle(passesBest ? "new-best" : "moved");
    if (isChecked) this.#ask("check", before);
  }

  /** @param {Direction} direction */
  #playForSolver(direction) {
    if (!this.#isSolvers) {
      this.start(Object.assign(this.game.fork(), { practice: true }), true);
      this.#isSolvers = true;
    }
    this.game.move(direction);
    this.game.keptGoing = this.game.won;
    this.#lastMove = this.#now();
    this.isAutoplaying = !this.game.isOver;
    this.#save();
    this.#settle("solver-moved");
  }

  get #hasStandingHint() {
    return this.#alwaysHint || this.game.following;
  }

  /** The clock starts with the first move, and stands at an ending. */
  #thinkingTime() {
    const isRunning = isPlayed(this.game) && !(this.ending || this.game.following);
    return isRunning ? this.#now() - this.#lastMove : 0;
  }

  #countHint() {
    this.game.hints++;
    this.#save();
  }

  #save() {
    // Bests first. A tab that saw the game without them would write them too, over later ones.
    this.bests = this.#store.bests(earned(this.game));
    this.#store.save(this.game);
  }

  /**
   * Drop all that was about the position before.
   * @param {Event} event
   */
  #settle(event) {
    this.event = event;
    this.slide = this.advice = this.question = null;
    this.isWarned = this.#owesHint = false;
    this.#askNext();
  }

  #askNext() {
    if (this.question || this.advice || this.slide !== null) return;
    if (this.isAutoplaying) this.#ask("autoplay");
    else if (this.#hasStandingHint && !this.ending) this.#ask("standing-hint");
  }

  /** @param {Question["purpose"]} purpose */
  #ask(purpose, board = this.game.board) {
    this.question = { purpose, board };
  }
}
