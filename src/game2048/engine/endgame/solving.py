"""Exact values for endgames whose large tiles stand still.

The large tiles are walls, which never merge, and only slides that leave every wall in place
count. Success is a goal tile on a goal cell. Expectimax then needs no depth limit and no network.
A value depends only on its board and `Task`, so what the table already holds changes only speed.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game2048.engine.boards.packed import (
    CELL_BITS,
    Bitboard,
    at_least,
    empty_bits,
    empty_count,
    rank_at,
    slides,
    tile_sum,
)
from game2048.engine.jit import compiled, inline

# Walls take two ranks in a chequered pattern, so that the ordinary slides never merge them.
_CHEQUER = 0x0EFE_EFEF_FEFE_EFEF
_VALUE_BITS = 20
_CERTAIN = (1 << _VALUE_BITS) - 1
_UNKNOWN = -1
_LONGEST_LINE = 512
STACK_WORDS = 4 * _LONGEST_LINE
# Most failures come this far short of the goal's worth of tiles, and a move adds 2.2 on average.
_LAST_STRETCH, _TILES_A_MOVE = 24, 2.2
# Room for small tiles beside a goal's worth. More changes no value in the block by 0.0001.
_SLACK = 48
LAST_OF_BLOCK = 6
"""The last cell of the top left 3×2 block."""

Slots = NDArray[np.int64]
"""An open hash table, which must never fill. A slot holds a board's key and its risk."""


class Task(NamedTuple):
    walls: int
    """All four bits of each wall's cell. Only the last of the block may be free."""
    goal: int
    """The rank to make."""
    goal_cells: int
    """The lowest bit of each cell where it counts."""
    most: int
    """Free tiles that add up to more have failed, unless half stand in the block's last cell."""
    room: int
    """The goal counts only once this many cells are empty."""


NO_TASK = Task(0, 0, 0, 0, 0)


@inline
def moves_to_go(task: Task, board: Bitboard) -> float:
    """Return about how many moves away the endgame's chief danger is."""
    tiles = (1 << task.goal) - tile_sum(board & ~task.walls)
    return max(0, tiles - _LAST_STRETCH) / _TILES_A_MOVE


@inline
def key_of(board: Bitboard) -> int:
    """The eleven cells that can be free, in 44 bits."""
    return board >> 20 & 0xFFF_FFFF_FFF0 | board >> 12 & 15


@inline
def walled(task: Task, board: Bitboard) -> Bitboard:
    return board & ~task.walls | _CHEQUER & task.walls


@inline
def is_solved(task: Task, slid: Bitboard) -> bool:
    return at_least(slid, task.goal) & task.goal_cells != 0 and empty_count(slid) >= task.room


@inline
def _find(slots: Slots, key: int) -> np.uint64:
    mixed = np.uint64(key) * np.uint64(0x9E3779B97F4A7C15) >> np.uint64(32)
    slot = mixed * np.uint64(len(slots)) >> np.uint64(32)
    while slots[slot] and (slots[slot] ^ key << _VALUE_BITS) >> _VALUE_BITS:
        slot = np.uint64(0) if slot == len(slots) - 1 else slot + np.uint64(1)
    return slot


@inline
def _look_up(slots: Slots, task: Task, slid: Bitboard, total: int) -> int:
    if (slid ^ _CHEQUER) & task.walls:
        return _CERTAIN
    if is_solved(task, slid):
        return 0
    largest = min(rank_at(slid & ~task.walls, LAST_OF_BLOCK), task.goal - 1)
    if total > max(task.most, (2 << largest) + _SLACK):
        return _CERTAIN
    found: int = slots[_find(slots, key_of(slid))]
    return found & _CERTAIN if found else _UNKNOWN


@inline
def known_risk(slots: Slots, task: Task, slid: Bitboard) -> float:
    """The risk after a slide on a walled board, or 1 if `solve` had no need of it."""
    found = _look_up(slots, task, slid, tile_sum(slid & ~task.walls))
    return 1.0 if found == _UNKNOWN else found / _CERTAIN


class _Stack(NamedTuple):
    """Recursion by hand, as Numba cannot safely cache the real thing."""

    boards: NDArray[np.int64]
    spawns_left: NDArray[np.int64]
    """Two bits for each empty cell: the 2 and the 4 that have not been counted yet."""
    totals: NDArray[np.int64]
    risks: NDArray[np.float64]


@inline
def _stack_in(words: NDArray[np.int64]) -> _Stack:
    size = _LONGEST_LINE
    risks = words[3 * size :].view(np.float64)
    return _Stack(words[:size], words[size : 2 * size], words[2 * size : 3 * size], risks)


@inline
def _push(stack: _Stack, top: int, slid: Bitboard, total: int) -> None:
    stack.boards[top], stack.spawns_left[top] = slid, 3 * empty_bits(slid)
    stack.totals[top], stack.risks[top] = total, 0.0


@compiled
def solve(
    slots: Slots, task: Task, scratch: NDArray[np.int64], start: Bitboard, most_added: int
) -> int:
    """Work out the risk after the slide `start`, and return how many boards that added.

    It stops after `most_added`, so that Ctrl-C is heard. Another call then carries on.
    """
    stack, total = _stack_in(scratch), tile_sum(start & ~task.walls)
    _push(stack, 0, start, total)
    top, added = 0 if _look_up(slots, task, start, total) == _UNKNOWN else -1, 0
    while top >= 0 and added < most_added:
        slid, left = stack.boards[top], stack.spawns_left[top]
        if not left:
            key, risk = key_of(slid), np.int64(stack.risks[top] / empty_count(slid) + 0.5)
            slots[_find(slots, key)] = key << _VALUE_BITS | risk
            top, added = top - 1, added + 1
            continue
        spawn = left & -left
        is_two = spawn & CELL_BITS != 0
        board, total = slid | spawn, stack.totals[top] + (2 if is_two else 4)
        least = _CERTAIN
        for option in slides(board):
            if option != board and least > 0:
                least = min(least, _look_up(slots, task, option, total))
                if least == _UNKNOWN:
                    _push(stack, top + 1, option, total)
        if least == _UNKNOWN:
            top += 1
        else:
            stack.risks[top] += (0.9 if is_two else 0.1) * least
            stack.spawns_left[top] = left ^ spawn
    return added
