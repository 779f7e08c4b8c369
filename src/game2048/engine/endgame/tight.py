"""Tight endgames: eight large tiles in two rows or a block, which leave eight free cells."""

from __future__ import annotations

from game2048.engine.boards.packed import (
    CELL_BITS,
    NONE,
    Bitboard,
    at_least,
    count_at_least,
    symmetries,
    unequal,
)
from game2048.engine.endgame.solving import NO_TASK, Task
from game2048.engine.jit import inline

_TWO_ROWS, _BLOCK_AND_TWO = 0xFFFF_FFFF, 0xFF_0FFF_0FFF
_WALL_COUNT = 8
# Search sees a smaller goal than 64 through, and a larger one than 128 is all but out of reach.
_GOALS = (6, 7)
# Letting the free tiles add up to more than the goal and this changes no value by 0.00001.
_SLACK = 64
_LEFT_COLUMN = 0x0001_0001_0001_0001


@inline
def tight_task(board: Bitboard) -> tuple[int, Task]:
    """Return the symmetry that puts the walls at the top left, or `NONE`, and what to solve.

    The goal is the smallest wall's equal, beside it.
    """
    for goal in _GOALS:
        if count_at_least(board, goal) == _WALL_COUNT:
            for turn, turned in enumerate(symmetries(board)):
                walls = 15 * at_least(turned, goal)
                if walls in (_TWO_ROWS, _BLOCK_AND_TWO) and unequal(turned & walls):
                    smallest = at_least(turned, goal) ^ at_least(turned, goal + 1)
                    beside = (smallest << 16 | smallest << 4 & ~_LEFT_COLUMN) & CELL_BITS & ~walls
                    if beside:
                        return turn, Task(walls, goal, beside, 2**goal + _SLACK, 0)
    return NONE, NO_TASK
