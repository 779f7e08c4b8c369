// Read a board as people bring it. Twin: rules/notation.py, which explains each step.

import { checked, fromCode, rankOf, tileOf } from "./board.js";
import * as patterns from "./patterns.js";
import { BoardError, SIZES, sizeNamed } from "./size.js";

/** @import { Size } from "./size.js" */
/** @typedef {string[]} Row */

const CELL = new RegExp(patterns.CELL, "i");

/** @type {(pattern: string, text: string) => string[]} */
const find = (pattern, text) =>
  [...text.matchAll(new RegExp(pattern, "gim"))].map(([all, group]) => group ?? all);
/** @type {(text: string, ...replacements: patterns.Pairs) => string} */
const replace = (text, ...replacements) =>
  replacements.reduce(
    (it, [pattern, by]) => it.replace(new RegExp(pattern, "gim"), by.replaceAll("\\", "$")),
    text,
  );
const isCell = (/** @type {string} */ field) => CELL.test(field);
const isFilled = (/** @type {Row} */ row) => row.some(Boolean);
const isCounting = (/** @type {Row} */ fields) =>
  patterns.COUNTING.includes(fields.map((field) => field.replace(/\.$/, "")).join(" "));

/**
 * Find the board in a text. Throws a BoardError unless there is exactly one.
 * @param {string} source
 * @param {string} [chosen] The size. Without one it is 4×4, unless a link says otherwise.
 */
export function parseBoard(source, chosen) {
  const text = plain(source);
  const size = sizeNamed(find(patterns.STATED_SIZE, text)[0] ?? chosen);
  const { name, columns, cells } = size;
  if (chosen && chosen !== name) throw new BoardError(`that is a ${name} board, not ${chosen}`);
  if (new RegExp(`^(?!0x)[0-9a-z]{${cells}}$`, "i").test(text.trim()))
    return fromCode(text.trim(), name);
  const rows = originalSave(text) ?? findRows(text, size);
  const links = find(patterns.LINK, text);
  const words = find(`\\b(?=[a-z]*\\d)[0-9a-q]{${cells}}\\b`, text);
  const packed = find(patterns.PACKED, text).map((digits) => digits.padStart(16, "0"));
  const codes = links.length || rows.length ? links : [...packed, ...words];
  const rowsOf = (/** @type {number} */ width) => rows.filter((it) => it.length === width).length;
  if (new Set(codes).size + Math.floor(rowsOf(columns) / size.rows) + rowsOf(cells) > 1)
    throw new BoardError("that has more than one board in it: give just one");
  return codes.length ? fromCode(codes[0], name) : checked(gridRanks(rows, size));
}

/** @param {string} source */
function plain(source) {
  if (source.length > patterns.MAX_LENGTH) throw new BoardError("that is too long to be a board");
  const text = replace(source.normalize("NFKC"), ...patterns.INVISIBLE);
  for (const [pattern, cause] of patterns.REFUSALS)
    if (find(pattern, text).length) throw new BoardError(cause);
  if (!text.trim()) throw new BoardError("the board is blank: give its rows of tiles");
  if (text.split("[").length > text.split("]").length)
    throw new BoardError("a bracket is never closed: the board may be cut short");
  return text;
}

/** @type {(text: string) => Row[] | null} The original game lists its cells by column. */
function originalSave(text) {
  if (!/"cells\\?":/.test(text) || !text.includes('"position')) return null;
  try {
    const json = text.slice(text.indexOf("{"), text.lastIndexOf("}") + 1);
    const state = JSON.parse(json.replaceAll('\\"', '"'));
    /** @type {({value: number} | null)[][]} */
    const columns = (state.grid ?? state).cells;
    const tiles = columns.map((all) => all.map((it) => (it === null ? "" : it.value.toString())));
    if (tiles.every((column) => column.length === tiles[0].length))
      return tiles[0].map((_, row) => tiles.map((column) => column[row]));
  } catch {}
  throw new BoardError("that save of the original game is damaged or cut short");
}

/** @type {(source: string, size: Size) => Row[]} */
function findRows(source, size) {
  let text = replace(source, ...patterns.DECORATION);
  if (find(patterns.UNDERSCORED_ROW, text).length) text = text.replaceAll("_", " ");
  let lines = replace(text, [patterns.RULE, ""]);
  if (!find(patterns.UNBOXED_ROW, lines).length) lines = replace(lines, [patterns.BOX, "\\1"]);
  const parts = lines.split("\n").flatMap((line) => splitLine(line, size));

  const kinds = parts.map((part) => (isRow(part, size) ? (isFilled(part) ? "T" : "b") : " "));
  const grid = /b*T(.*T)?b*/.exec(kinds.join(""));
  const rows = grid ? parts.slice(grid.index, grid.index + grid[0].length) : [];
  const column = parts.map(([first]) => first).filter(isCell);
  const wide = parts.filter((part) => part.length === size.columns);
  if (!rows.length && column.length > size.columns) return [column];
  if (rows.length < wide.length && wide.length === size.rows) return wide;
  return withoutMargins(withoutSpareRows(rows, text, size), size);
}

/** @type {(line: string, size: Size) => Row[]} */
function splitLine(line, size) {
  const tries = patterns.SEPARATORS.map(([betweenRows, betweenCells]) => {
    const pieces = line.split(new RegExp(betweenRows));
    const parts = pieces.flatMap((piece) => splitPiece(piece, betweenCells, size));
    const rows = parts.filter((part) => isRow(part, size));
    const whole = rows.filter((row) => [size.columns, size.cells].includes(row.length));
    const isWide = Number(parts.some((part) => part.length === size.columns));
    return { parts, rows, whole: whole.flat().length, cells: rows.flat().length, isWide };
  });
  tries.sort((a, b) => b.whole - a.whole || b.cells - a.cells || b.isWide - a.isWide);
  const [{ parts, rows }] = tries;
  if (rows.length > 1) return parts.filter((part) => rows.includes(part) || isCell(part[0]));
  return rows.length ? rows : parts;
}

/** @type {(piece: string, separator: string, size: Size) => Row[]} One part, or none. */
function splitPiece(piece, separator, { columns, cells }) {
  const rest = piece.split(/[:=]/).at(-1) ?? "";
  let part = rest.split(new RegExp(separator)).map((field) => field.trim());
  if (separator === "\\s") {
    part = part.filter(Boolean);
    const row = part.slice(part.findIndex(isCell), part.map(isCell).lastIndexOf(true) + 1);
    if (row.length === columns && row.every(isCell)) part = row;
  }
  return part.join() && (rest === piece || [columns, cells].includes(part.length)) ? [part] : [];
}

/** @type {(part: Row, size: Size) => boolean} */
function isRow(part, { columns, cells }) {
  const words = part.filter((field) => !isCell(field)).length;
  const hasWidth = [columns, columns + 1, cells].includes(part.length);
  return words ? hasWidth && part.filter(Boolean).length > 2 * words : part.length > 2;
}

/** @type {(rows: Row[], text: string, size: Size) => Row[]} */
function withoutSpareRows(rows, text, size) {
  if (rows.length <= size.rows) return rows;
  const isBlankHeader = !isFilled(rows[0]) && find(patterns.BLANK_HEADER, text).length;
  const isNumbered = isCounting(rows[0].filter(Boolean).slice(-size.columns));
  if (rows.length === size.rows + 1 && (isBlankHeader || isNumbered)) return rows.slice(1);
  const [filled, first] = [rows.filter(isFilled), rows.findIndex(isFilled)];
  const height = find(patterns.RULE, text).length ? Math.floor(rows.length / size.rows) : 1;
  const choices = [
    rows.filter((_, place) => place % height === first % height),
    rows.slice(first, rows.map(isFilled).lastIndexOf(true) + 1),
    filled.flat().every(Boolean) ? filled : [],
  ];
  const whole = choices.filter((choice) => filled.every((row) => choice.includes(row)));
  return whole.find((choice) => choice.length === size.rows) ?? rows;
}

/** @type {(rows: Row[], size: Size) => Row[]} */
function withoutMargins(rows, { columns, cells }) {
  const firsts = rows.map(([first]) => first);
  const isMargin = isCounting(firsts) || !firsts.some((first) => first && isCell(first));
  const isTrailing = rows.every((row) => row.length === columns + 1 && !row[0] && !row.at(-1));
  const isWide = rows.every((row) => [1, 2].includes(row.length - columns));
  const margin = isMargin && isWide && !isTrailing ? 1 : 0;
  return rows
    .map((row) => row.slice(margin))
    .map((it) => ([columns, cells].includes(it.length - 1) && !it.at(-1) ? it.slice(0, -1) : it));
}

/** @type {(rows: Row[], size: Size) => number[]} */
function gridRanks(rows, size) {
  const { columns, cells, maxRank } = size;
  const shape = `${size.rows} rows of ${columns} tiles, or a code of ${cells} characters`;
  if (!rows.length) throw new BoardError(`there is no board in that: give ${shape}`);
  if (rows.length > 1 || rows[0].length <= columns + 1) checkShape(rows, size);
  const fields = rows.flat();
  if (fields.length !== cells)
    throw new BoardError(`expected ${cells} cells, found ${fields.length}`);
  const rowOf = (/** @type {number} */ cell) => `row ${Math.floor(cell / columns) + 1}`;
  const numbers = fields.map((field, cell) => {
    const digits = CELL.exec(field)?.[1]?.toLowerCase() ?? "0";
    const number = patterns.SHORT_TILES[digits] ?? Number(digits);
    if (isCell(field) && Number.isInteger(number) && number < 1e15) return number;
    throw new BoardError(`${rowOf(cell)}: '${field.slice(0, 20)}' is not a tile`);
  });
  const isTile = (/** @type {number} */ it) => rankOf(it) >= 0 && tileOf(rankOf(it)) === it;
  const strays = numbers.filter((number) => !isTile(number));
  if ((strays.length > 1 || strays[0] === 1) && Math.max(...numbers) <= maxRank) return numbers;
  const cell = numbers.findIndex((number) => !isTile(number) || rankOf(number) > maxRank);
  if (cell < 0) return numbers.map(rankOf);
  const tiles = `2, 4, 8 … ${tileOf(maxRank)}, or 0 for empty`;
  throw new BoardError(`${rowOf(cell)}: ${numbers[cell]} is not a tile (${tiles})`);
}

/** @type {(rows: Row[], size: Size) => void} */
function checkShape(rows, size) {
  const shapes = new Set(rows.map((row) => `${rows.length}x${row.length}`));
  const other = SIZES.find(({ name }) => shapes.size === 1 && shapes.has(name));
  const advice = other ? ` (for a ${other.name} board, choose that size)` : "";
  const place = rows.slice(0, size.rows).findIndex((row) => row.length !== size.columns);
  const found = `found ${(rows[place] ?? rows).length}${advice}`;
  if (place >= 0)
    throw new BoardError(`row ${place + 1}: expected ${size.columns} cells, ${found}`);
  if (rows.length !== size.rows) throw new BoardError(`expected ${size.rows} rows, ${found}`);
}
