// Our own record: one line of JSON. Twin: _record.py.

import { BoardError, fromCode, toCode } from "../rules/board.js";
import { Game } from "../rules/game.js";
import { checkLength, RecordError, replay } from "./replay.js";

/** @import { Turn } from "../rules/game.js" */
/** @typedef {Record<string, any>} Fields */

const VERSION = 1;
// A character is 16 × direction + the spawn's cell. A star before it makes the spawn a 4.
const ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

/** @type {WeakMap<Turn[], {turns: Turn[], text: string}>} */
const encoded = new WeakMap();

/** @param {Game} game */
export const toFields = (game) => ({
  format: "game2048",
  version: VERSION,
  date: game.date,
  seed: game.seed,
  start: toCode(game.start),
  hints: game.hints,
  undos: game.undos,
  practice: game.practice,
  kept_going: game.keptGoing,
  following: game.following,
  moves: encode(game.turns, false),
  undone: encode(game.undone, true),
});

/** @param {Game} game */
export const dumps = (game) => JSON.stringify(toFields(game));

/** @param {string} text */
export const loads = (text) => fromFields(parse(text));

/**
 * @param {string} text
 * @returns {Fields}
 */
export function parse(text) {
  try {
    return JSON.parse(text) ?? {};
  } catch {
    throw new RecordError("the record is not valid JSON: it may be cut short");
  }
}

/** @param {unknown} value */
export const isCount = (value) => Number.isSafeInteger(value) && Number(value) >= 0;
/** @param {unknown} value */
const isText = (value) => typeof value === "string";
/** @param {unknown} value */
const isFlag = (value) => typeof value === "boolean";
/** @param {unknown} value */
const isDate = (value) =>
  isText(value) &&
  /^[1-9].{19}$/.test(value) &&
  new Date(value).toJSON()?.replace(".000", "") === value;

/** @param {Fields} fields */
export function fromFields(fields) {
  /** @type {(name: string, isValid: (value: any) => boolean) => any} */
  const field = (name, isValid) => {
    if (isValid(fields[name])) return fields[name];
    throw new RecordError(`the record's "${name}" is missing or not valid`);
  };
  field("format", (value) => value === "game2048");
  const version = field("version", (value) => isCount(value) && value > 0);
  if (version > VERSION)
    throw new RecordError(`the record is version ${version}, from a newer game2048`);
  const date = field("date", (value) => value === null || isDate(value));
  const seed = field("seed", (value) => value === null || isCount(value));
  const start = field("start", (value) => isText(value) && /^[0-9a-h]{16}$/.test(value));
  const state = {
    hints: field("hints", isCount),
    undos: field("undos", isCount),
    practice: field("practice", isFlag),
    keptGoing: field("kept_going", isFlag),
    following: field("following", isFlag),
  };
  const moves = field("moves", isText);
  const undone = field("undone", isText);
  checkLength((moves + undone).replaceAll("*", "").length);

  const game = startFrom(start);
  replay(game, decode(moves, 1));
  const played = game.turns.length;
  replay(game, decode(undone, played + 1));
  while (game.turns.length > played) game.undo();
  return Object.assign(game, { date, seed }, state);
}

/** @param {string} code */
function startFrom(code) {
  try {
    return new Game({ board: fromCode(code) });
  } catch (error) {
    if (!(error instanceof BoardError)) throw error;
    throw new RecordError(`the record's start is not valid: ${error.message}`);
  }
}

/** @param {Turn} turn */
const symbol = ({ direction, spawn }) =>
  (spawn.tile === 4 ? "*" : "") + ALPHABET[16 * direction + spawn.cell];

/**
 * Only what changed since the last call is encoded, so move 50,000 saves as fast as move 100.
 * @param {Turn[]} turns
 * @param {boolean} lastFirst
 */
function encode(turns, lastFirst) {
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
}

/**
 * @param {string} text
 * @param {number} firstNumber
 * @returns {Generator<import("./replay.js").Move>}
 */
function* decode(text, firstNumber) {
  let number = firstNumber;
  for (const [, star, character] of text.matchAll(/(\*?)(.)/gs)) {
    const value = ALPHABET.indexOf(character);
    if (value < 0) throw new RecordError(`move ${number}: that character is not a move`);
    yield [value >> 4, { cell: value & 15, tile: star ? 4 : 2 }];
    number++;
  }
}
