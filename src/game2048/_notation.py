"""Boards as people type them. Twin: `notation.js`."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable
from typing import TypeVar

from game2048._text import decode

MAX_RANK = 17
DIGITS = "0123456789abcdefgh"

_MAX_LENGTH = 2000
_RANKS = {0: 0} | {2**rank: rank for rank in range(1, MAX_RANK + 1)}
_T = TypeVar("_T")


class BoardError(ValueError):
    """The input is not a 2048 board. The message names the row and the cause."""


def rank_of(tile: int, row: int) -> int:
    if tile not in _RANKS:
        shown = tile if abs(tile) < 10**20 else "that number"
        raise BoardError(f"row {row}: {shown} is not a tile (2, 4, 8 … 131072, or 0 for empty)")
    return _RANKS[tile]


def split_rows(rows: Iterable[Iterable[_T]]) -> list[list[_T]]:
    """Check for four rows of four."""
    try:
        table = [list(row) for row in rows]
    except TypeError:
        raise BoardError("a board is four rows of four tiles") from None
    for number, row in enumerate(table[:4], 1):
        if len(row) != 4:
            raise BoardError(f"row {number}: expected 4 cells, found {len(row)}")
    if len(table) != 4:
        raise BoardError(f"expected 4 rows, found {len(table)}")
    return table


def read_ranks(source: str | bytes) -> list[int]:
    if len(source) > _MAX_LENGTH:
        raise BoardError("that is too long to be a board")
    text = decode(source).replace("\ufeff", "")
    if re.search(r"[\x00-\x08\x0e-\x1f\x7f-\x9f]", text):
        raise BoardError("that has control characters in it, so it is not a board")
    bare = text.strip()
    if not bare:
        raise BoardError("the board is blank: give four rows of four tiles")
    if re.fullmatch(r"[0-9a-zA-Z]{16}", bare):
        return [_code_rank(digit, cell // 4 + 1) for cell, digit in enumerate(bare)]
    rows = _json_rows(bare) if bare.startswith("[") else _text_rows(text)
    if len(rows) == 1 and len(rows[0]) == 16:
        rows = [rows[0][start : start + 4] for start in (0, 4, 8, 12)]
    return [
        _field_rank(field, number)
        for number, row in enumerate(split_rows(rows), 1)
        for field in row
    ]


def _code_rank(digit: str, row: int) -> int:
    if digit.lower() not in DIGITS:
        raise BoardError(f"row {row}: '{digit}' is not a code digit (0 to 9, a to h)")
    return DIGITS.index(digit.lower())


def _field_rank(field: str, row: int) -> int:
    field = field.strip().strip('"')
    if field in ("", ".", "-"):
        return 0
    # Spreadsheets and data frames write whole numbers as 2.0.
    if not (number := re.fullmatch(r"([0-9]{1,15})(\.0)?", field)):
        raise BoardError(f"row {row}: '{field[:20]}' is not a tile")
    return rank_of(int(number[1]), row)


def _json_rows(text: str) -> list[list[str]]:
    if text.count("[") > 5:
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
