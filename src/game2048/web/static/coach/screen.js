// The review page's board and caption, at one move of a game.

import { say } from "../advice/words.js";
import { DIRECTIONS, isOver, paths, slide, tileOf, toCode } from "../rules/board.js";
import { settings } from "../storage/settings.js";
import { BoardView } from "../view/board.js";
import { announce, byId, make, setText } from "../view/dom.js";
import { capital, commas, counted } from "../view/words.js";

/** @import { GradedMove } from "../review/grading.js" */

export class ReviewScreen {
  index = 0;
  isTrying = false;
  /** @type {GradedMove[]} */
  #grades = [];
  /** @type {Map<number, HTMLElement>} */
  #chips = new Map();
  #view = new BoardView(byId("board"));
  #slider = byId("slider", HTMLInputElement);

  /** @param {import("../rules/game.js").Game} game */
  constructor(game) {
    this.game = game;
    this.turns = game.turns;
    this.boards = [game.start, ...game.turns.map((turn) => turn.board)];
    this.#slider.max = `${game.turns.length}`;
    this.#slider.oninput = () => this.go(this.#slider.valueAsNumber);
    const summary = `${counted(game.score, "point")} in ${counted(game.turns.length, "move")}`;
    setText(byId("summary"), summary);
    this.go(game.turns.length);
  }

  /**
   * @param {import("./graders.js").Review} review
   * @param {number} [opening] The move to show, in place of the first key moment.
   */
  setGrades({ moves, moments }, opening) {
    this.#grades = moves;
    for (const index of moments) {
      const onclick = () => this.go(index);
      const ariaLabel = `Key moment at move ${commas(index + 1)}`;
      this.#chips.set(index, make("button", { onclick, ariaLabel }, commas(index + 1)));
    }
    byId("moments").replaceChildren(...this.#chips.values());
    setText(
      byId("moments-title"),
      moments.length ? "Key moves" : "No mistakes found. Well played.",
    );
    byId("found").hidden = false;
    this.go(opening ?? moments[0] ?? this.index);
  }

  /** @param {number} index The move about to be played; one past the last is the end. */
  go(index) {
    const last = this.turns.length;
    this.index = Math.max(0, Math.min(index, last));
    const [board, turn] = [this.boards[this.index], this.turns[this.index]];
    const graded = this.#grades.at(this.index);
    const place = turn ? `Move ${commas(this.index + 1)}` : "Last position";
    this.#slider.value = `${this.index}`;
    this.#slider.ariaValueText = place;
    this.#view.show(board.map(tileOf));
    this.#setTrying(false);
    for (const [at, chip] of this.#chips) chip.ariaCurrent = `${at === this.index}`;
    const link = byId("from-here", HTMLAnchorElement);
    link.href = `index.html#board=${toCode(board)}`;
    link.inert = isOver(board);
    link.ariaDisabled = `${link.inert}`;
    byId("try").ariaDisabled = `${!graded?.lines}`;

    const better = graded?.lines ? graded.best : undefined;
    point(turn?.direction, better, graded?.grade);
    const line = turn ? `You moved ${DIRECTIONS[turn.direction]}.` : "";
    // The reason is about the move played, so it comes before the better one is named.
    const why = graded?.why ? say(graded.why) : "";
    caption(place, graded?.grade ?? "", line, why);
  }

  tryAgain() {
    if (!this.#grades[this.index]?.lines) return;
    this.go(this.index);
    this.#setTrying(true);
    point();
    caption(`Move ${commas(this.index + 1)}`, "", "Find a better move.", "");
    byId("board").focus({ preventScroll: true });
  }

  /** @param {number} direction */
  answer(direction) {
    const [board, name] = [this.boards[this.index], DIRECTIONS[direction]];
    const place = `Move ${commas(this.index + 1)}`;
    const { best, accepted } = this.#grades[this.index];
    const slid = slide(board, direction);
    if (!slid.moved) return caption(place, "", `${capital(name)} is blocked.`, "Try another way.");
    if (!accepted?.includes(direction)) {
      const isSame = direction === this.turns[this.index].direction;
      return caption(
        place,
        "",
        `Not ${name}${isSame ? ": you played that" : ""}.`,
        "Try another way.",
      );
    }
    this.#setTrying(false);
    const motion = settings().animation ? { paths: paths(board, direction) } : undefined;
    this.#view.show(slid.board.map(tileOf), motion);
    const line = `Yes, ${name} is ${direction === best ? "the move" : "a good move too"}.`;
    caption(place, "solved", line, "");
  }

  /** @param {boolean} isTrying */
  #setTrying(isTrying) {
    const hadFocus = byId("trying").contains(document.activeElement);
    this.isTrying = isTrying;
    byId("trying").hidden = !isTrying;
    byId("looking").hidden = isTrying;
    if (hadFocus && !isTrying) byId("board").focus({ preventScroll: true });
  }
}

/**
 * @param {number} [played]
 * @param {number} [better]
 * @param {string} [grade]
 */
function point(played, better, grade = "") {
  byId("played").dataset.grade = grade;
  for (const [id, direction] of Object.entries({ played, better })) {
    if (direction === undefined) delete byId(id).dataset.direction;
    else byId(id).dataset.direction = DIRECTIONS[direction];
  }
}

/** @type {(place: string, grade: string, line: string, why: string) => void} */
function caption(place, grade, line, why) {
  byId("grade").dataset.grade = grade;
  for (const [id, text] of Object.entries({ place, grade, line, why })) setText(byId(id), text);
  announce(`${place}. ${grade && `${capital(grade)}. `}${line} ${why}`);
}
