"""What `exact` does, many times as fast, for 4×4 boards in bulk.

A board's sixteen bytes are read as two words, its top and bottom halves, and tables slide whole
rows. Looking rows up has loops of its own, since the compiler can then do each of the other loops
for several boards an instruction. No loop branches on a direction, which would be a coin toss.
"""

from __future__ import annotations

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game2048.engine.boards import exact
from game2048.engine.boards.exact import Ranks
from game2048.engine.boards.packed import DOWN, LEFT, RIGHT, UP
from game2048.engine.jit import compiled, inline
from game2048.rules.spawn import FOUR_BELOW, draw

SHAPE = (4, 4)
Words = NDArray[np.int64]
"""Two for each board."""

_BASE = 18
# The gap below the points leaves room to add up four entries.
_POINTS_SHIFT = 36
_EACH_BYTE = 0x0101010101010101


class Tables(NamedTuple):
    slides: NDArray[np.int64]
    """For each row, slid toward its first cell and then toward its last: its bytes and points."""
    legal: NDArray[np.uint8]
    """For each row, the bits of the directions that move it, be it a row or a column."""


def words(ranks: Ranks) -> Words:
    return ranks.reshape(-1).view(np.int64)


@cache
def tables() -> Tables:
    rows = np.indices((_BASE,) * 4, np.uint8).reshape(4, -1).T.repeat(2, axis=0)
    slid, points = rows.copy(order="C"), np.empty(len(rows), np.int64)
    _slide_rows(slid, points)
    legal = (slid != rows).any(axis=1).reshape(-1, 2) @ [
        1 << UP | 1 << LEFT,
        1 << DOWN | 1 << RIGHT,
    ]
    return Tables(slid.view(np.uint32).ravel() | points << _POINTS_SHIFT, legal.astype(np.uint8))


@compiled
def _slide_rows(rows: Ranks, points: NDArray[np.int64]) -> None:
    for index in range(len(rows)):
        points[index] = exact.slide((1, 4), rows[index], RIGHT if index & 1 else LEFT)


@inline
def _transpose(top: int, bottom: int) -> tuple[int, int]:
    swapped = (top >> 16 ^ bottom) & 0x0000FFFF0000FFFF
    top, bottom = top ^ swapped << 16, bottom ^ swapped
    in_top, in_bottom = (top >> 24 ^ top) & 0xFF00FF00, (bottom >> 24 ^ bottom) & 0xFF00FF00
    return top ^ in_top ^ in_top << 24, bottom ^ in_bottom ^ in_bottom << 24


@inline
def _turned(top: int, bottom: int, direction: int) -> tuple[int, int]:
    """The board with the lines of a direction as its rows. Turning twice gives the board back."""
    vertical = (direction & 1) - 1
    left, right = _transpose(top, bottom)
    return top ^ (top ^ left) & vertical, bottom ^ (bottom ^ right) & vertical


@inline
def _keys(half: int) -> int:
    """The places of two rows in a table, where the rows were."""
    pairs = (half & 0x00FF00FF00FF00FF) * _BASE + (half >> 8 & 0x00FF00FF00FF00FF)
    return (pairs & 0x0000FFFF0000FFFF) * _BASE**2 + (pairs >> 16 & 0x0000FFFF0000FFFF)


@compiled
def slide(
    table: Tables, boards: Words, directions: NDArray[np.uint8], points: NDArray[np.int64]
) -> None:
    """Slide each board in place."""
    for at in range(len(directions)):
        direction = directions[at]
        top, bottom = _turned(boards[2 * at], boards[2 * at + 1], direction)
        backward = (direction + 1 >> 1 & 1) * 0x100000001
        boards[2 * at], boards[2 * at + 1] = 2 * _keys(top) + backward, 2 * _keys(bottom) + backward
    rows = boards.view(np.uint32)
    for at in range(len(directions)):
        total = 0
        for row in range(4):
            entry = table.slides[rows[4 * at + row]]
            rows[4 * at + row] = entry
            total += entry
        points[at] = total >> _POINTS_SHIFT
    for at in range(len(directions)):
        top, bottom = boards[2 * at], boards[2 * at + 1]
        boards[2 * at], boards[2 * at + 1] = _turned(top, bottom, directions[at])


@compiled
def find_legal(table: Tables, boards: Words, scratch: Words, legal: NDArray[np.int32]) -> None:
    """Set the bits of each board's legal directions. `scratch` has four words a board."""
    for at in range(len(legal)):
        top, bottom = boards[2 * at], boards[2 * at + 1]
        left, right = _transpose(top, bottom)
        scratch[4 * at], scratch[4 * at + 1] = _keys(top), _keys(bottom)
        scratch[4 * at + 2], scratch[4 * at + 3] = _keys(left), _keys(right)
    lines = scratch.view(np.uint32)
    for at in range(len(legal)):
        rows = columns = 0
        for line in range(4):
            rows |= table.legal[lines[8 * at + line]]
            columns |= table.legal[lines[8 * at + 4 + line]]
        legal[at] = rows & (1 << LEFT | 1 << RIGHT) | columns & (1 << UP | 1 << DOWN)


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
    """What to add to each half for the tile that `game2048.rules.spawn.spawn` chooses."""
    empty_above, empty_below = _zero_bytes(top), _zero_bytes(bottom)
    so_far_above = _running_totals(empty_above)
    so_far_below = _running_totals(empty_below + (so_far_above >> 56))
    chosen = ((draw(seed, 2 * number) * (so_far_below >> 56) >> 32) + 1) * _EACH_BYTE
    is_four = draw(seed, 2 * number + 1) < FOUR_BELOW
    return (
        (empty_above & _zero_bytes(so_far_above ^ chosen)) << is_four,
        (empty_below & _zero_bytes(so_far_below ^ chosen)) << is_four,
    )
