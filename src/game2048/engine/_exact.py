"""Compiled moves on sixteen bytes, exact up to 131072. Slower than `_packed`, but complete."""

from __future__ import annotations

from functools import cache
from itertools import product

import numpy as np
from numpy.typing import NDArray

from game2048._notation import MAX_RANK
from game2048.board import DIRECTIONS, LINES, slide_row
from game2048.engine import _packed  # noqa: F401 (it makes `draw` callable from compiled code)
from game2048.engine._jit import inline
from game2048.spawn import FOUR_BELOW, draw

Ranks = NDArray[np.uint8]
RowTable = NDArray[np.int64]

_BASE = MAX_RANK + 1
_LINES = np.array([LINES[direction] for direction in DIRECTIONS], np.uint8).ravel()
# The gap below the points leaves room to add up four entries.
_MOVES, _MOVES_BACK, _POINTS_SHIFT = 1 << 32, 1 << 33, 36


@cache
def row_table() -> RowTable:
    """For every row: a byte a cell once slid, whether it moves each way, and the points."""
    rows = list(product(range(_BASE), repeat=4))
    results = [slide_row(row) for row in rows]
    slid = np.array([row for row, _ in results], np.int64)
    moves = (slid != rows).any(axis=1)
    moves_back = moves.reshape((_BASE,) * 4).T.ravel()
    points = np.array([points for _, points in results], np.int64)
    cells = slid @ (1 << np.arange(0, 32, 8))
    table: RowTable = cells | moves * _MOVES | moves_back * _MOVES_BACK | points << _POINTS_SHIFT
    return table


@inline
def _cell(direction: int, line: int, place: int) -> np.uint8:
    # The mask tells the compiler that the index cannot be negative.
    return _LINES[(16 * direction + 4 * line + place) & 63]  # type: ignore[no-any-return]


@inline
def _look_up(table: RowTable, ranks: Ranks, direction: int, line: int) -> int:
    index = 0
    for place in range(4):
        index = index * _BASE + ranks[_cell(direction, line, place)]
    return table[np.uint32(index)]  # type: ignore[no-any-return]


@inline
def slide(table: RowTable, ranks: Ranks, direction: int) -> int:
    """Slide in place, and return the points."""
    # All four reads come before any write, so that none has to wait.
    a, b = _look_up(table, ranks, direction, 0), _look_up(table, ranks, direction, 1)
    c, d = _look_up(table, ranks, direction, 2), _look_up(table, ranks, direction, 3)
    for place in range(4):
        ranks[_cell(direction, 0, place)] = a >> 8 * place & 255
        ranks[_cell(direction, 1, place)] = b >> 8 * place & 255
        ranks[_cell(direction, 2, place)] = c >> 8 * place & 255
        ranks[_cell(direction, 3, place)] = d >> 8 * place & 255
    return a + b + c + d >> _POINTS_SHIFT


@inline
def legal_moves(table: RowTable, ranks: Ranks) -> tuple[bool, bool, bool, bool]:
    """Whether up, right, down and left change the board."""
    columns = rows = 0
    for line in range(4):
        columns |= _look_up(table, ranks, 0, line)
        rows |= _look_up(table, ranks, 3, line)
    up, down = bool(columns & _MOVES), bool(columns & _MOVES_BACK)
    return up, bool(rows & _MOVES_BACK), down, bool(rows & _MOVES)


@inline
def add_spawn(ranks: Ranks, seed: int, number: int) -> None:
    """Add the tile that `game2048.spawn.spawn` chooses."""
    empty = 0
    for cell in range(16):
        empty += ranks[cell] == 0
    chosen = draw(seed, 2 * number) * empty >> 32
    # Counting, where a search would stop early, spares the processor a guess per cell.
    target = seen = 0
    for cell in range(16):
        seen += ranks[cell] == 0
        target += seen <= chosen
    ranks[target] = 2 if draw(seed, 2 * number + 1) < FOUR_BELOW else 1


@inline
def start(ranks: Ranks, seed: int) -> None:
    for cell in range(16):
        ranks[cell] = 0
    for number in range(2):
        add_spawn(ranks, seed, number)
