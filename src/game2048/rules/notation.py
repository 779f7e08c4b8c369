"""Boards as people bring them: a grid, a code, a link or a save. Twin: `notation.js`."""

from __future__ import annotations

import json
import re
import unicodedata
from collections.abc import Iterable
from typing import TypeVar

from game2048.rules.grid import EMPTY, NUMBER, Row, find_rows
from game2048.rules.size import BoardError, Size

DIGITS = "0123456789abcdefghijklmnopq"
MAX_LENGTH = 8000

_RANKS = {0: 0} | {2**rank: rank for rank in range(1, len(DIGITS))}
# People shorten 65536 to 64k, 65k or 66k.
_SHORT_TILES = {
    f"{count}{letter}": tile
    for letter, power in (("k", 1), ("m", 2))
    for tile in _RANKS
    if tile > 1000**power
    for count in (tile // 1024**power, tile // 1000**power, round(tile / 1000**power))
}
_LINK = r"(?:[#&]board=|2048verse\.com/p/)(\w+)"
_GAME = r'^\s*(?:[0-9]x[0-9]-[^_\s]*_|replay[_:])|"format": *"game2048'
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
    text = _plain(source)
    if re.search(_GAME, text):
        raise BoardError("that is a whole game, not a board: import or review it")
    size = _size(text, chosen)
    bare = text.strip()
    if re.fullmatch(r"(?!0[xX])[0-9a-zA-Z]+", bare) and len(bare) == size.cells:
        return _code_ranks(bare, size)
    rows = _original_save(text) or find_rows(text, size)
    codes = re.findall(_LINK, text, re.ASCII) or ([] if rows else _codes(text, size))
    widths = [len(row) for row in rows]
    grids = widths.count(size.columns) // size.rows + widths.count(size.cells)
    if len(set(codes)) + grids > 1:
        raise BoardError("that has more than one board in it: give just one")
    if codes:
        return _code_ranks(codes[0], size)
    if not rows:
        shape = f"{size.rows} rows of {size.columns} tiles, or a code of {size.cells} characters"
        raise BoardError(f"there is no board in that: give {shape}")
    if len(rows) == 1 and widths[0] > size.columns + 1:
        if widths[0] != size.cells:
            raise BoardError(f"expected {size.cells} cells, found {widths[0]}")
        rows = [rows[0][at : at + size.columns] for at in range(0, size.cells, size.columns)]
    return [
        _field_rank(field, number, size)
        for number, row in enumerate(split_rows(rows, size), 1)
        for field in row
    ]


def _plain(source: str | bytes) -> str:
    """Without a terminal's colours, and with one kind of space and of digit."""
    if len(source) > MAX_LENGTH:
        raise BoardError("that is too long to be a board")
    if not isinstance(source, str):
        source = source.decode(json.detect_encoding(source), "replace")
    text = re.sub("\x1b\\[[0-9;]*m|[\ufeff\u200b]", "", source)
    if re.search(r"[\x00-\x08\x0e-\x1f\x7f-\x9f]", text):
        raise BoardError("that has control characters in it, so it is not a board")
    text = re.sub(r"[^\S\t\r\n]|\ufffd", " ", unicodedata.normalize("NFKC", text))
    if not text.strip():
        raise BoardError("the board is blank: give its rows of tiles")
    return text


def _size(text: str, chosen: Size | None) -> Size:
    """A link or a `repr` may state its size. Nothing else does: a row may just be missing."""
    if not (match := re.search(r'\bsize="?([0-9]x[0-9])', text, re.ASCII)):
        return chosen or Size.FOUR_BY_FOUR
    if chosen not in (None, match[1]):
        raise BoardError(f"that is a {match[1]} board, not {chosen}")
    return Size(match[1])


def _codes(text: str, size: Size) -> list[str]:
    # A packed board may lack its leading zeros, but not among words: that may be an address.
    start = r"(?:^|[:=])\s*0x|\b0x(?=[0-9a-f]{16})"
    packed = re.findall(rf"(?:{start})([0-9a-f]+)[ul]*\b", text, re.ASCII | re.IGNORECASE)
    words = re.findall(rf"\b(?=[a-zA-Z]*[0-9])[0-9a-qA-Q]{{{size.cells}}}\b", text, re.ASCII)
    return [digits.zfill(16) for digits in packed] + words


def _code_ranks(code: str, size: Size) -> list[int]:
    if len(code) != size.cells:
        raise BoardError(f"a {size} board's code has {size.cells} characters")
    digits = DIGITS[: size.max_rank + 1]
    for cell, digit in enumerate(code):
        if digit.lower() not in digits:
            row = cell // size.columns + 1
            raise BoardError(f"row {row}: '{digit}' is not a code digit (0 to {digits[-1]})")
    return [digits.index(digit) for digit in code.lower()]


def _original_save(text: str) -> list[Row]:
    """The original game's `gameState`, which lists its cells by column."""
    if not re.search(r'"cells\\?":', text) or '"position' not in text:
        return []
    try:
        state = json.loads(text[text.index("{") : text.rindex("}") + 1].replace('\\"', '"'))
        columns = state.get("grid", state)["cells"]
        tiles = [["" if it is None else f"{it['value']:d}" for it in column] for column in columns]
        return [list(row) for row in zip(*tiles, strict=True)]
    except (ValueError, LookupError, TypeError, RecursionError):
        raise BoardError("that save of the original game is damaged or cut short") from None


def _field_rank(field: str, row: int, size: Size) -> int:
    if re.fullmatch(EMPTY, field, re.ASCII):
        return 0
    # Spreadsheets and arrays write whole numbers as 2.0 or 2.048e+03.
    is_whole = re.fullmatch(NUMBER, field) and float(field).is_integer() and float(field) < 1e15
    tile = int(float(field)) if is_whole else _SHORT_TILES.get(field.lower())
    if tile is None:
        raise BoardError(f"row {row}: '{field[:20]}' is not a tile")
    return rank_of(tile, row, size)
