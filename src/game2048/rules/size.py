"""The sizes that a board comes in, and what follows from each. Twin: `size.js`."""

from __future__ import annotations

import re
from enum import StrEnum


class BoardError(ValueError):
    """The input is not a 2048 board. The message names the row and the cause."""


class Size(StrEnum):
    """Rows by columns. No two sizes have the same number of cells, so a board tells its own."""

    rows: int
    columns: int
    cells: int
    winning_tile: int
    max_rank: int
    """The largest exponent: every cell holds the next tile down, and a 4 arrives last."""
    max_moves: int
    """Where a game ends, so that it can always be saved. Only 5×5 can last that long."""

    TWO_BY_FOUR = "2x4"
    THREE_BY_THREE = "3x3"
    THREE_BY_FOUR = "3x4"
    FOUR_BY_FOUR = "4x4"
    FIVE_BY_FIVE = "5x5"

    def __init__(self, name: str) -> None:
        self.rows, self.columns = map(int, name.split("x"))
        self.cells = self.rows * self.columns
        self.winning_tile = {"2x4": 128, "3x3": 256, "3x4": 1024}.get(name, 2048)
        self.max_rank = self.cells + 1
        self.max_moves = 1_000_000 if name == "5x5" else 200_000

    @classmethod
    def _missing_(cls, value: object) -> Size:
        name = re.sub(r" *[X×x] *", "x", str(value).strip())
        for size in cls:
            if size == name:
                return size
        raise BoardError(f"'{name[:20]}' is not a size: use 2x4, 3x3, 3x4, 4x4 or 5x5")
