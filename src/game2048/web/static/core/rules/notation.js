// Boards as people bring them: a grid, a code, a link or a save. Twin: _notation.py.

import { checked, fromCode, rankOf, tileOf } from "./board.js";
import { EMPTY, findRows, NUMBER } from "./grid.js";
import { BoardError, SIZES, sizeNamed } from "./size.js";

/** @import { Row } from "./grid.js" */
/** @import { Size } from "./size.js" */

const MAX_LENGTH = 8000;
const LINK = /(?:[#&]board=|2048verse\.com\/p\/)(\w+)/g;
const GAME = /^\s*(\dx\d-[^_\s]*_|replay[_:])|"format": *"game2048/;

/** @type {Map<string, number>} People shorten 65536 to 64k, 65k or 66k. */
const SHORT_TILES = new Map();
for (let tile = 1024; tile <= 2 ** 26; tile *= 2)
  for (const [letter, power] of Object.entries({ k: 1, m: 2 })) {
    const decimal = tile / 1000 ** power;
    const counts = [tile / 1024 ** power, Math.floor(decimal), Math.round(decimal)];
    if (decimal > 1) for (const count of counts) SHORT_TILES.set(count + letter, tile);
  }

/**
 * Find the board in a text. Throws a BoardError unless there is exactly one.
 * @param {string} source
 * @param {string} [chosen] The size. Without one it is 4×4, unless a link says otherwise.
 */
export function parseBoard(source, chosen) {
  const text = plain(source);
  if (GAME.test(text))
    throw new BoardError("that is a whole game, not a board: import or review it");
  const size = sizeFor(text, chosen);
  const { name, columns, cells } = size;
  const bare = text.trim();
  if (/^(?!0x)[0-9a-z]+$/i.test(bare) && bare.length === cells) return fromCode(bare, name);
  let rows = originalSave(text) ?? findRows(text, size);
  const links = [...text.matchAll(LINK)].map(([, code]) => code);
  const codes = links.length || rows.length ? links : codesIn(text, size);
  const rowsOf = (/** @type {number} */ width) => rows.filter((it) => it.length === width).length;
  if (new Set(codes).size + Math.floor(rowsOf(columns) / size.rows) + rowsOf(cells) > 1)
    throw new BoardError("that has more than one board in it: give just one");
  if (codes.length) return fromCode(codes[0], name);
  if (!rows.length) {
    const shape = `${size.rows} rows of ${columns} tiles, or a code of ${cells} characters`;
    throw new BoardError(`there is no board in that: give ${shape}`);
  }
  const [all] = rows;
  if (rows.length === 1 && all.length > columns + 1) {
    if (all.length !== cells) throw new BoardError(`expected ${cells} cells, found ${all.length}`);
    rows = Array.from({ length: size.rows }, () => all.splice(0, columns));
  }
  checkShape(rows, size);
  return checked(rows.flatMap((row, index) => row.map((it) => fieldRank(it, index + 1, size))));
}

/**
 * @param {Row[]} rows
 * @param {Size} size
 */
function checkShape(rows, size) {
  const other = SIZES.find(({ name }) =>
    rows.every((it) => name === `${rows.length}x${it.length}`),
  );
  const advice = other ? ` (for a ${other.name} board, choose that size)` : "";
  for (const [index, { length }] of rows.slice(0, size.rows).entries())
    if (length !== size.columns)
      throw new BoardError(
        `row ${index + 1}: expected ${size.columns} cells, found ${length}${advice}`,
      );
  if (rows.length !== size.rows)
    throw new BoardError(`expected ${size.rows} rows, found ${rows.length}${advice}`);
}

/**
 * Without a terminal's colours, and with one kind of space and of digit.
 * @param {string} source
 */
function plain(source) {
  if (source.length > MAX_LENGTH) throw new BoardError("that is too long to be a board");
  // biome-ignore lint/suspicious/noControlCharactersInRegex: a colour begins with Escape
  const text = source.replace(/\x1b\[[0-9;]*m|[\ufeff\u200b]/g, "");
  if (/\p{Cc}/u.test(text.replace(/\s/g, "")))
    throw new BoardError("that has control characters in it, so it is not a board");
  const spaced = text.normalize("NFKC").replace(/[^\S\t\r\n]|\ufffd/g, " ");
  if (!spaced.trim()) throw new BoardError("the board is blank: give its rows of tiles");
  return spaced;
}

/**
 * A link may state its size. Nothing else does: a row may just be missing.
 * @param {string} text
 * @param {string} [chosen]
 */
function sizeFor(text, chosen) {
  const stated = text.match(/\bsize="?(\dx\d)/)?.[1];
  const size = sizeNamed(chosen ?? stated);
  if (!stated || stated === size.name) return size;
  throw new BoardError(`that is a ${stated} board, not ${size.name}`);
}

/**
 * @param {string} text
 * @param {Size} size
 */
function codesIn(text, { cells }) {
  // A packed board may lack its leading zeros, but not among words: that may be an address.
  const packed = [...text.matchAll(/(?:(?:^|[:=])\s*0x|\b0x(?=[0-9a-f]{16}))([0-9a-f]+)[ul]*\b/gi)];
  const words = text.match(new RegExp(`\\b(?=[a-z]*\\d)[0-9a-q]{${cells}}\\b`, "gi")) ?? [];
  return [...packed.map(([, digits]) => digits.padStart(16, "0")), ...words];
}

/**
 * The original game's `gameState`, which lists its cells by column.
 * @param {string} text
 * @returns {Row[] | null}
 */
function originalSave(text) {
  if (!/"cells\\?":/.test(text) || !text.includes('"position')) return null;
  try {
    const json = text.slice(text.indexOf("{"), text.lastIndexOf("}") + 1);
    const state = JSON.parse(json.replaceAll('\\"', '"'));
    /** @type {({value: number} | null)[][]} */
    const columns = (state.grid ?? state).cells;
    const tiles = columns.map((it) =>
      it.map((tile) => (tile === null ? "" : tile.value.toString())),
    );
    if (tiles.every((column) => column.length === tiles[0].length))
      return tiles[0].map((_, row) => tiles.map((column) => column[row]));
  } catch {}
  throw new BoardError("that save of the original game is damaged or cut short");
}

/**
 * @param {string} field
 * @param {number} row
 * @param {Size} size
 */
function fieldRank(field, row, { maxRank }) {
  if (EMPTY.test(field)) return 0;
  // Spreadsheets and arrays write whole numbers as 2.0 or 2.048e+03.
  const isWhole = NUMBER.test(field) && Number.isInteger(Number(field)) && Number(field) < 1e15;
  const tile = isWhole ? Number(field) : SHORT_TILES.get(field.toLowerCase());
  if (tile === undefined) throw new BoardError(`row ${row}: '${field.slice(0, 20)}' is not a tile`);
  const rank = rankOf(tile);
  if (rank >= 0 && rank <= maxRank && tileOf(rank) === tile) return rank;
  const tiles = `2, 4, 8 … ${tileOf(maxRank)}, or 0 for empty`;
  throw new BoardError(`row ${row}: ${tile} is not a tile (${tiles})`);
}
