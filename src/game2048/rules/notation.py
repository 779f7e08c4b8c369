"""Read a board as people bring it: a grid, a code, a link or a save. Twin: `notation.js`.

A grid is found in four steps: remove decoration, split each line in the way that gives the most
rows, drop titles and notes, and drop margins. Whatever is in doubt stays, so that a check names it.
"""

import json
import re
import unicodedata
from collections.abc import Iterable
from typing import TypeVar

from game2048.rules import patterns
from game2048.rules.size import BoardError, Size

DIGITS = "0123456789abcdefghijklmnopq"

_RANKS = {0: 0} | {2**rank: rank for rank in range(1, len(DIGITS))}
_FLAGS = re.ASCII | re.IGNORECASE | re.MULTILINE
_CELL = re.compile(patterns.CELL, _FLAGS)
_Row = list[str]
_T = TypeVar("_T")


def rank_of(tile: int, row: int, size: Size) -> int:
    rank = _RANKS.get(tile)
    if rank is None or rank > size.max_rank:
        shown = tile if abs(tile) < 10**20 else "that number"
        tiles = f"2, 4, 8 … {2**size.max_rank}, or 0 for empty"
        raise BoardError(f"row {row}: {shown} is not a tile ({tiles})")
    return rank


def split_rows(rows: Iterable[Iterable[_T]], size: Size) -> list[list[_T]]:
    """Return the rows as lists, if they have the size's shape."""
    try:
        table = [list(row) for row in rows]
    except TypeError:
        raise BoardError(f"a board is {size.rows} rows of {size.columns} tiles") from None
    shapes = {f"{len(table)}x{len(row)}" for row in table}
    advice = "".join(f" (for a {it} board, choose that size)" for it in Size if shapes == {it})
    for number, row in enumerate(table[: size.rows], 1):
        if len(row) != size.columns:
            found = f"found {len(row)}{advice}"
            raise BoardError(f"row {number}: expected {size.columns} cells, {found}")
    if len(table) != size.rows:
        raise BoardError(f"expected {size.rows} rows, found {len(table)}{advice}")
    return table


def read_ranks(source: str | bytes, chosen: Size | None) -> list[int]:
    """Return the ranks of the one board in a text."""
    text = _plain(source)
    # A link or a `repr` may state its size. Nothing else does: a row may just be missing.
    stated = _find(patterns.STATED_SIZE, text)
    size = Size(stated[0] if stated else chosen or "4x4")
    if chosen not in (None, size):
        raise BoardError(f"that is a {size} board, not {chosen}")
    if re.fullmatch(rf"\s*(?!0x)[0-9a-z]{{{size.cells}}}\s*", text, _FLAGS):
        return _code_ranks(text.strip(), size)
    rows = _original_save(text) or _find_rows(text, size)
    codes = _find(patterns.LINK, text) or ([] if rows else _codes(text, size))
    widths = [len(row) for row in rows]
    if len(set(codes)) + widths.count(size.columns) // size.rows + widths.count(size.cells) > 1:
        raise BoardError("that has more than one board in it: give just one")
    return _code_ranks(codes[0], size) if codes else _grid_ranks(rows, size)


def _find(pattern: str, text: str) -> list[str]:
    return re.findall(pattern, text, _FLAGS)


def _replace(text: str, *replacements: tuple[str, str]) -> str:
    for pattern, replacement in replacements:
        text = re.sub(pattern, replacement, text, flags=_FLAGS)
    return text


def _plain(source: str | bytes) -> str:
    if len(source) > patterns.MAX_LENGTH:
        raise BoardError("that is too long to be a board")
    if not isinstance(source, str):
        source = source.decode(json.detect_encoding(source), "replace")
    text = _replace(unicodedata.normalize("NFKC", source), *patterns.INVISIBLE)
    for pattern, cause in patterns.REFUSALS:
        if _find(pattern, text):
            raise BoardError(cause)
    if not text.strip():
        raise BoardError("the board is blank: give its rows of tiles")
    if text.count("[") > text.count("]"):
        raise BoardError("a bracket is never closed: the board may be cut short")
    return text


def _codes(text: str, size: Size) -> list[str]:
    words = _find(rf"\b(?=[a-z]*\d)[0-9a-q]{{{size.cells}}}\b", text)
    return [digits.zfill(16) for digits in _find(patterns.PACKED, text)] + words


def _code_ranks(code: str, size: Size) -> list[int]:
    if len(code) != size.cells:
        raise BoardError(f"a {size} board's code has {size.cells} characters")
    digits = DIGITS[: size.max_rank + 1]
    for cell, digit in enumerate(code):
        if digit.lower() not in digits:
            row = cell // size.columns + 1
            raise BoardError(f"row {row}: '{digit}' is not a code digit (0 to {digits[-1]})")
    return [digits.index(digit) for digit in code.lower()]


def _original_save(text: str) -> list[_Row]:
    """Read the original game's `gameState`, which lists its cells by column."""
    if not re.search(r'"cells\\?":', text) or '"position' not in text:
        return []
    try:
        state = json.loads(text[text.index("{") : text.rindex("}") + 1].replace('\\"', '"'))
        columns = state.get("grid", state)["cells"]
        tiles = [["" if it is None else f"{it['value']:d}" for it in column] for column in columns]
        return [list(row) for row in zip(*tiles, strict=True)]
    except (ValueError, LookupError, TypeError, RecursionError):
        raise BoardError("that save of the original game is damaged or cut short") from None


def _find_rows(text: str, size: Size) -> list[_Row]:
    """Return a grid's rows, of whatever shape. A list of all the cells is one row."""
    text = _replace(text, *patterns.DECORATION)
    if _find(patterns.UNDERSCORED_ROW, text):
        text = text.replace("_", " ")
    lines = _replace(text, (patterns.RULE, ""))
    if not _find(patterns.UNBOXED_ROW, lines):
        lines = _replace(lines, (patterns.BOX, r"\1"))
    parts = [part for line in lines.split("\n") for part in _split_line(line, size)]

    # The grid runs from the first row with tiles (T) to the last, and takes in blank rows (b).
    kinds = "".join("bT"[any(part)] if _is_row(part, size) else " " for part in parts)
    grid = re.search("b*T(.*T)?b*", kinds)
    rows = parts[grid.start() : grid.end()] if grid else []
    column = [part[0] for part in parts if _CELL.match(part[0])]
    wide = [part for part in parts if len(part) == size.columns]
    if not rows and len(column) > size.columns:
        return [column]
    if len(rows) < len(wide) == size.rows:
        # What looked like titles are the missing rows, with mistakes in them.
        return wide
    return _without_margins(_without_spare_rows(rows, text, size), size)


def _split_line(line: str, size: Size) -> list[_Row]:
    """Try each separator between cells, with the others between rows, and return the best try."""

    def merit(parts: list[_Row]) -> tuple[int, ...]:
        widths = [len(part) for part in parts if _is_row(part, size)]
        whole = sum(width for width in widths if width in (size.columns, size.cells))
        return whole, sum(widths), any(len(part) == size.columns for part in parts)

    tries = [_split(line, *separators, size) for separators in patterns.SEPARATORS]
    parts = max(tries, key=merit)
    rows = [part for part in parts if _is_row(part, size)]
    if len(rows) > 1:
        return [part for part in parts if part in rows or _CELL.match(part[0])]
    return rows or parts


def _split(line: str, between_rows: str, between_cells: str, size: Size) -> list[_Row]:
    parts = []
    for piece in re.split(between_rows, line, flags=_FLAGS):
        rest = re.split("[:=]", piece)[-1]
        part = [field.strip() for field in re.split(between_cells, rest)]
        if between_cells == r"\s":
            part = _without_prose([field for field in part if field], size)
        # What follows a label is a score or the like, unless it has a board's width.
        if part not in ([], [""]) and (rest == piece or len(part) in (size.columns, size.cells)):
            parts.append(part)
    return parts


def _without_prose(words: _Row, size: Size) -> _Row:
    cells = [place for place, word in enumerate(words) if _CELL.match(word)]
    is_row = len(cells) == size.columns and cells[-1] - cells[0] < size.columns
    return [words[place] for place in cells] if is_row else words


def _is_row(part: _Row, size: Size) -> bool:
    words = sum(not _CELL.match(field) for field in part)
    has_width = len(part) in (size.columns, size.columns + 1, size.cells)
    return has_width and sum(map(bool, part)) > 2 * words if words else len(part) > 2


def _is_counting(fields: _Row) -> bool:
    return " ".join(field.removesuffix(".") for field in fields) in patterns.COUNTING


def _without_spare_rows(rows: list[_Row], text: str, size: Size) -> list[_Row]:
    """Drop a header or blank padding, if that leaves a board's rows."""
    if len(rows) <= size.rows:
        return rows
    is_blank_header = not any(rows[0]) and _find(patterns.BLANK_HEADER, text)
    is_numbered = _is_counting([field for field in rows[0] if field][-size.columns :])
    if len(rows) == size.rows + 1 and (is_blank_header or is_numbered):
        return rows[1:]
    places = [place for place, row in enumerate(rows) if any(row)] or [0]
    filled = [rows[place] for place in places]
    # Between rules, cells may be several lines tall.
    height = len(rows) // size.rows if _find(patterns.RULE, text) else 1
    choices = [
        rows[places[0] % height :: height],
        rows[places[0] : places[-1] + 1],
        # Where empty cells are written out, a blank row is none of the board's.
        filled if all(map(all, filled)) else [],
    ]
    whole = (it for it in choices if len(it) == size.rows and sum(map(any, it)) == len(filled))
    return next(whole, rows)


def _without_margins(rows: list[_Row], size: Size) -> list[_Row]:
    """Drop a first column of blanks, names or row numbers, and a trailing separator."""
    firsts = [row[0] for row in rows]
    is_margin = _is_counting(firsts) or not any(first and _CELL.match(first) for first in firsts)
    # With a blank field at each end, the last one is a trailing separator.
    is_trailing = not any(firsts) and all(len(it) == size.columns + 1 and not it[-1] for it in rows)
    if is_margin and not is_trailing and all(0 < len(row) - size.columns < 3 for row in rows):
        rows = [row[1:] for row in rows]
    spare = (size.columns + 1, size.cells + 1)
    return [row[:-1] if len(row) in spare and not row[-1] else row for row in rows]


def _grid_ranks(rows: list[_Row], size: Size) -> list[int]:
    if not rows:
        shape = f"{size.rows} rows of {size.columns} tiles, or a code of {size.cells} characters"
        raise BoardError(f"there is no board in that: give {shape}")
    if len(rows) > 1 or len(rows[0]) <= size.columns + 1:
        split_rows(rows, size)
    fields = [field for row in rows for field in row]
    if len(fields) != size.cells:
        raise BoardError(f"expected {size.cells} cells, found {len(fields)}")
    numbers = [_number(field, cell // size.columns + 1) for cell, field in enumerate(fields)]
    # Environments print exponents. But one stray number, unless a 1, is more likely a typing error.
    strays = [number for number in numbers if number not in _RANKS]
    if (len(strays) > 1 or strays == [1]) and max(numbers) <= size.max_rank:
        return numbers
    return [rank_of(tile, cell // size.columns + 1, size) for cell, tile in enumerate(numbers)]


def _number(field: str, row: int) -> int:
    if match := _CELL.match(field):
        digits = (match[1] or "0").lower()
        number = patterns.SHORT_TILES.get(digits, 0.5) if digits[-1] in "km" else float(digits)
        if number % 1 == 0 and number < 1e15:
            return int(number)
    raise BoardError(f"row {row}: '{field[:20]}' is not a tile")
