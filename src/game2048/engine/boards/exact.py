"""Compiled moves on a byte a cell: exact for every tile and size, but slower than `_packed`."""

from __future__ import annotations

from itertools import product

import numpy as np
from numpy.typing import NDArray

from game2048.engine.boards.packed import DOWN, RIGHT
from game2048.engine.jit import inline
from game2048.rules.board import slide_row
from game2048.rules.spawn import FOUR_BELOW, draw

Ranks = NDArray[np.uint8]
Shape = tuple[int, int]
"""Rows and columns."""

_LONGEST_LINE = 5
# How a line slides depends only on its pattern: which of these each cell is.
_EMPTY, _UNLIKE_THE_LAST, _LIKE_THE_LAST = range(3)
# An outcome has a byte a cell: the place that its tile comes from, and whether that tile merged.
_NOWHERE, _MERGED = 7, 8
_MOVES = 1 << 8 * _LONGEST_LINE


def _outcome(pattern: tuple[int, ...]) -> int:
    """Learn what the rules do to a pattern, from a line whose ranks are too far apart to mix up."""
    line, last = [], 1
    for kind in pattern:
        last += 2 * (kind == _UNLIKE_THE_LAST)
        line.append(0 if kind == _EMPTY else last)
    slid = [rank for rank in slide_row(tuple(line))[0] if rank]
    origins = [
        line.index(rank) if rank in line else line.index(rank - 1) | _MERGED for rank in slid
    ]
    outcome = int.from_bytes(bytes(origins).ljust(_LONGEST_LINE, bytes([_NOWHERE])), "little")
    return outcome | _MOVES if line != slid + [0] * (len(line) - len(slid)) else outcome


_OUTCOMES = np.array([_outcome(kinds[::-1]) for kinds in product(range(3), repeat=_LONGEST_LINE)])


@inline
def _lines(shape: Shape, direction: int) -> tuple[int, int, int, int, int]:
    """How many lines slide, their length, the leading cell, and the steps across and along them."""
    rows, columns = shape
    count, length, across, along = (
        (rows, columns, columns, 1) if direction & 1 else (columns, rows, 1, columns)
    )
    if direction in (RIGHT, DOWN):
        return count, length, (length - 1) * along, across, -along
    return count, length, 0, across, along


@inline
def _read(ranks: Ranks, first: int, along: int, length: int) -> tuple[int, int]:
    """A line's ranks, a byte each, and its outcome."""
    line = pattern = last = 0
    weight = 1
    for place in range(length):
        rank = np.int64(ranks[first + place * along]).item()
        line |= rank << 8 * place
        pattern += weight * (rank != 0) * (1 + (rank == last))
        last, weight = rank or last, 3 * weight
    return line, _OUTCOMES[pattern]


@inline
def slide(shape: Shape, ranks: Ranks, direction: int) -> int:
    """Slide in place, and return the points."""
    count, length, first, across, along = _lines(shape, direction)
    points = 0
    for start in range(first, first + count * across, across):
        line, outcome = _read(ranks, start, along, length)
        for place in range(length):
            origin = outcome >> 8 * place
            merged = (origin & _MERGED) // _MERGED
            rank = (line >> 8 * (origin & _NOWHERE) & 255) + merged
            ranks[start + place * along] = rank
            points += merged << rank
    return points


@inline
def legal_bits(shape: Shape, ranks: Ranks) -> int:
    """A bit for each direction that changes the board, with up as the lowest."""
    legal = 0
    for direction in range(4):
        count, length, first, across, along = _lines(shape, direction)
        outcomes = 0
        for line in range(count):
            outcomes |= _read(ranks, first + line * across, along, length)[1]
        legal |= (outcomes >= _MOVES) << direction
    return legal


@inline
def add_spawn(ranks: Ranks, seed: int, number: int) -> None:
    """Add the tile that `game2048.rules.spawn.spawn` chooses."""
    empty = 0
    for cell in range(len(ranks)):
        empty += ranks[cell] == 0
    chosen = draw(seed, 2 * number) * empty >> 32
    # Counting, where a search would stop early, spares the processor a guess per cell.
    target = seen = 0
    for cell in range(len(ranks)):
        seen += ranks[cell] == 0
        target += seen <= chosen
    ranks[target] = 2 if draw(seed, 2 * number + 1) < FOUR_BELOW else 1


@inline
def start(ranks: Ranks, seed: int) -> None:
    for cell in range(len(ranks)):
        ranks[cell] = 0
    for number in range(2):
        add_spawn(ranks, seed, number)
