"""Model players, compiled. The levels share one taste and differ in how far they look.

They like neighbouring cells to be alike. That says nothing of corners, rows, directions, merges
or the number of empty cells, so no tip is built in.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numba
import numpy as np
from numpy.typing import NDArray

from game2048.engine.boards.packed import (
    DOWN,
    add_spawn,
    empty_bits,
    empty_count,
    opening,
    points,
    slides,
    top_rank,
    transpose,
)
from game2048.engine.jit import compiled, inline
from game2048.lab.players.blind import luck
from game2048.rules.spawn import mix

ANY_WAY = 0b1111
_DEATH = 10_000
# A point from a tip counts as much as an 8 beside a 32 does in the player's own taste.
_TIP_WEIGHT, _STRICT_WEIGHT = 4.0, 1e6


def _row_tastes() -> NDArray[np.float32]:
    ranks = np.arange(2**16)[:, None] >> np.arange(0, 16, 4) & 15
    pairs = (np.diff(ranks) == 0) & (ranks[:, 1:] > 0)
    tastes = (3 * pairs - np.abs(np.diff(ranks**1.3))).sum(axis=1)
    # Sixty-fourths add up exactly, so every processor plays the same games.
    return np.asarray(np.rint(64 * tastes) / 64, np.float32)


_ROW_TASTES = _row_tastes()


class Move(NamedTuple):
    """What a tip may look at. Boards are packed: see `game2048.engine.boards.packed`."""

    board: int
    direction: int
    slid: int
    previous: int
    """The direction played last."""
    luck: int
    """Random bits."""


Rule = Callable[[Move], float]
_Pointer = Callable[[int, int, int, int, int], float]


@cache
def pointer_to(rule: Rule) -> _Pointer:
    """Compile a rule behind a function pointer, so that one cached player serves every tip."""
    inner = inline(rule)

    def call(board: int, direction: int, slid: int, previous: int, chance: int) -> float:
        return inner(Move(board, direction, slid, previous, chance))

    return numba.cfunc("f8(i8, i8, i8, i8, i8)")(call)  # type: ignore[no-any-return]


@inline
def _taste(slid: int) -> float:
    columns, total = transpose(slid), 0.0
    for shift in (0, 16, 32, 48):
        total += _ROW_TASTES[slid >> shift & 0xFFFF] + _ROW_TASTES[columns >> shift & 0xFFFF]
    return total


@inline
def _two_ahead(rule: _Pointer, weight: float, slid: int, previous: int) -> float:
    """Return the mean, over the new tiles, of the taste of the best reply."""
    bits, total = empty_bits(slid), 0.0
    while bits:
        bit = bits & -bits
        bits ^= bit
        for rank in range(1, 3):
            board, best = slid | bit * rank, -math.inf
            for direction, option in enumerate(slides(board)):
                if option != board:
                    tip = weight * rule(board, direction, option, previous, 0)
                    best = max(best, tip + _taste(option))
            total += max(best, -_DEATH) * (0.9 if rank == 1 else 0.1)
    return total / empty_count(slid)


@compiled
def choose(
    rule: _Pointer, is_strict: bool, depth: int, board: int, previous: int, bits: int, ways: int
) -> int:
    """Return a model player's direction, or −1 if it has none.

    `bits` breaks ties, and `ways` has a bit for each direction that it may choose.
    """
    now, ahead = (_STRICT_WEIGHT, 0.0) if is_strict else (_TIP_WEIGHT, _TIP_WEIGHT)
    chosen, best = -1, (-math.inf, 0)
    options = slides(board)
    for direction in range(4):
        slid, tie_break = options[direction], mix(bits + direction)
        if slid == board or not ways >> direction & 1:
            continue
        value = now * rule(board, direction, slid, previous, mix(~tie_break))
        if depth == 1:
            value += _taste(slid)
        elif depth == 2:
            value += _two_ahead(rule, ahead, slid, direction)
        if (value, tie_break) > best:
            chosen, best = direction, (value, tie_break)
    return chosen


@compiled
def play_model(
    rule: _Pointer,
    is_strict: bool,
    depth: int,
    seeds: NDArray[np.int64],
    rows: NDArray[np.int64],
    log: NDArray[np.uint8],
) -> None:
    """Play a game from each seed, and fill `rows` and `log` as `play_blind` does."""
    for game in range(len(seeds)):
        seed = seeds[game]
        board, direction, score, moves = opening(seed), DOWN, 0, 0
        while True:
            direction = choose(rule, is_strict, depth, board, direction, luck(seed, moves), ANY_WAY)
            if direction < 0:
                break
            if moves < len(log):
                log[moves] = direction
            score += points(board, direction)
            moves += 1
            board = add_spawn(slides(board)[direction], seed, moves + 1)
        rows[game, 0], rows[game, 1], rows[game, 2] = score, moves, 1 << top_rank(board)
