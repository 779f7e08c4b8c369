"""Boards as people type them. Twin: `notation.js`."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable
from typing import TypeVar

from game2048.size import BoardError, Size

MAX_RANK = Size.FOUR_BY_FOUR.max_rank
DIGITS = "0123456789abcdefghijklmnopq"

_MAX_LENGTH = 2000
_RANKS = {0: 0} | {2**rank: rank for rank in range(1, len(DIGITS))}
_T = TypeVar("_T")


def rank_of(tile: int, row: int, size: Size) -> int:
    rank = _RANKS.get(tile)
    if rank is None or rank > size.max_rank:
        shown = tile if abs(tile) < 10**20 else "that number"
        tiles = f"2, 4, 8 … {2**size.max_rank}, or 0 for empty"
        raise BoardError(f"row {row}: {shown} is not a tile ({tiles})")
    return rank


def split_rows(rows: Iterable[Iterable[_T]], size: Size) -> list[list[_T]]:
    """Check that the rows have the size's shape."""
    try:
        table = [list(row) for row in rows]
    except TypeError:
        raise BoardError(f"a board is {size.rows} rows of {size.columns} tiles") from None
    for number, row in enumerate(table[: size.rows], 1):
        if len(row) != size.columns:
            raise BoardError(f"row {number}: expected {size.columns} cells, found {len(row)}")
    if len(table) != size.rows:
        raise BoardError(f"expected {size.rows} rows, found {len(table)}")
    return table


def read_code(code: str, size: Size) -> list[int]:
    digits = DIGITS[: size.max_rank + 1]
    for cell, digit in enumerate(code):
        if digit.lower() not in digits:
            row = cell // size.columns + 1
            raise BoardError(f"row {row}: '{digit}' is not a code digit (0 to {digits[-1]})")
    return [digits.index(digit) for digit in code.lower()]


def read_ranks(source: str | bytes, size: Size) -> list[int]:
    if len(source) > _MAX_LENGTH:
        raise BoardError("that is too long to be a board")
    if not isinstance(source, str):
        source = source.decode(json.detect_encoding(source), "replace").replace("\ufffd", " ")
    text = source.replace("\ufeff", "")
    if re.search(r"[\x00-\x08\x0e-\x1f\x7f-\x9f]", text):
        raise BoardError("that has control characters in it, so it is not a board")
    bare = text.strip()
    if not bare:
        raise BoardError("the board is blank: give four rows of four tiles")
    if re.fullmatch(r"[0-9a-zA-Z]+", bare) and len(bare) == size.cells:
        return read_code(bare, size)
    rows = _json_rows(bare) if bare.startswith("[") else _text_rows(text)
    if len(rows) == 1 and len(rows[0]) == size.cells:
        rows = [rows[0][at : at + size.columns] for at in range(0, size.cells, size.columns)]
    return [
        _field_rank(field, number, size)
        for number, row in enumerate(split_rows(rows, size), 1)
        for field in row
    ]


def _field_rank(field: str, row: int, size: Size) -> int:
    field = field.strip().strip('"')
    if field in ("", ".", "-"):
        return 0
    # Spreadsheets and data frames write whole numbers as 2.0.
    if not (number := re.fullmatch(r"([0-9]{1,15})(\.0)?", field)):
        raise BoardError(f"row {row}: '{field[:20]}' is not a tile")
    return rank_of(int(number[1]), row, size)


def _json_rows(text: str) -> list[list[str]]:
    if text.count("[") > 6:
        raise BoardError("expected 4 rows, found more")
    try:
        value = json.loads(text)
    except ValueError:
        raise BoardError("that starts like JSON but is not valid JSON") from None
    rows = value if all(isinstance(row, list) for row in value) else [value]
    return [["" if cell is None else json.dumps(cell) for cell in row] for row in rows]


def _text_rows(text: str) -> list[list[str]]:
    lines = [line for line in re.split(r"[\r\n]+", text) if line.strip(" ")]
    # Four lines with semicolons inside are a spreadsheet's fields, not more rows.
    if len(lines) == 4 and all(line.count(";") == 3 for line in lines):
        return [line.split(";") for line in lines]
    return [_fields(row) for line in lines for row in re.split(r"[/;]", line) if row.strip(" ")]


def _fields(row: str) -> list[str]:
    fields = row.split("," if "," in row else "\t")
    if len(fields) in (5, 17) and not fields[-1].strip():
        fields.pop()
    return fields if "," in row or len(fields) in (4, 16) else row.split()
