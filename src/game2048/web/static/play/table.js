// The game on the page: what each action does to it, and showing the result.

import { dumps } from "../records/record.js";
import { cellName, DIRECTIONS, paths, tileOf } from "../rules/board.js";
import { Game } from "../rules/game.js";
import { bests } from "../storage/bests.js";
import { isLasting } from "../storage/local.js";
import { Session } from "../storage/session.js";
import { settings } from "../storage/settings.js";
import { BoardView } from "../view/board.js";
import { announce, byId, setText, update } from "../view/dom.js";
import { capital, counted } from "../view/words.js";
import { endingOf, showEnding } from "./ending.js";
import { notify } from "./notices.js";

/** @import { Motion } from "../view/board.js" */

// Long enough to notice a New game pressed by accident in fast play.
const OFFER_BACK_MOVES = 10;

export class Table {
  session = new Session();
  view = new BoardView(byId("board"));
  /** Runs whenever the position changes, so that answers about the old one can be dropped. */
  onChange = () => {};
  /** Runs first when the change came from another tab. */
  onForeignChange = () => {};
  /** @type {{game: Game, moves: number} | null} Where Autoplay has got to in a real game. */
  #takenOver = null;

  get game() {
    return this.session.game;
  }

  get canMove() {
    return !endingOf(this.game);
  }

  /** Take up what another tab has done. Call it before every action. */
  sync() {
    if (!this.session.sync()) return false;
    this.onForeignChange();
    this.changed();
    return true;
  }

  /**
   * @param {number} direction
   * @param {{spawn?: import("../rules/spawn.js").Spawn, bySolver?: boolean}} [how]
   */
  move(direction, { spawn, bySolver } = {}) {
    const name = capital(DIRECTIONS[direction]);
    const before = this.game.board;
    if (bySolver) this.#takeOver();
    const turn = this.game.move(direction, spawn);
    if (!turn) return announce(`${name} is blocked.`);
    const { cell, tile } = turn.spawn;
    const scored = turn.points ? `, ${turn.points} points` : "";
    if (bySolver) Object.assign(this.game, { practice: true, keptGoing: this.game.won });
    else announce(`${name}${scored}. New ${tile} at ${cellName(cell)}.`);
    this.commit({ paths: spawn ? [] : paths(before, direction), spawn: cell });
  }

  /** One slip of the thumb must not cost a record run. */
  #takeOver() {
    const { game } = this;
    const moves = game.turns.length;
    const isAtStake = !game.practice && moves >= OFFER_BACK_MOVES;
    if (this.#takenOver?.game === game || (isAtStake && this.session.keepBeforeAutoplay()))
      this.#takenOver = { game, moves };
  }

  undo() {
    const turn = this.game.undo();
    announce(turn ? `Took back ${DIRECTIONS[turn.direction]}.` : "There is nothing to undo.");
    if (turn) this.commit();
  }

  keepGoing() {
    if (endingOf(this.game) !== "won") return;
    this.game.keptGoing = true;
    this.commit();
  }

  /** @param {Motion} [motion] */
  commit(motion) {
    this.session.save();
    this.changed(motion);
  }

  /** @param {Motion} [motion] */
  changed(motion) {
    this.draw(this.game.board, motion);
    this.render();
    this.onChange();
  }

  /**
   * @param {import("../rules/board.js").Board} board
   * @param {Motion} [motion]
   */
  draw(board, motion) {
    this.view.show(board.map(tileOf), settings().animation ? motion : undefined);
  }

  /** Everything around the board. */
  render() {
    const { game, session } = this;
    setText(byId("score"), `${game.score}`);
    setText(byId("best"), `${bests().score ?? 0}`);
    setText(byId("mode"), game.following ? "Following" : game.practice ? "Practice" : "");
    const ending = endingOf(game);
    update("undo", { ariaDisabled: `${!game.turns.length}` });
    update("autoplay", { ariaDisabled: `${game.following || game.isOver}` });
    update("ask", { ariaDisabled: `${ending !== null}` });
    update("welcome", { hidden: game.turns.length > 0 || game.following });
    update("unsaved", { hidden: session.isSaved });
    this.#offerBack();
    if (session.news) notify(session.news);
    session.news = "";
    showEnding(game);
    if (!ending) return;
    // The review page reads storage, so a game that is not there travels in the link.
    const record = session.isSaved ? "" : `#record=${encodeURIComponent(dumps(game))}`;
    for (const id of ["review", "review-later"])
      update(id, { href: `review.html${record}`, target: record && "_blank" });
  }

  #offerBack() {
    const { previous } = this.session;
    const isFleeting = previous instanceof Game || !isLasting;
    const since = this.#takenOver?.game === this.game ? this.#takenOver.moves : 0;
    const isStale = this.game.turns.length - since >= OFFER_BACK_MOVES && !isFleeting;
    update("offer-back", { hidden: isStale || !previous });
    const which = since ? "own" : "last";
    setText(
      byId("offer-text"),
      `Your ${which} game is kept${isFleeting ? " until you leave" : ""}.`,
    );
  }

  describe() {
    const { turns, practice } = this.game;
    const kind = practice ? "practice game" : "game";
    return turns.length
      ? `Back in your ${kind}, at ${counted(turns.length, "move")}.`
      : `New ${kind}.`;
  }
}
