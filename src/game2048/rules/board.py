"""The board and how it slides: the rules that involve no chance."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum
from functools import cache, lru_cache
from typing import TYPE_CHECKING, SupportsIndex

from game2048.look.notebook import board_html
from game2048.rules.notation import DIGITS, rank_of, read_ranks, split_rows
from game2048.rules.size import BoardError, Size

_SIZES = {size.cells: size for size in Size}


class Direction(StrEnum):
    """Where the tiles go. `Direction(n)` takes the environment's 0 to 3, clockwise from up."""

    UP = "up"
    RIGHT = "right"
    DOWN = "down"
    LEFT = "left"

    if TYPE_CHECKING:

        def __new__(cls, value: str | SupportsIndex) -> Direction: ...

    @classmethod
    def _missing_(cls, value: object) -> Direction:
        key: object = value.strip().lower() if isinstance(value, str) else None
        if isinstance(value, SupportsIndex) and not isinstance(value, bool):
            with suppress(TypeError):
                key = operator.index(value)
        for number, direction in enumerate(cls):
            if key in (number, direction):
                return direction
        raise ValueError(f"{value!r} is not a direction: use up, right, down or left, or 0 to 3")

    @property
    def number(self) -> int:
        """The environment's action for this direction."""
        return DIRECTIONS.index(self)


DIRECTIONS = tuple(Direction)


def lines(size: Size) -> dict[Direction, tuple[tuple[int, ...], ...]]:
    """The cells of each line, starting from the edge that the tiles move toward."""
    cells, width = tuple(range(size.cells)), size.columns
    rows = tuple(cells[start : start + width] for start in cells[::width])
    columns = tuple(zip(*rows, strict=True))
    return {
        Direction.UP: columns,
        Direction.RIGHT: tuple(row[::-1] for row in rows),
        Direction.DOWN: tuple(column[::-1] for column in columns),
        Direction.LEFT: rows,
    }


# For code that knows only 4×4.
LINES = lines(Size.FOUR_BY_FOUR)
WINNING_TILE = Size.FOUR_BY_FOUR.winning_tile
MAX_RANK = Size.FOUR_BY_FOUR.max_rank


def slide_row(ranks: tuple[int, ...]) -> tuple[tuple[int, ...], int]:
    """Slide a line of ranks toward the first, and return them with the points scored."""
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
    return (*slid, *[0] * (len(ranks) - len(slid))), points


_cached_slide_row = lru_cache(maxsize=2**15)(slide_row)
_Picker = Callable[[tuple[int, ...]], tuple[int, ...]]


@cache
def _pickers(cells: int, direction: Direction) -> tuple[list[_Picker], _Picker]:
    """What takes each line out of a board, and what puts the joined lines back in reading order."""
    board_lines = lines(_SIZES[cells])[direction]
    joined = [cell for line in board_lines for cell in line]
    restore = operator.itemgetter(*map(joined.index, range(cells)))
    return [operator.itemgetter(*line) for line in board_lines], restore


@dataclass(frozen=True, slots=True, repr=False)
class Board:
    """An immutable position. Make one with `parse`, `from_rows` or `empty`."""

    ranks: tuple[int, ...] = (0,) * 16
    """Each cell's exponent in reading order; 0 is an empty cell."""

    def __post_init__(self) -> None:
        try:
            # Plain ints, because NumPy's narrow ones overflow when points are added up.
            ranks = tuple(map(operator.index, self.ranks))
        except TypeError:
            ranks = ()
        size = _SIZES.get(len(ranks), Size.FOUR_BY_FOUR)
        if len(ranks) != size.cells or not 0 <= min(ranks) <= max(ranks) <= size.max_rank:
            raise BoardError(
                f"Board() takes {size.cells} exponents from 0 to {size.max_rank}: "
                "for tiles, see Board.parse and Board.from_rows"
            )
        object.__setattr__(self, "ranks", ranks)
        # No real board gets this far: it would need a tile above the largest.
        limit = 2 ** (size.max_rank + 1)
        if (total := sum(self.tiles)) >= limit:
            raise BoardError(f"the tiles add up to {total}; a real board stays below {limit}")

    @classmethod
    def empty(cls, size: Size | str = "4x4") -> Board:
        return cls((0,) * Size(size).cells)

    @classmethod
    def parse(cls, text: str | bytes, size: Size | str | None = None) -> Board:
        """Find the board in a text. Raises `BoardError` unless there is exactly one.

        Without a size it is 4×4, unless the text is a link that says otherwise.
        """
        if not isinstance(text, str | bytes | bytearray):
            raise TypeError("Board.parse takes text: for rows of numbers, see Board.from_rows")
        return cls(tuple(read_ranks(text, None if size is None else Size(size))))

    @classmethod
    def from_rows(cls, rows: Iterable[Iterable[SupportsIndex]], size: Size | str = "4x4") -> Board:
        """Make a board from rows of tiles, with 0 for an empty cell."""
        size, ranks = Size(size), []
        for number, row in enumerate(split_rows(rows, size), 1):
            for value in row:
                try:
                    tile = operator.index(value)
                except TypeError:
                    raise BoardError(f"row {number}: {value!r:.20} is not a tile") from None
                ranks.append(rank_of(tile, number, size))
        return cls(tuple(ranks))

    @property
    def size(self) -> Size:
        return _SIZES[len(self.ranks)]

    @property
    def tiles(self) -> tuple[int, ...]:
        """Face values in reading order, with 0 for an empty cell."""
        return tuple(2**rank if rank else 0 for rank in self.ranks)

    @property
    def rows(self) -> tuple[tuple[int, ...], ...]:
        tiles, width = self.tiles, self.size.columns
        return tuple(tiles[start : start + width] for start in range(0, len(tiles), width))

    @property
    def code(self) -> str:
        """A base-36 rank for each cell, in reading order."""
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

    def slide(self, direction: Direction | str | SupportsIndex) -> tuple[Board, int]:
        """Return the board after a slide, with no new tile, and the points scored."""
        take_lines, restore = _pickers(len(self.ranks), Direction(direction))
        joined: tuple[int, ...] = ()
        total = 0
        for take in take_lines:
            line, points = _cached_slide_row(take(self.ranks))
            joined += line
            total += points
        return _unchecked(restore(joined)), total

    def place(self, cell: int, tile: int) -> Board:
        """Return the board with a tile added on an empty cell."""
        size = self.size
        if not 0 <= cell < size.cells:
            raise BoardError(f"there is no cell {cell}: cells are numbered 0 to {size.cells - 1}")
        row, column = divmod(cell, size.columns)
        if self.ranks[cell]:
            raise BoardError(f"row {row + 1}, column {column + 1} is not empty")
        rank = rank_of(tile, row + 1, size)
        return _unchecked((*self.ranks[:cell], rank, *self.ranks[cell + 1 :]))

    def __str__(self) -> str:
        width = len(str(self.largest_tile))
        return "\n".join(" ".join(f"{tile or '.':>{width}}" for tile in row) for row in self.rows)

    def _repr_html_(self) -> str:
        return board_html(self.rows)

    def __repr__(self) -> str:
        rows = " / ".join(" ".join(map(str, row)) for row in self.rows)
        size = "" if self.size == "4x4" else f', size="{self.size}"'
        return f'Board.parse("{rows}"{size})'


def _unchecked(ranks: tuple[int, ...]) -> Board:
    """For the result of a move: checking it would take longer than the move."""
    board = object.__new__(Board)
    object.__setattr__(board, "ranks", ranks)
    return board
