"""The board and how it slides: the rules that involve no chance."""

from __future__ import annotations

import operator
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from typing import SupportsIndex

from game2048._notation import DIGITS, MAX_RANK, BoardError, rank_of, read_ranks, split_rows

WINNING_TILE = 2048
# No real board gets this far: it would need a tile above 131072.
TILE_SUM_LIMIT = 2 ** (MAX_RANK + 1)


class Direction(StrEnum):
    """Where the tiles go. Records and environments number these 0 to 3, clockwise from up."""

    UP = "up"
    RIGHT = "right"
    DOWN = "down"
    LEFT = "left"

    @classmethod
    def _missing_(cls, value: object) -> Direction:
        for direction in cls:
            if isinstance(value, str) and value.strip().lower() == direction:
                return direction
        raise ValueError(f"{value!r} is not a direction: use up, right, down or left")


DIRECTIONS = tuple(Direction)

# The cells of each line, starting from the edge that the tiles move toward.
LINES = {
    Direction.UP: tuple(tuple(range(column, 16, 4)) for column in range(4)),
    Direction.RIGHT: tuple(tuple(range(row + 3, row - 1, -1)) for row in (0, 4, 8, 12)),
    Direction.DOWN: tuple(tuple(range(12 + column, -1, -4)) for column in range(4)),
    Direction.LEFT: tuple(tuple(range(row, row + 4)) for row in (0, 4, 8, 12)),
}


def slide_row(ranks: tuple[int, ...]) -> tuple[tuple[int, ...], int]:
    """Slide four ranks toward the first, and return them with the points scored."""
    slid: list[int] = []
    points = 0
    can_merge = False
    for rank in filter(None, ranks):
        if can_merge and slid[-1] == rank:
            slid[-1] += 1
            points += 2 ** slid[-1]
            can_merge = False
        else:
            slid.append(rank)
            can_merge = True
    return (*slid, *[0] * (4 - len(slid))), points


_cached_slide_row = lru_cache(maxsize=2**15)(slide_row)


@dataclass(frozen=True, slots=True, repr=False)
class Board:
    """An immutable 4×4 position. Make one with `parse` or `from_rows`."""

    ranks: tuple[int, ...] = (0,) * 16
    """Each cell's exponent in reading order; 0 is an empty cell."""

    def __post_init__(self) -> None:
        try:
            # Plain ints, because NumPy's narrow ones overflow when points are added up.
            ranks = tuple(map(operator.index, self.ranks))
        except TypeError:
            ranks = ()
        if len(ranks) != 16 or not 0 <= min(ranks) <= max(ranks) <= MAX_RANK:
            raise BoardError(
                f"Board() takes 16 exponents from 0 to {MAX_RANK}: "
                "for tiles, see Board.parse and Board.from_rows"
            )
        object.__setattr__(self, "ranks", ranks)
        if (total := sum(self.tiles)) >= TILE_SUM_LIMIT:
            raise BoardError(f"the tiles add up to {total}; a real board stays below 262144")

    @classmethod
    def parse(cls, text: str | bytes) -> Board:
        """Read rows of tiles, JSON or a 16-character code. Raises `BoardError` otherwise."""
        if not isinstance(text, str | bytes | bytearray):
            raise TypeError("Board.parse takes text: for rows of numbers, see Board.from_rows")
        return cls(tuple(read_ranks(text)))

    @classmethod
    def from_rows(cls, rows: Iterable[Iterable[SupportsIndex]]) -> Board:
        """Make a board from four rows of four tiles, with 0 for an empty cell."""
        ranks = []
        for number, row in enumerate(split_rows(rows), 1):
            for value in row:
                try:
                    tile = operator.index(value)
                except TypeError:
                    raise BoardError(f"row {number}: {value!r:.20} is not a tile") from None
                ranks.append(rank_of(tile, number))
        return cls(tuple(ranks))

    @property
    def tiles(self) -> tuple[int, ...]:
        """Face values in reading order, with 0 for an empty cell."""
        return tuple(2**rank if rank else 0 for rank in self.ranks)

    @property
    def rows(self) -> tuple[tuple[int, ...], ...]:
        tiles = self.tiles
        return tuple(tiles[start : start + 4] for start in (0, 4, 8, 12))

    @property
    def code(self) -> str:
        """Sixteen base-36 ranks in reading order."""
        return "".join(DIGITS[rank] for rank in self.ranks)

    @property
    def largest_tile(self) -> int:
        return 2 ** max(self.ranks) if any(self.ranks) else 0

    @property
    def empty_cells(self) -> tuple[int, ...]:
        return tuple([cell for cell, rank in enumerate(self.ranks) if not rank])

    @property
    def legal_moves(self) -> tuple[Direction, ...]:
        return tuple(way for way in DIRECTIONS if self.slide(way)[0] != self)

    @property
    def is_over(self) -> bool:
        return all(self.slide(way)[0] == self for way in DIRECTIONS)

    def slide(self, direction: Direction | str) -> tuple[Board, int]:
        """Return the board after a slide, with no new tile, and the points scored."""
        before = self.ranks
        after = [0] * 16
        total = 0
        for a, b, c, d in LINES[Direction(direction)]:
            row, points = _cached_slide_row((before[a], before[b], before[c], before[d]))
            after[a], after[b], after[c], after[d] = row
            total += points
        return _unchecked(tuple(after)), total

    def place(self, cell: int, tile: int) -> Board:
        """Return the board with a tile added on an empty cell."""
        if not 0 <= cell < 16:
            raise BoardError(f"there is no cell {cell}: cells are numbered 0 to 15")
        if self.ranks[cell]:
            raise BoardError(f"row {cell // 4 + 1}, column {cell % 4 + 1} is not empty")
        rank = rank_of(tile, cell // 4 + 1)
        return _unchecked((*self.ranks[:cell], rank, *self.ranks[cell + 1 :]))

    def __str__(self) -> str:
        width = len(str(self.largest_tile))
        return "\n".join(" ".join(f"{tile or '.':>{width}}" for tile in row) for row in self.rows)

    def __repr__(self) -> str:
        rows = " / ".join(" ".join(map(str, row)) for row in self.rows)
        return f'Board.parse("{rows}")'


def _unchecked(ranks: tuple[int, ...]) -> Board:
    """For the result of a move: checking it would take longer than the move."""
    board = object.__new__(Board)
    object.__setattr__(board, "ranks", ranks)
    return board
