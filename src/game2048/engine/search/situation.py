"""Which of the solver's kinds of knowledge a board calls for. Twin: `situation.js`."""

from __future__ import annotations

from typing import NamedTuple

from game2048.engine.boards.exact import Ranks
from game2048.engine.boards.packed import (
    CELL_BITS,
    NONE,
    TOP_RANK,
    at_least,
    empty_count,
    rank_at,
    symmetries,
    view,
)
from game2048.engine.endgame.block import LARGE
from game2048.engine.jit import compiled, inline

_TOP_ROW, _CORNERS = 0x1111, 0x1001_0000_0000_1001
# Eight walls: two rows of a snake, or the block and two more.
_SNAKE, _BLOCK = 0xFFFF_FFFF, 0xFF_0FFF_0FFF
# Search sees a smaller goal through, and a larger one is all but out of reach.
_TIGHT_GOALS = (6, 7)
_WALL_COUNT = 8
CEILING = 14
"""The highest rank that a network should see."""


class Walls(NamedTuple):
    turn: int
    """The symmetry that puts them at the top left, or `NONE` where there are none."""
    cells: int
    smallest: int
    """The cell of the smallest, whose rank is the goal."""
    goal: int


@inline
def _count(board: int, rank: int) -> int:
    """How many tiles have that rank or more."""
    return empty_count(at_least(board, rank) ^ CELL_BITS)


@inline
def is_late(board: int) -> bool:
    """An 8192 and two more tiles from 2048 up, but not a snake: large tiles all along an edge."""
    if not at_least(board, 13) or _count(board, 11) < 3:
        return False
    for large in symmetries(at_least(board, LARGE)):  # noqa: SIM110 (Numba has no `all`)
        if large & _TOP_ROW == _TOP_ROW:
            return False
    return True


@inline
def is_adrift(board: int) -> bool:
    """An 8192, but no corner from 2048 up: safe for now, yet no way to a 32768."""
    return at_least(board, 13) != 0 and not at_least(board, 11) & _CORNERS


@inline
def _is_familiar(board: int) -> bool:
    """Whether the top row has the three largest tiles, as the networks like to have them.

    Search then makes a 64 more surely than solved play, which never lets a wall move.
    """
    below = larger = 0
    for cell in range(4, 8):
        below = max(below, rank_at(board, cell))
    for cell in range(4):
        larger += rank_at(board, cell) > below
    return larger >= 3


@inline
def tight_walls(ranks: Ranks) -> Walls:
    """The formation, if the eight largest tiles are all unequal and stand in one."""
    board = view(ranks, TOP_RANK) if len(ranks) == 16 else 0
    for goal in _TIGHT_GOALS:
        if _count(board, goal) == _WALL_COUNT:
            for turn, turned in enumerate(symmetries(board)):
                cells = at_least(turned, goal)
                is_snake = cells == _SNAKE & CELL_BITS and not (goal == 6 and _is_familiar(turned))
                if is_snake or cells == _BLOCK & CELL_BITS:
                    cells *= 15
                    seen = twice = smallest = 0
                    for cell in range(10):
                        rank = rank_at(turned & cells, cell)
                        twice |= seen & 1 << rank
                        seen |= 1 << rank
                        smallest = cell if rank == goal else smallest
                    if seen >> goal & 1 and twice <= 1:
                        return Walls(turn, cells, smallest, goal)
    return Walls(NONE, 0, 0, 0)


@compiled
def situation(ranks: Ranks) -> tuple[bool, Walls]:
    """Whether a board of any size is late, and its walls."""
    return len(ranks) == 16 and is_late(view(ranks, CEILING)), tight_walls(ranks)
