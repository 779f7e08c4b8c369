// Boards as people type them. Twin: _notation.py.

import { BoardError, checked, fromCode, MAX_RANK, rankOf, tileOf } from "./board.js";
import { sizeNamed } from "./size.js";

const MAX_LENGTH = 2000;

/**
 * Read rows of tiles, JSON or a 16-character code. Throws a BoardError otherwise.
 * @param {string} source
 */
export function parseBoard(source, size = "4x4") {
  const { rows: height, columns, cells } = sizeNamed(size);
  if (source.length > MAX_LENGTH) throw new BoardError("that is too long to be a board");
  const text = source.replaceAll("\ufeff", "");
  if (/\p{Cc}/u.test(text.replace(/\s/g, "")))
    throw new BoardError("that has control characters in it, so it is not a board");
  const bare = text.trim();
  if (!bare) throw new BoardError("the board is blank: give four rows of four tiles");
  if (/^[0-9a-zA-Z]+$/.test(bare) && bare.length === cells) return fromCode(bare, size);
  let rows = bare.startsWith("[") ? jsonRows(bare) : textRows(text);
  if (rows.length === 1 && rows[0].length === 16)
    rows = [0, 4, 8, 12].map((start) => rows[0].slice(start, start + 4));
  for (const [index, row] of rows.slice(0, height).entries())
    if (row.length !== columns)
      throw new BoardError(`row ${index + 1}: expected ${columns} cells, found ${row.length}`);
  if (rows.length !== height) throw new BoardError(`expected ${height} rows, found ${rows.length}`);
  return checked(rows.flatMap((row, index) => row.map((field) => fieldRank(field, index + 1))));
}

/**
 * @param {string} text
 * @param {number} row
 */
function fieldRank(text, row) {
  const field = text.trim().replace(/^"+|"+$/g, "");
  if (["", ".", "-"].includes(field)) return 0;
  if (!/^[0-9]{1,15}(\.0)?$/.test(field))
    throw new BoardError(`row ${row}: '${field.slice(0, 20)}' is not a tile`);
  const tile = Number(field);
  const rank = rankOf(tile);
  if (rank >= 0 && rank <= MAX_RANK && tileOf(rank) === tile) return rank;
  throw new BoardError(`row ${row}: ${tile} is not a tile (2, 4, 8 … 131072, or 0 for empty)`);
}

/** @param {string} text */
function jsonRows(text) {
  if (text.split("[").length > 7) throw new BoardError("expected 4 rows, found more");
  /** @type {unknown[]} */
  let value;
  try {
    value = JSON.parse(text);
  } catch {
    throw new BoardError("that starts like JSON but is not valid JSON");
  }
  const rows = value.every(Array.isArray) ? value : [value];
  return rows.map((row) => row.map((cell) => (cell === null ? "" : JSON.stringify(cell))));
}

/** @param {string} text */
function textRows(text) {
  const isFilled = (/** @type {string} */ part) => /[^ ]/.test(part);
  const lines = text.split(/[\r\n]+/).filter(isFilled);
  // Four lines with semicolons inside are a spreadsheet's fields, not more rows.
  const table = lines.map((line) => line.split(";"));
  if (table.length === 4 && table.every((row) => row.length === 4)) return table;
  return lines.flatMap((line) => line.split(/[/;]/).filter(isFilled)).map(fields);
}

/** @param {string} row */
function fields(row) {
  const hasCommas = row.includes(",");
  const parts = row.split(hasCommas ? "," : "\t");
  if ([5, 17].includes(parts.length) && !parts[parts.length - 1].trim()) parts.pop();
  return hasCommas || [4, 16].includes(parts.length) ? parts : row.split(/\s+/).filter(Boolean);
}
