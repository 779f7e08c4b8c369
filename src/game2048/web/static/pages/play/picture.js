// Draws the board, and what is drawn on it: arrows, marks and cheers.

import { DIRECTIONS, paths, rankOf } from "../../core/rules/board.js";
import { sizeOf } from "../../core/rules/size.js";
import { BoardView, isAnimated } from "../../ui/board.js";
import { byId, update } from "../../ui/dom.js";
import { floatPoints, throwConfetti } from "./cheers.js";
import { freshRecord, hasCard, objectionAtHand } from "./state.js";

/** @import { State } from "./state.js" */
/**
 * @typedef {object} Picture
 * @property {import("../../core/rules/board.js").Board} board
 * @property {import("../../ui/board.js").Motion} [motion] How the board came about.
 * @property {import("../../ui/board.js").Marks} [marks]
 * @property {number} [best] The move to point out.
 * @property {number} [played] The move to cross out.
 * @property {object} [feint] Each new one sets the tiles off toward `played`, and back.
 * @property {number[]} [snake] The cells to draw a line through.
 */

const view = new BoardView(byId("board"));
/** @type {Picture} What the board shows. Drawing it again would cut its animation short. */
let drawn = { board: [] };

/** @param {State} state */
export function renderPicture(state) {
  const picture = state.learner?.picture ?? pictureOfGame(state);
  const { board, motion, marks = {}, best = -1, played = -1, feint, snake = [] } = picture;
  if (drawn.board.join() !== board.join()) {
    if (!motion) byId("cheers").replaceChildren();
    view.show(board, motion);
    if (motion && isAnimated() && state.session.event !== "solver-moved") {
      floatPoints(motion.paths);
      if (hasCard(state) && freshRecord(state) === sizeOf(board).winningTile) throwConfetti();
    }
  }
  if (feint && feint !== drawn.feint && isAnimated()) view.feint(paths(board, played));
  drawn = picture;
  view.mark(marks);
  update("hint", { dataDirection: DIRECTIONS[best] ?? null });
  update("refused", { dataDirection: DIRECTIONS[played] ?? null });
  const line = snake.map((cell) => `${cell % 4},${cell >> 2}`).join(" ");
  if (byId("snake").getAttribute("points") !== line) byId("snake").setAttribute("points", line);
}

/** @type {(state: State) => Picture} */
function pictureOfGame(state) {
  const { game, event, advice, isWarned } = state.session;
  const [{ board }, turn, objection] = [game, game.turns.at(-1), objectionAtHand(state)];
  if (objection) {
    const { before, best, played } = objection;
    return { board, marks: before, best: advice?.best ?? best, played, feint: objection };
  }
  /** @type {Picture} */
  const picture = { board, best: advice?.best };
  if (turn && ["moved", "new-best", "solver-moved"].includes(event ?? "")) {
    const before = game.boardBefore(game.turns.length - 1);
    picture.motion = { paths: paths(before, turn.direction), spawn: turn.spawn.cell };
  }
  const record = freshRecord(state);
  if (isWarned) Object.assign(picture, { marks: state.objection?.after, played: turn?.direction });
  else if (record) picture.marks = { [board.indexOf(rankOf(record))]: ["record"] };
  return picture;
}
