// 2048verse replays. Twin: _verse.py.

import { EMPTY, largestTile, place, tileOf } from "../rules/board.js";
import { Game } from "../rules/game.js";
import { checkLength, RecordError, replay } from "./replay.js";

/** @import { Move } from "./replay.js" */

const LETTERS = "abcdefghijklmnopqrstuvwxyz";
const ACCENTED = String.fromCharCode(...Array.from({ length: 64 }, (_, index) => 0xc0 + index));
const ALPHABET = `0123456789${LETTERS}${LETTERS.toUpperCase()}${ACCENTED}¤¾`;
// Their order is up, down, left, right.
const DIRECTIONS = [0, 2, 3, 1];
const TIME_UNKNOWN = 0x7ff << 10;

/** @param {Game} game */
export function dumpsVerse(game) {
  const opening = game.start.flatMap((rank, cell) => (rank ? [{ cell, tile: tileOf(rank) }] : []));
  if (opening.length !== 2 || largestTile(game.start) > 4)
    throw new RecordError("a game from a set-up board has no 2048verse form");
  const entries = [...opening.map((spawn) => ({ direction: 0, spawn })), ...game.turns];
  return `4x4-1_${entries.map(encode).join("")}`;
}

/** @param {string} text */
export function loadsVerse(text) {
  if (text.startsWith("replay"))
    throw new RecordError('that is the older 2048verse format ("replay…"), which is not supported');
  const header = text.match(/^([0-9]{1,3})[xX]([0-9]{1,3})-[0-9]{1,3}_/);
  if (!header) throw new RecordError("a 2048verse replay begins like 4x4-1_");
  const size = `${header[1]}x${header[2]}`;
  if (size !== "4x4") throw new RecordError(`that is a ${size} replay; only 4x4 is supported`);
  // Mail and editors wrap long lines, and macOS may split accents from their letters.
  const body = text
    .slice(header[0].length)
    .replace(/[ \t\r\n]/g, "")
    .normalize("NFC");
  checkLength(Math.floor(body.length / 3) - 2);
  if (body.length < 6) throw new RecordError("the replay lacks its two opening tiles");
  const entries = decode(body);
  const [first, second] = [entries.next().value[1], entries.next().value[1]];
  if (first.cell === second.cell)
    throw new RecordError("the two opening tiles are on the same cell");
  const game = new Game({ board: place(place(EMPTY, first), second) });
  game.seed = game.date = null;
  replay(game, entries);
  return game;
}

/** @param {{direction: number, spawn: import("../rules/spawn.js").Spawn}} entry */
function encode({ direction, spawn: { cell, tile } }) {
  const where = ((cell >> 2) << 7) | ((cell & 3) << 4);
  const bits = TIME_UNKNOWN | where | (tile & 4) | DIRECTIONS.indexOf(direction);
  return [14, 7, 0].map((shift) => ALPHABET[(bits >> shift) & 127]).join("");
}

/**
 * @param {string} body
 * @returns {Generator<Move>}
 */
function* decode(body) {
  for (let index = 0; 3 * index < body.length; index++) {
    const where = index > 1 ? `move ${index - 1}` : `opening tile ${index + 1}`;
    const characters = body.slice(3 * index, 3 * index + 3).split("");
    const digits = characters.map((character) => ALPHABET.indexOf(character));
    if (digits.length < 3) throw new RecordError(`${where}: the replay is cut short`);
    if (digits.includes(-1))
      throw new RecordError(`${where}: that character is not in the 2048verse alphabet`);
    const bits = (digits[1] << 7) | digits[2];
    const [size, column, row] = [(bits >> 2) & 3, (bits >> 4) & 7, (bits >> 7) & 7];
    if (size > 1 || column > 3 || row > 3)
      throw new RecordError(`${where}: the new tile is not a 2 or a 4 on the board`);
    yield [DIRECTIONS[bits & 3], { cell: 4 * row + column, tile: 2 << size }];
  }
}
