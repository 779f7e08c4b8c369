// 2048verse replays. Twin: verse.py.

import { largestTile, place, tileOf, toCode } from "../rules/board.js";
import { Game } from "../rules/game.js";
import { SIZES } from "../rules/size.js";
import { contentId } from "./record.js";
import { checkLength, RecordError, replay } from "./replay.js";

/** @import { Size } from "../rules/size.js" */
/** @import { Move } from "./replay.js" */

export const BEGINNING = /^([0-9]+[xX][0-9]+-|replay)/;

/** @type {(first: number, length: number) => string} */
const run = (first, length) => String.fromCharCode(...Array.from({ length }, (_, n) => first + n));

const HEADER = /^([0-9]{1,3}[xX][0-9]{1,3})-([^_]{0,100})_/;
const ALPHABET = `${run(48, 10)}${run(97, 26)}${run(65, 26)}${run(0xc0, 64)}¤¾`;
// Their order is up, down, left, right.
const DIRECTIONS = [0, 2, 3, 1];
// A time is a band and a number of that band's steps. These are in milliseconds.
const BAND_STARTS = [0, 256, 1024, 4096, 16384, 65536, 266_734, 1_053_166];
const BAND_STEPS = [1, 3, 12, 48, 192, 768, 3072, 12288];
const TIME_UNKNOWN = 0x7ff;

const OLD_HEADER = /^replay(?:[:_]([0-9]x[0-9])?)?/;
const OLD_ALPHABET = `${run(32, 95)}ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜø£Ø×ƒá`;

/** @param {Game} game */
function dumpsVerse(game) {
  const { start, size, turns } = game;
  const opening = start.flatMap((rank, cell) => (rank ? [{ cell, tile: tileOf(rank) }] : []));
  if (opening.length !== 2 || largestTile(start) > 4)
    throw new RecordError("a game from a set-up board has no 2048verse form");
  const head =
    keptHead(game) ?? `${size.name}-1_${opening.map((it) => encode([0, it, null], size)).join("")}`;
  return head + turns.map((it) => encode([it.direction, it.spawn, it.ms], size)).join("");
}

/**
 * In Latin-1, like the site's own files: some viewers read nothing else.
 * @param {Game} game
 */
export const verseFile = (game) =>
  new Blob([Uint8Array.from(dumpsVerse(game), (character) => character.charCodeAt(0))]);

/**
 * The header and opening that an imported replay came with, if they are still true.
 * @param {Game} game
 */
function keptHead({ extra: { verse: head }, start }) {
  if (typeof head !== "string" || !/^.x.-[ -^`-~]*_\S{6}$/.test(head)) return null;
  try {
    return toCode(loadNew(head).start) === toCode(start) ? head : null;
  } catch (error) {
    if (!(error instanceof RecordError)) throw error;
    return null;
  }
}

/**
 * @param {string} unicode `source` read as Unicode, which is how a pasted replay is saved.
 * @param {string | Blob} source
 */
export async function loadsVerse(unicode, source) {
  let text = unicode;
  // The site's own downloads are Latin-1, whose accents do not survive that reading.
  const lost = text.length - text.replaceAll("\ufffd", "").length;
  if (typeof source !== "string" && 2 * lost > text.replace(/[\0-~]/g, "").length)
    text = new TextDecoder("latin1").decode(await source.arrayBuffer()).trimStart();
  // macOS may split accents from their letters. A heap of them would take minutes to sort.
  if (!/[^\0-\u02ff]{9}/.test(text)) text = text.normalize("NFC");
  const game = text.startsWith("replay") ? loadOld(text) : loadNew(text);
  game.id = contentId(game);
  return game;
}

/** @param {string} text */
function loadNew(text) {
  const header = text.match(HEADER);
  if (!header) throw new RecordError("a 2048verse replay begins like 4x4-1_");
  const size = sizeCalled(header[1]);
  // Mail and editors wrap long lines.
  const body = text.slice(header[0].length).replace(/\s/g, "");
  checkLength(Math.floor(body.length / 3) - 2, size);
  const whole = body.replace(/\ufffd$/, "");
  const digits = digitsOf(whole, ALPHABET, 3);
  if (whole !== body || body.length % 3)
    throw new RecordError(`${placeOf(Math.floor(whole.length / 3))}: the replay is cut short`);
  const game = play(decode(digits, size), size);
  game.extra.verse = `${size.name}-${header[2]}_${body.slice(0, 6)}`;
  return game;
}

/** @param {string} text */
function loadOld(text) {
  const [header, name = "4x4"] = text.match(OLD_HEADER) ?? [""];
  const size = sizeCalled(name);
  // A space is one of its characters.
  const body = text
    .slice(header.length)
    .replace(/[\t\r\n]/g, "")
    .replaceAll("\xa0", " ");
  checkLength(body.length - 2, size);
  if (body.endsWith("\ufffd"))
    throw new RecordError(`${placeOf(body.length - 1)}: the replay is cut short`);
  return play(decodeOld(digitsOf(body, OLD_ALPHABET, 1), size), size);
}

/** @param {string} name */
function sizeCalled(name) {
  const size = SIZES.find((it) => it.name === name.toLowerCase());
  if (size) return size;
  throw new RecordError(`that is a ${name} replay; the sizes here are 2x4, 3x3, 3x4, 4x4 and 5x5`);
}

/**
 * @param {string} body
 * @param {string} alphabet
 * @param {number} entryLength
 */
function digitsOf(body, alphabet, entryLength) {
  const digits = Int8Array.from(body, (character) => alphabet.indexOf(character));
  if (!digits.includes(-1)) return digits;
  const where = placeOf(Math.floor(digits.indexOf(-1) / entryLength));
  throw new RecordError(`${where}: that character is not in the 2048verse alphabet`);
}

/**
 * @param {Generator<Move>} entries
 * @param {Size} size
 */
function play(entries, size) {
  const [first, second] = [entries.next().value?.[1], entries.next().value?.[1]];
  if (!second) throw new RecordError("the replay lacks its two opening tiles");
  if (first.cell === second.cell)
    throw new RecordError("the two opening tiles are on the same cell");
  const game = new Game({ board: place(place(size.empty, first), second) });
  game.seed = game.date = null;
  replay(game, entries);
  return game;
}

/** @param {number} index */
const placeOf = (index) => (index > 1 ? `move ${index - 1}` : `opening tile ${index + 1}`);

/**
 * @param {Move} move
 * @param {Size} size
 */
function encode([direction, { cell, tile }, ms], { columns }) {
  let time = TIME_UNKNOWN;
  if (ms !== null) {
    const band = BAND_STARTS.filter((start) => start <= ms).length - 1;
    const steps = Math.floor((ms - BAND_STARTS[band]) / BAND_STEPS[band]);
    time = (Math.min(steps, band === 7 ? 254 : 255) << 3) | band;
  }
  const where = (Math.floor(cell / columns) << 7) | ((cell % columns) << 4);
  const bits = (time << 10) | where | (tile & 4) | DIRECTIONS.indexOf(direction);
  return [14, 7, 0].map((shift) => ALPHABET[(bits >> shift) & 127]).join("");
}

/**
 * @param {Int8Array} digits
 * @param {Size} size
 * @returns {Generator<Move>}
 */
function* decode(digits, size) {
  for (let index = 0; 3 * index < digits.length; index++) {
    const [high, middle, low] = digits.subarray(3 * index);
    const time = (high << 4) | (middle >> 3);
    const [steps, band] = [time >> 3, time & 7];
    const ms = time === TIME_UNKNOWN ? null : BAND_STARTS[band] + steps * BAND_STEPS[band];
    yield [DIRECTIONS[low & 3], spawnAt(middle & 7, low >> 4, (low >> 2) & 3, index, size), ms];
  }
}

/**
 * @param {Int8Array} digits
 * @param {Size} size
 * @returns {Generator<Move>}
 */
function* decodeOld(digits, size) {
  for (const [index, bits] of digits.entries())
    yield [bits >> 5, spawnAt(bits & 3, (bits >> 2) & 3, (bits >> 4) & 1, index, size), null];
}

/**
 * @param {number} row
 * @param {number} column
 * @param {number} doublings
 * @param {number} index
 * @param {Size} size
 */
function spawnAt(row, column, doublings, index, { rows, columns }) {
  if (doublings > 1 || row >= rows || column >= columns)
    throw new RecordError(`${placeOf(index)}: the new tile is not a 2 or a 4 on the board`);
  return { cell: row * columns + column, tile: 2 << doublings };
}
