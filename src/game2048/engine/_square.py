"""What `_exact` does, several times as fast, for 4×4 boards in bulk.

A board's sixteen bytes are read as two words, its top and bottom halves, and a table slides whole
rows. Directions in a batch are as good as random, so nothing here branches on one.
"""

from __future__ import annotations

from functools import cache

import numpy as np
from numpy.typing import NDArray

from game2048.engine import _exact
from game2048.engine._exact import Ranks
from game2048.engine._jit import compiled, inline
from game2048.engine._packed import LEFT, RIGHT
from game2048.spawn import FOUR_BELOW, draw

SHAPE = (4, 4)
Words = NDArray[np.int64]
"""Two for each board."""
RowTable = NDArray[np.int64]
"""For each row, slid toward its first cell and then its last: four bytes, flags and the points."""

_BASE = 18
# The gap below the points leaves room to add up four entries.
_MOVES, _MOVES_BACK, _POINTS_SHIFT = 1 << 32, 1 << 34, 38
_ROW, _EACH_BYTE = 0xFFFFFFFF, 0x0101010101010101


def words(ranks: Ranks) -> Words:
    return ranks.reshape(-1).view(np.int64)


@cache
def row_table() -> RowTable:
    rows = np.indices((_BASE,) * 4, np.uint8).reshape(4, -1).T.repeat(2, axis=0)
    slid, points = rows.copy(order="C"), np.empty(len(rows), np.int64)
    _slide_rows(slid, points)
    moves = (slid != rows).any(axis=1)
    flags = (moves[::2] * _MOVES | moves[1::2] * _MOVES_BACK).repeat(2)
    table: RowTable = slid.view(np.uint32).ravel() | flags | points << _POINTS_SHIFT
    return table


@compiled
def _slide_rows(rows: Ranks, points: NDArray[np.int64]) -> None:
    for index in range(len(rows)):
        points[index] = _exact.slide((1, 4), rows[index], RIGHT if index & 1 else LEFT)


@inline
def transpose(top: int, bottom: int) -> tuple[int, int]:
    swapped = (top >> 16 ^ bottom) & 0x0000FFFF0000FFFF
    top, bottom = top ^ swapped << 16, bottom ^ swapped
    in_top, in_bottom = (top >> 24 ^ top) & 0xFF00FF00, (bottom >> 24 ^ bottom) & 0xFF00FF00
    return top ^ in_top ^ in_top << 24, bottom ^ in_bottom ^ in_bottom << 24


@inline
def turned(top: int, bottom: int, direction: int) -> tuple[int, int]:
    """The board with the lines of a direction as its rows. Turning twice gives the board back."""
    vertical = (direction & 1) - 1
    left, right = transpose(top, bottom)
    return top ^ (top ^ left) & vertical, bottom ^ (bottom ^ right) & vertical


@inline
def _look_up(table: RowTable, half: int, backward: int) -> tuple[int, int]:
    pairs = (half & 0x00FF00FF00FF00FF) * _BASE + (half >> 8 & 0x00FF00FF00FF00FF)
    rows = (pairs & 0x0000FFFF0000FFFF) * _BASE**2 + (pairs >> 16 & 0x0000FFFF0000FFFF)
    return table[2 * (rows & _ROW) + backward], table[2 * (rows >> 32 & _ROW) + backward]


@inline
def slide_rows(table: RowTable, top: int, bottom: int, direction: int) -> tuple[int, int, int]:
    """Slide a `turned` board. Return its halves, still turned, and the points."""
    backward = direction + 1 >> 1 & 1
    (a, b), (c, d) = _look_up(table, top, backward), _look_up(table, bottom, backward)
    return a & _ROW | b << 32, c & _ROW | d << 32, a + b + c + d >> _POINTS_SHIFT


@inline
def _flags(table: RowTable, top: int, bottom: int) -> int:
    (a, b), (c, d) = _look_up(table, top, 0), _look_up(table, bottom, 0)
    return (a | b | c | d) >> 32 & 5


@inline
def legal_bits(table: RowTable, top: int, bottom: int) -> int:
    left, right = transpose(top, bottom)
    across = _flags(table, top, bottom)
    return _flags(table, left, right) | (across & 1) << LEFT | (across >> 2) << RIGHT


@inline
def _zero_bytes(word: int) -> int:
    """A 1 in each byte that is 0. No byte may be above 64."""
    return ~(word + 0x3F * _EACH_BYTE) >> 6 & _EACH_BYTE


@inline
def _running_totals(word: int) -> int:
    """In each byte, the sum of those up to it. A product would overflow, which is undefined."""
    word += word << 8
    word += word << 16
    return word + (word << 32)


@inline
def new_tile(top: int, bottom: int, seed: int, number: int) -> tuple[int, int]:
    """What to add to each half for the tile that `game2048.spawn.spawn` chooses."""
    empty_above, empty_below = _zero_bytes(top), _zero_bytes(bottom)
    so_far_above = _running_totals(empty_above)
    so_far_below = _running_totals(empty_below + (so_far_above >> 56))
    chosen = ((draw(seed, 2 * number) * (so_far_below >> 56) >> 32) + 1) * _EACH_BYTE
    is_four = draw(seed, 2 * number + 1) < FOUR_BELOW
    return (
        (empty_above & _zero_bytes(so_far_above ^ chosen)) << is_four,
        (empty_below & _zero_bytes(so_far_below ^ chosen)) << is_four,
    )
