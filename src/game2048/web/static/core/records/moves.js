// A record's moves and times as short text. Twin: moves.py.

import { RecordError } from "./replay.js";

/** @import { Game, Turn } from "../rules/game.js" */

const ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
// Base 32, with 32 added to every digit but the last. A full stop is a time that is not known.
const TIME = /[g-z0-9_-]{0,5}[A-Za-f]|\./g;

/**
 * A character is 16 × direction + the spawn's cell. Before it, * makes a 4 and + adds 16 cells.
 * @param {Turn} turn
 */
const moveSymbol = ({ direction, spawn: { cell, tile } }) =>
  (tile === 4 ? "*" : "") + (cell > 15 ? "+" : "") + ALPHABET[16 * direction + (cell % 16)];

/** @param {Turn} turn */
function timeSymbol({ ms }) {
  if (ms === null) return ".";
  let text = ALPHABET[ms % 32];
  for (let rest = ms >> 5; rest; rest >>= 5) text = ALPHABET[32 + (rest % 32)] + text;
  return text;
}

/**
 * Encodes only what changed since a list's last save, so move 50,000 is as quick as move 1.
 * @param {(turn: Turn) => string} symbol
 */
function encoder(symbol, lastFirst = false) {
  /** @type {WeakMap<Turn[], {turns: Turn[], text: string}>} */
  const encoded = new WeakMap();
  return (/** @type {Turn[]} */ turns) => {
    const known = encoded.get(turns) ?? { turns: [], text: "" };
    encoded.set(turns, known);
    while (known.turns.at(-1) !== turns[known.turns.length - 1]) {
      const { length } = symbol(/** @type {Turn} */ (known.turns.pop()));
      known.text = lastFirst ? known.text.slice(length) : known.text.slice(0, -length);
    }
    for (const turn of turns.slice(known.turns.length)) {
      known.turns.push(turn);
      known.text = lastFirst ? symbol(turn) + known.text : known.text + symbol(turn);
    }
    return known.text;
  };
}

const movesText = encoder(moveSymbol);
const undoneText = encoder(moveSymbol, true);
const timesText = encoder(timeSymbol);

/** @param {Game} game */
export function encode({ turns, undone }) {
  const times = timesText(turns);
  return {
    moves: movesText(turns),
    undone: undoneText(undone),
    times: /[^.]/.test(times) ? times : "",
  };
}

/** @param {string} moves */
export const count = (moves) => moves.replace(/[*+]/g, "").length;

/**
 * @param {string} moves
 * @returns {Generator<import("./replay.js").Move>}
 */
export function* decode(moves, times = "", firstNumber = 1) {
  const fault = moves.search(/[^\w*+-]|\*(?![\w+-])|\+(?![\w-])/);
  if (fault >= 0) {
    const number = firstNumber + count(moves.slice(0, fault));
    throw new RecordError(`move ${number}: that character is not a move`);
  }
  const symbols = times.match(TIME) ?? [];
  if (times && (symbols.length !== count(moves) || symbols.join("") !== times))
    throw new RecordError(`the record's "times" is not one time for each move`);
  for (let at = 0, index = 0; at < moves.length; at++, index++) {
    const spawn = { cell: 0, tile: 2 };
    for (; moves[at] === "*" || moves[at] === "+"; at++)
      if (moves[at] === "*") spawn.tile = 4;
      else spawn.cell = 16;
    const value = ALPHABET.indexOf(moves[at]);
    spawn.cell += value % 16;
    yield [value >> 4, spawn, readTime(symbols[index])];
  }
}

function readTime(symbol = ".") {
  if (symbol === ".") return null;
  let ms = 0;
  for (const character of symbol) ms = 32 * ms + (ALPHABET.indexOf(character) % 32);
  return ms;
}
