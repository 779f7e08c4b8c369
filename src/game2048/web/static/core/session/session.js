// What each action does to the game in progress. Twin: session.py.

import { FALSE_START } from "../../config.js";
import { slide } from "../rules/board.js";
import { Game } from "../rules/game.js";
import { bestName, earned } from "./bests.js";
import { countAdvice, isBlank, isPlayed, isReal, namesOf, offerOf, originOf } from "./keeping.js";

/** @import { Board, Direction } from "../rules/board.js" */
/**
 * What the session wants of the solver. A "check" is about the move just played.
 * @typedef {{purpose: "hint" | "standing-hint" | "check" | "autoplay", board: Board}} Question
 */
/**
 * The answer to a question. A "check" gets a reason only if the move should be taken back.
 * @typedef {{best: Direction, reason?: string, chances?: string[], chancesTitle?: string}} Advice
 */
/**
 * @typedef {"started" | "moved" | "new-best" | "solver-moved" | "blocked" | "refused"
 *   | "undone" | "nothing-to-undo" | "kept-going" | "advised" | "warned" | "held"
 *   | "autoplay-on" | "autoplay-off"} Event
 */

/** A front end calls the actions, answers `question`, and draws the rest. */
export class Session {
  /** @type {Event | null} What happened last. A front end may clear it once it has told the player. */
  event = null;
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
  /** What is wrong with the last move while `isWarned`, or with one that has just been held back. */
  warning = "";
  /**
   * A learner's guard, which only the browser has. It sees each move first, and holds one back by
   * returning a reason.
   * @type {((direction: Direction) => string | null) | null}
   */
  guard = null;
  #store;
  #now;
  #alwaysHint = false;
  #warn = false;
  #owesHint = false;
  #helpedOrigin = "";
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
    if (this.ending) this.event = "refused";
    else if (!slide(this.game.board, direction).moved) this.event = "blocked";
    else {
      const reason = this.guard?.(direction);
      if (!reason) return this.#play(direction);
      [this.event, this.warning, this.isWarned] = ["held", reason, false];
      // A warning about the move before would come too late now.
      if (this.question?.purpose === "check") this.question = null;
      this.#askNext();
      this.#countHint();
    }
  }

  undo() {
    this.stopAutoplay();
    if (!this.game.turns.length && this.#store.offer) this.bringBack();
    else if (this.game.turns.length) {
      // A daily game's result stands as it first ended.
      const { day, isOver, practice } = this.game;
      if (day && isOver && !practice) this.start(Object.assign(this.#practiceCopy(), { day }));
      this.#bankTime();
      this.game.undo();
      this.#recallSplit();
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
    else if (!(this.ending || isComing)) this.#ask("hint");
  }

  startAutoplay() {
    if (this.game.isOver || this.isAutoplaying) return;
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
      if (advice.reason) {
        [this.isWarned, this.warning, this.event] = [true, advice.reason, "warned"];
        this.#countHint();
      }
      this.#askNext();
    } else {
      this.advice = advice;
      this.event = "advised";
      // Standing hints after the first count with the move. If each were saved here, two tabs
      // would answer each other's saves for ever.
      this.#owesHint = question.purpose === "standing-hint" && this.game.hints > 0;
      if (!this.#owesHint) this.#countHint();
    }
  }

  /**
   * Leave the game in progress whole, offer it back, and play this one.
   * @param {Game} game
   */
  start(game) {
    const left = this.game;
    if (game.id === left.id) return this.stopAutoplay();
    this.pause();
    const isSamePosition = !isPlayed(game) && game.start.join() === left.board.join();
    if (game.practice && isSamePosition && !isBlank(left))
      game.extra.copy_of = originOf(left) ?? left.id;
    this.#store.offer = this.#offerAfter(game);
    this.#store.select(game, namesOf(game));
    if (isBlank(left)) this.#store.discard(left);
    this.takeUp(game);
  }

  /** Save the time spent on the move to come. Call it when the player leaves the game. */
  pause() {
    if (this.#bankTime()) this.#save();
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
    if (namesOf(this.game).includes(size)) return;
    const game = this.#store.recall(size);
    this.start(game && !game.isOver && !game.day ? game : new Game({ size }));
  }

  /**
   * Go on with the day's first try. Once that is over, further tries are practice.
   * @param {string} day
   */
  playDaily(day) {
    const id = this.#store.firstTry(day);
    const first = id === this.game.id ? this.game : id && this.#store.load(id);
    if (first && !first.isOver) this.start(first);
    else if (this.game.day !== day || this.game.isOver)
      this.start(Object.assign(Game.daily(day), { practice: id !== null }));
  }

  /**
   * Return whether this is another day's daily game, so that today's is worth offering.
   * @param {string} today
   */
  isOtherDay(today) {
    return this.game.day !== null && this.game.day !== today;
  }

  /**
   * Play a game that is already the store's game in progress.
   * @param {Game} game
   */
  takeUp(game) {
    this.game = game;
    this.isAutoplaying = false;
    this.bests = this.#store.bests(this.#isRetry ? {} : earned(game));
    this.#recallSplit();
    this.#isAhead = game.score >= this.bestScore;
    this.#lastMove = this.#now();
    this.#settle("started");
  }

  /** @param {Direction} direction */
  #play(direction) {
    const { game, bestScore } = this;
    const before = game.board;
    if (this.#owesHint || (this.#alwaysHint && !this.advice)) game.hints++;
    // The lack of a warning also tells the player something about the move.
    else if (this.#warn || this.guard) game.hints ||= 1;
    game.move(direction, null, this.#thinkingTime());
    this.#lastMove = this.#now();
    if (game.milestones.at(-1)?.moves === game.turns.length) this.#recallSplit();
    this.#save();
    const { offer } = this.#store;
    const waiting = game.day && game.isOver && this.#store.recall(game.size.name);
    if (waiting && isReal(waiting) && !waiting.isOver) this.#store.offer = offerOf(waiting);
    else if (offer)
      this.#store.offer = offer.movesLeft > 1 ? { ...offer, movesLeft: offer.movesLeft - 1 } : null;
    const passesBest = !(this.#isAhead || game.practice) && game.score > bestScore;
    this.#isAhead ||= passesBest;
    this.#settle(passesBest ? "new-best" : "moved");
    if (this.#warn) this.#ask("check", before);
  }

  /** @param {Direction} direction */
  #playForSolver(direction) {
    if (!this.#isSolvers) {
      // Seeing what the solver plays is a hint, should the player go back to their own game.
      this.#countHint();
      this.start(this.#practiceCopy());
    }
    this.game.move(direction);
    this.game.keptGoing = this.game.won;
    this.#lastMove = this.#now();
    this.isAutoplaying = !this.game.isOver;
    this.#save();
    this.#settle("solver-moved");
  }

  #practiceCopy() {
    const copy = Object.assign(this.game.fork(), { practice: true });
    copy.extra.copy_of = originOf(this.game) ?? this.game.id;
    return copy;
  }

  /** Whether this is a copy in which the solver moved last. Only its moves have no time. */
  get #isSolvers() {
    const { game } = this;
    return !!originOf(game) && game.turns.at(-1)?.ms === null && !game.undone.length;
  }

  /** Whether another game, from an import or a second window, is this day's first try. */
  get #isRetry() {
    const { id, day, practice } = this.game;
    return !!day && !practice && (this.#store.firstTry(day) ?? id) !== id;
  }

  /**
   * Return what is on offer once the game in progress has been left for `next`.
   * @param {Game} next
   */
  #offerAfter(next) {
    const [left, offer] = [this.game, this.#store.offer];
    if (!offer || offer.id === next.id) return isBlank(left) ? null : offerOf(left);
    const isOrigin =
      offer.id === originOf(left) && (this.#isSolvers || offer.id === originOf(next));
    const isMinor = isReal(left) ? left.day && left.isOver : offer.isReal;
    if (!(isBlank(left) || isOrigin || isMinor)) return offerOf(left);
    return { ...offer, isEarlier: offer.isEarlier || !isBlank(left), movesLeft: FALSE_START };
  }

  /** Set the last largest tile's time beside the best, unless it is the best itself. */
  #recallSplit() {
    const { tile = 0, ms = null } = this.game.milestones.at(-1) ?? {};
    const best = this.bests[bestName(`time_to_${tile}`, this.game.size.name)] ?? null;
    this.split = ms === null ? null : { tile, ms, best: best === ms ? null : best };
  }

  /** The clock starts with the first move, and stands at an ending. */
  #thinkingTime() {
    const isStopped = this.ending || this.#isSolvers;
    return isPlayed(this.game) && !isStopped ? this.#now() - this.#lastMove : 0;
  }

  /** Put the time since the last move into the game, and return how much that was. */
  #bankTime() {
    const ms = Math.floor(this.#thinkingTime());
    this.game.undoneMs += ms;
    this.#lastMove = this.#now();
    return ms;
  }

  #countHint() {
    this.game.hints++;
    this.#bankTime();
    this.#save();
  }

  #save() {
    const { game } = this;
    game.practice ||= this.#isRetry;
    // Advice on a copy is advice on the game that it was copied from.
    const originId = game.hints && this.#helpedOrigin !== originOf(game) && originOf(game);
    const origin = originId && this.#store.load(originId);
    if (origin && countAdvice(origin)) this.#store.save(origin);
    if (originId) this.#helpedOrigin = originId;
    // Bests first. A tab that saw the game without them would write them too, over later ones.
    this.bests = this.#store.bests(earned(game));
    this.#store.save(game);
  }

  /**
   * Drop all that was about the position before.
   * @param {Event} event
   */
  #settle(event) {
    this.event = event;
    this.advice = this.question = null;
    this.isWarned = this.#owesHint = false;
    this.#askNext();
  }

  #askNext() {
    if (this.question || this.advice) return;
    if (this.isAutoplaying) this.#ask("autoplay");
    else if (this.#alwaysHint && !this.ending) this.#ask("standing-hint");
  }

  /** @param {Question["purpose"]} purpose */
  #ask(purpose, board = this.game.board) {
    this.question = { purpose, board };
  }
}
