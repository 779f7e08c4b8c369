"""Find a grid of cells among brackets, rules, borders and labels. Twin: `grid.js`.

Only what cannot be part of the board is dropped. Whatever is left in doubt stays in the rows, so
that checking them names it.
"""

from __future__ import annotations

import re
from itertools import groupby

from game2048.rules.size import BoardError, Size

Row = list[str]

EMPTY = r"(?i:[-._·•–—□]*|none|null|nil|nan|undefined|empty)"
NUMBER = r"[0-9]{1,15}(?:\.[0-9]*)?(?:[eE]\+?[0-9]{1,2})?"

_CELL = re.compile(f"{EMPTY}|{NUMBER}[kKM]?", re.ASCII)
_RULE = re.compile(r"(?=.*[-=_+:*#~]{2})[-=_+:*#~| \t]+|\|?(-\|)+-?")
_INDEXES = ("0 1 2 3 4", "1 2 3 4 5", "5 4 3 2 1 0")


def find_rows(text: str, size: Size) -> list[Row]:
    """The rows as text, of whatever shape they are. A list of all the cells is one row."""
    lines = _without_decoration(text).split("\n")
    # A band is what lies between two rules.
    runs = groupby(lines, lambda line: bool(_RULE.fullmatch(line.strip())))
    bands = [list(run) for is_rule, run in runs if not is_rule]
    piped = [line for band in bands for line in band if "|" in line]
    is_boxed = all(line.lstrip().startswith("|") for line in piped)
    parts = [[it for line in band for it in _parts(line, is_boxed, size)] for band in bands]

    everything = [part for band in parts for part in band]
    rows = _trimmed(everything, size)
    column = [part[0] for part in everything if _CELL.fullmatch(part[0])]
    if not rows and len(column) > size.columns:
        return [column]
    if len(rows) < size.rows:
        # What looked like titles may be the missing rows, with mistakes in them.
        wide = [part for part in everything if len(part) == size.columns]
        rows = wide if len(wide) == size.rows and all(row in wide for row in rows) else rows
    elif len(rows) > size.rows:
        ruled = [kept for band in parts if (kept := _trimmed(band, size))]
        rows = _without_spare_rows(rows, ruled, size)
    return _without_margins(rows, size)


def _without_decoration(text: str) -> str:
    if text.count("[") > text.count("]"):
        raise BoardError("a bracket is never closed: the board may be cut short")
    for pattern, replacement in (
        (r"(?:\\r)?\\n|\r\n?|<br ?/?>", "\n"),
        (r"[│┃║┆┊╎¦]", "|"),
        (r"[─-▟]", "+"),
        (r'(?<![^\s\[/;])""+(?![^\s\]/;])', "."),
        (r"""["'`]|\*\*|\bArray\([0-9]\)|\b[A-Za-z][\w.]*(?=\()""", ""),
        # A frame of stars or hashes.
        (r"(?m)^ *([#*]) .*\1 *$", lambda match: match[0].replace(match[1], "|")),
        # One cell in brackets of its own.
        (r"\[ *\]", " . "),
        (r"[\[(] *([\w.-]+) *[\])]", r" \1 "),
        # A long list is wrapped over lines.
        (r"\[[^\[\]]*\]", lambda match: match[0].replace("\n", " ")),
        (r"\b([0-9]{1,3})[,. ](?!128|256|512)([0-9]{3})\b", _joined_thousands),
        (r"[\[({]|[\])}] *[,;]?", " / "),
    ):
        text = re.sub(pattern, replacement, text, flags=re.ASCII)
    return text


def _joined_thousands(match: re.Match[str]) -> str:
    """No tile ends in three digits that are a tile too, so 1,024 is never two cells."""
    number = int(match[1] + match[2])
    is_tile = number > 1000 and number.bit_count() == 1
    return str(number) if is_tile else match[0]


def _parts(line: str, is_boxed: bool, size: Size) -> list[Row]:
    """A line's rows, or else its words or its one cell."""
    if is_boxed and line.count("|") > 1:
        line = line[line.index("|") + 1 : line.rindex("|")]
    # In a line of one row, a slash inside a cell belongs to it, as in n/a.
    is_one_row = [len(part) for part in _split(line, ";|,", size)] == [size.columns]
    parts = []
    for piece in re.split(r"(?<![^ ])/+|/+(?![^ ])" if is_one_row else "/", line):
        rest = re.split("[:=]", piece)[-1]
        for part in _split(rest, ";|,", size):
            # What follows a label is a score or the like, unless it has a board's width.
            if rest == piece or len(part) in (size.columns, size.cells):
                parts.append(part)
    if len(parts) == size.rows:
        # A board on one line may stand in a sentence.
        parts[0] = _without_first_words(parts[0], size)
        parts[-1] = _without_first_words(parts[-1][::-1], size)[::-1]
    rows = [part for part in parts if _is_row(part, size)]
    if len(rows) > 1:
        return [part for part in parts if part in rows or _CELL.fullmatch(part[0])]
    return rows or parts


def _without_first_words(part: Row, size: Size) -> Row:
    spare = part[: -size.columns]
    is_prose = all(re.match("[A-Za-z]", it) and not _CELL.fullmatch(it) for it in spare)
    return part[-size.columns :] if is_prose else part


def _split(text: str, separators: str, size: Size) -> list[Row]:
    """A separator stands between rows if there are rows between it, and else between cells."""
    if not separators:
        words, fields = text.split(), [field.strip() for field in text.split("\t")]
        if len(fields) >= size.columns and len(words) not in (size.columns, size.cells):
            return [fields]
        return [words] if words else []
    pieces = text.split(separators[0])
    parts = [part for piece in pieces for part in _split(piece, separators[1:], size)]
    if len(pieces) == 1 or any(_is_row(part, size) for part in parts):
        return parts
    return [[piece.strip() for piece in pieces]]


def _is_row(part: Row, size: Size) -> bool:
    words = sum(not _CELL.fullmatch(field) for field in part)
    cells = sum(map(bool, part)) - words
    if words:
        return cells > words and len(part) in (size.columns, size.columns + 1, size.cells)
    return cells > 1 or len(part) > 2


def _trimmed(parts: list[Row], size: Size) -> list[Row]:
    """From the first row to the last. Titles and notes are outside, as are blanks beyond them."""
    runs = [list(run) for _, run in groupby(parts, lambda part: _is_row(part, size))]
    places = [place for place, run in enumerate(runs) if _is_row(run[0], size)]
    places = [place for place in places if any(map(any, runs[place]))] or places
    return [row for run in runs[places[0] : places[-1] + 1] for row in run] if places else []


def _without_spare_rows(rows: list[Row], bands: list[list[Row]], size: Size) -> list[Row]:
    """Drop column numbers, blank padding or the stated shape, if that leaves a board's rows."""
    if _is_index([field for field in rows[0] if field][-size.columns :]):
        return rows[1:]
    filled = [place for place, row in enumerate(rows) if any(row)] or [0]
    choices = [
        # Cells that are several lines tall.
        [row for band in bands for row in list(filter(any, band)) or band[:1]]
        if len(bands) == size.rows
        else [],
        # A Markdown table with a blank header.
        bands[1] if len(bands) == 2 and not any(map(any, bands[0])) else [],
        rows[filled[0] : filled[-1] + 1],
        # Where empty cells are written out, a blank row is none of the board's.
        [row for row in rows if any(row)] if all(all(rows[at]) for at in filled) else [],
        [row for row in rows if "x".join(row) != size],
    ]
    return next((choice for choice in choices if len(choice) == size.rows), rows)


def _without_margins(rows: list[Row], size: Size) -> list[Row]:
    """Drop a last separator, and a first column of names or row numbers."""
    if all(len(row) > size.columns and not row[-1] for row in rows) and len(rows) > 1:
        rows = [row[:-1] for row in rows]
    firsts = [row[0] for row in rows]
    is_named = not any(first and _CELL.fullmatch(first) for first in firsts)
    if all(len(row) == size.columns + 1 for row in rows) and (is_named or _is_index(firsts)):
        return [row[1:] for row in rows]
    spare = (size.columns + 1, size.cells + 1)
    return [row[:-1] if len(row) in spare and not row[-1] else row for row in rows]


def _is_index(fields: Row) -> bool:
    """Counting takes in a 1, which is no tile."""
    numbers = [field.removesuffix(".") for field in fields]
    return len(numbers) > 1 and "1" in numbers and any(" ".join(numbers) in it for it in _INDEXES)
