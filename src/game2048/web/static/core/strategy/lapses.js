// How a move breaks a rule, and what shows it on the board. Twin: lapses.py.

import { DIRECTIONS, largestTile, place, slide, tileOf } from "../rules/board.js";
import { GRAVE_TILE, PRIORITY, SNAKE, SNAKE_RANK } from "./config.js";
import { wayAt } from "./home.js";
import { bestSnake, crossedOut, deadlyTiles, isHome, loneGap, slides, snakeOf } from "./recipe.js";

/** @import { Board, Direction } from "../rules/board.js" */
/** @import { Home, Rule } from "./config.js" */
/**
 * @typedef {object} Lapse It is a reason too, which `say` in advice/words.js puts in words.
 * @property {Rule} rule
 * @property {string | null} step The part of the rule, a key of `STEPS`. Null if it is too slight to count.
 * @property {string} code
 * @property {Record<string, string | number>} values They name the `played` and the `best` move.
 * @property {number[]} cells The cell to look at after the move played, and after the better one.
 * @property {boolean} isClear The boards after the two slides make the point by themselves.
 */

export const CORNERS = [0, 3, 12, 15];

/** @type {(lapse: Lapse) => boolean} Whether this one lapse can cost the game. */
export const isGrave = ({ code, values }) =>
  code === "boxes" || code === "gambles" || (code === "leaves" && +values.tile >= GRAVE_TILE);

/**
 * Describe how `played`, which `rule` crosses out, falls short of a move that it leaves.
 * @type {(board: Board, played: Direction, better: Direction, rule: Rule, home: Home) => Lapse}
 */
export function lapseOf(board, played, better, rule, home) {
  const [worse, good] = [slide(board, played), slide(board, better)];
  let lapse;
  if (rule === "home") lapse = fromHome(board, worse.board, good.board, home);
  else if (rule === "gap" || rule === "alive") lapse = intoTrap(worse.board, rule, home);
  else {
    lapse = offTheSnake(board, worse.board, good.board, rule, home);
    // Beside a larger merge, a better snake would look like the worse move.
    lapse.isClear &&= worse.points <= good.points;
  }
  const names = { played: DIRECTIONS[played], best: DIRECTIONS[better] };
  return { ...lapse, values: { ...names, ...lapse.values } };
}

/**
 * The lapse of `played`, if it breaks a rule that `other` keeps.
 * @type {(board: Board, played: Direction, other: Direction, home: Home) => Lapse | null}
 */
export function lapseBeside(board, played, other, home) {
  const out = crossedOut(board, home);
  const [rule, others] = [out.get(played), out.get(other)];
  if (!rule || (others && PRIORITY.indexOf(others) <= PRIORITY.indexOf(rule))) return null;
  return lapseOf(board, played, other, rule, home);
}

/** @type {(board: Board, worse: Board, good: Board, home: Home) => Lapse} */
function fromHome(board, worse, good, home) {
  const [corner, top, rule] = [home.cells[12], Math.max(...worse), /** @type {Rule} */ ("home")];
  const values = { tile: largestTile(good), corner: home.words.corner };
  if (isHome(worse, home)) {
    const hole = home.cells.slice(12).find((cell) => good[cell] && !worse[cell]);
    const cells = [hole ?? corner, hole ?? corner];
    return { rule, step: "lift", code: "lifts", values, cells, isClear: hole !== undefined };
  }
  const isSameTile = top === Math.max(...good);
  const hasLeft = isSameTile && isHome(board, home) && top === Math.max(...board);
  let [step, code] = hasLeft ? ["leave", "leaves"] : ["return", "strays"];
  if (isHome(board, home) && top > Math.max(...good)) code = "outgrows";
  // A largest tile in another corner would look just as good.
  const isClear = isSameTile && CORNERS.every((cell) => worse[cell] < top);
  return { rule, step, code, values, cells: [worse.indexOf(top), corner], isClear };
}

/** @type {(worse: Board, rule: Rule, home: Home) => Lapse} */
function intoTrap(worse, rule, home) {
  const cell = loneGap(worse, home) ?? 0;
  const trap = { rule, step: "trap", cells: [cell, cell], isClear: true };
  if (rule === "alive")
    return { ...trap, step: "gamble", code: "gambles", values: { tile: deadlyTiles(worse)[0] } };
  for (const tile of [2, 4]) {
    const [first, second] = slides(place(worse, { cell, tile }));
    if (!second && first?.[0] === wayAt(home, "up"))
      return { ...trap, code: "boxes", values: { tile, reply: home.words.up } };
  }
  return { ...trap, code: "narrows", values: {}, isClear: false };
}

/** @type {(board: Board, worse: Board, good: Board, rule: Rule, home: Home) => Lapse} */
function offTheSnake(board, worse, good, rule, home) {
  const [poorNow, richNow] = [snakeOf(worse, home), snakeOf(good, home)];
  /** @type {ReturnType<typeof bestSnake>[]} */
  const [{ snake: poor }, { snake: rich, reply }] = [worse, good].map((slid) =>
    rule === "snake" ? bestSnake(slid, home) : { snake: snakeOf(slid, home) },
  );
  const at = poor.findIndex((rank, place) => rank !== rich[place]);
  const step = rule === "now" ? "wait" : at >= 4 ? "wind" : poor[at] ? "grow" : "fill";
  const [cell, row] = [home.cells[SNAKE[at]], Math.floor(at / 4)];
  /** @type {Lapse["values"]} */
  const values = { tile: tileOf(rich[at]), edge: home.words.edge, row };
  let code = "orders";
  if (richNow[at] === rich[at] && rich[at] > poorNow[at])
    code = board[cell] === rich[at] ? "holds" : rule === "now" ? "delays" : "feeds";
  else if (reply !== undefined && richNow[at] !== rich[at])
    [code, values.reply] = ["readies", DIRECTIONS[reply]];
  /** @type {(snake: number[], length: number) => boolean} */
  const begins = (snake, length) => rich.slice(0, length).every((rank, it) => rank === snake[it]);
  // A tile larger than the one before it would show a snake out of order.
  const isInOrder = !at || rich[at] <= rich[at - 1];
  const isClear = isInOrder && begins(richNow, at + 1) && begins(poorNow, at);
  const isTrifle = row && rich[at] < SNAKE_RANK;
  return { rule, step: isTrifle ? null : step, code, values, cells: [cell, cell], isClear };
}
