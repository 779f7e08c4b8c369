// Find a grid of cells among brackets, rules, borders and labels. Twin: _grid.py.

import { BoardError } from "./size.js";

/** @import { Size } from "./size.js" */
/** @typedef {string[]} Row */

export const EMPTY = /^([-._·•–—□]*|none|null|nil|nan|undefined|empty)$/i;
export const NUMBER = /^\d{1,15}(\.\d*)?(e\+?\d{1,2})?$/i;

const RULE = /^((?=.*[-=_+:*#~]{2})[-=_+:*#~| \t]+|\|?(-\|)+-?)$/;
const INDEXES = ["0 1 2 3 4", "1 2 3 4 5", "5 4 3 2 1 0"];

/** @param {string} field */
const isCell = (field) => EMPTY.test(field) || NUMBER.test(field.replace(/[kKM]$/, ""));
/** @param {Row} row */
const isFilled = (row) => row.some(Boolean);

/**
 * The rows as text, of whatever shape they are. A list of all the cells is one row.
 * @param {string} text
 * @param {Size} size
 */
export function findRows(text, size) {
  /** @type {string[][]} A band is what lies between two rules. */
  const bands = [[]];
  for (const line of withoutDecoration(text).split("\n"))
    if (RULE.test(line.trim())) bands.push([]);
    else bands[bands.length - 1].push(line);
  const isBoxed = bands.flat().every((line) => !line.includes("|") || line.trim()[0] === "|");
  const parts = bands.map((band) => band.flatMap((line) => partsOf(line, isBoxed, size)));

  let rows = trimmed(parts.flat(), size);
  const column = parts.flatMap((band) => band.map(([first]) => first)).filter(isCell);
  if (!rows.length && column.length > size.columns) return [column];
  if (rows.length < size.rows) {
    // What looked like titles may be the missing rows, with mistakes in them.
    const wide = parts.flat().filter((part) => part.length === size.columns);
    if (wide.length === size.rows && rows.every((row) => wide.includes(row))) rows = wide;
  } else if (rows.length > size.rows) {
    const ruled = parts.map((band) => trimmed(band, size)).filter((band) => band.length);
    rows = withoutSpareRows(rows, ruled, size);
  }
  return withoutMargins(rows, size);
}

/** @param {string} text */
function withoutDecoration(text) {
  if (text.split("[").length > text.split("]").length)
    throw new BoardError("a bracket is never closed: the board may be cut short");
  return (
    text
      .replace(/(?:\\r)?\\n|\r\n?|<br ?\/?>/g, "\n")
      .replace(/[│┃║┆┊╎¦]/g, "|")
      .replace(/[─-▟]/g, "+")
      .replace(/(?<![^\s[/;])""+(?![^\s\]/;])/g, ".")
      .replace(/["'`]|\*\*|\bArray\(\d\)|\b[A-Za-z][\w.]*(?=\()/g, "")
      // A frame of stars or hashes.
      .replace(/^ *([#*]) .*\1 *$/gm, (line, mark) => line.replaceAll(mark, "|"))
      // One cell in brackets of its own.
      .replace(/\[ *\]/g, " . ")
      .replace(/[[(] *([\w.-]+) *[\])]/g, " $1 ")
      // A long list is wrapped over lines.
      .replace(/\[[^[\]]*\]/g, (list) => list.replaceAll("\n", " "))
      // No tile ends in three digits that are a tile too, so 1,024 is never two cells.
      .replace(/\b(\d{1,3})[,. ](?!128|256|512)(\d{3})\b/g, (both, thousands, rest) => {
        const number = Number(thousands + rest);
        return number > 1000 && !(number & (number - 1)) ? String(number) : both;
      })
      .replace(/[[({]|[\])}] *[,;]?/g, " / ")
  );
}

/**
 * A line's rows, or else its words or its one cell.
 * @param {string} line
 * @param {boolean} isBoxed
 * @param {Size} size
 */
function partsOf(line, isBoxed, size) {
  const [left, right] = [line.indexOf("|"), line.lastIndexOf("|")];
  const inside = isBoxed && left < right ? line.slice(left + 1, right) : line;
  // In a line of one row, a slash inside a cell belongs to it, as in n/a.
  const whole = split(inside, ";|,", size);
  const isOneRow = whole.length === 1 && whole[0].length === size.columns;
  const parts = inside.split(isOneRow ? /(?<![^ ])\/+|\/+(?![^ ])/ : "/").flatMap((piece) => {
    const rest = piece.split(/[:=]/).at(-1) ?? "";
    // What follows a label is a score or the like, unless it has a board's width.
    return split(rest, ";|,", size).filter(
      (part) => rest === piece || [size.columns, size.cells].includes(part.length),
    );
  });
  if (parts.length === size.rows) {
    // A board on one line may stand in a sentence.
    parts[0] = withoutFirstWords(parts[0], size);
    parts[size.rows - 1] = withoutFirstWords(parts[size.rows - 1].reverse(), size).reverse();
  }
  const rows = parts.filter((part) => isRow(part, size));
  if (rows.length > 1) return parts.filter((part) => rows.includes(part) || isCell(part[0]));
  return rows.length ? rows : parts;
}

/**
 * @param {Row} part
 * @param {Size} size
 */
function withoutFirstWords(part, { columns }) {
  const isProse = part.slice(0, -columns).every((it) => /^[A-Za-z]/.test(it) && !isCell(it));
  return isProse ? part.slice(-columns) : part;
}

/**
 * A separator stands between rows if there are rows between it, and else between cells.
 * @param {string} text
 * @param {string} separators
 * @param {Size} size
 * @returns {Row[]}
 */
function split(text, separators, size) {
  const pieces = text.split(separators[0] ?? "\t");
  const fields = pieces.map((piece) => piece.trim());
  if (!separators) {
    const words = text.match(/\S+/g) ?? [];
    if (fields.length >= size.columns && ![size.columns, size.cells].includes(words.length))
      return [fields];
    return words.length ? [words] : [];
  }
  const parts = pieces.flatMap((piece) => split(piece, separators.slice(1), size));
  return pieces.length === 1 || parts.some((part) => isRow(part, size)) ? parts : [fields];
}

/**
 * @param {Row} part
 * @param {Size} size
 */
function isRow(part, size) {
  const words = part.filter((field) => !isCell(field)).length;
  const cells = part.filter(Boolean).length - words;
  if (!words) return cells > 1 || part.length > 2;
  return cells > words && [size.columns, size.columns + 1, size.cells].includes(part.length);
}

/**
 * From the first row to the last. Titles and notes are outside, as are blanks beyond them.
 * @param {Row[]} parts
 * @param {Size} size
 */
function trimmed(parts, size) {
  const rows = parts.map((part) => isRow(part, size));
  const filled = parts.map((part, place) => rows[place] && isFilled(part));
  const marks = filled.includes(true) ? filled : rows;
  let [first, last] = [marks.indexOf(true), marks.lastIndexOf(true)];
  while (rows[first - 1]) first--;
  while (rows[last + 1]) last++;
  return parts.slice(first, last + 1);
}

/**
 * Drop column numbers, blank padding or the stated shape, if that leaves a board's rows.
 * @param {Row[]} rows
 * @param {Row[][]} bands
 * @param {Size} size
 */
function withoutSpareRows(rows, bands, size) {
  if (isIndex(rows[0].filter(Boolean).slice(-size.columns))) return rows.slice(1);
  const filled = rows.filter(isFilled);
  const choices = [
    // Cells that are several lines tall.
    bands.length === size.rows
      ? bands.flatMap((band) => (band.some(isFilled) ? band.filter(isFilled) : [band[0]]))
      : [],
    // A Markdown table with a blank header.
    bands.length === 2 && !bands[0].some(isFilled) ? bands[1] : [],
    rows.slice(rows.indexOf(filled[0]), rows.indexOf(filled[filled.length - 1]) + 1),
    // Where empty cells are written out, a blank row is none of the board's.
    filled.flat().every(Boolean) ? filled : [],
    rows.filter((row) => row.join("x") !== size.name),
  ];
  return choices.find((choice) => choice.length === size.rows) ?? rows;
}

/**
 * Drop a last separator, and a first column of names or row numbers.
 * @param {Row[]} given
 * @param {Size} size
 */
function withoutMargins(given, { columns, cells }) {
  const endsBlank = given.length > 1 && given.every((row) => row.length > columns && !row.at(-1));
  const rows = endsBlank ? given.map((row) => row.slice(0, -1)) : given;
  const firsts = rows.map(([first]) => first);
  const isNamed = !firsts.some((first) => first && isCell(first));
  if (rows.every((row) => row.length === columns + 1) && (isNamed || isIndex(firsts)))
    return rows.map((row) => row.slice(1));
  const spare = [columns + 1, cells + 1];
  return rows.map((row) => (spare.includes(row.length) && !row.at(-1) ? row.slice(0, -1) : row));
}

/**
 * Counting takes in a 1, which is no tile.
 * @param {Row} fields
 */
function isIndex(fields) {
  const numbers = fields.map((field) => field.replace(/\.$/, ""));
  const isCounting = INDEXES.some((index) => index.includes(numbers.join(" ")));
  return numbers.length > 1 && numbers.includes("1") && isCounting;
}
