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

TIGHT = 3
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


class Habits(NamedTuple):
    depth: int
    strict: bool
    """The tip overrules the player, where otherwise it is weighed with the player's taste."""
    further_when_tight: bool
    further_at_random: float


Rule = Callable[[Move], float]
_Pointer = Callable[[int, int, int, int, int], float]
_Value = Callable[[_Pointer, float, int, int], float]


@cache
def pointer_to(rule: Rule) -> _Pointer:
    """Compile a rule behind a function pointer, so that one cached player serves every tip."""
    inner = inline(rule)

    def call(board: int, direction: int, slid: int, previous: int, chance: int) -> float:
        return inner(Move(board, direction, slid, previous, chance))

    return numba.cfunc("f8(i8, i8, i8, i8, i8)")(call)  # type: ignore[no-any-return]


@inline
def _taste(rule: _Pointer, weight: float, slid: int, direction: int) -> float:
    columns, total = transpose(slid), 0.0
    for shift in (0, 16, 32, 48):
        total += _ROW_TASTES[slid >> shift & 0xFFFF] + _ROW_TASTES[columns >> shift & 0xFFFF]
    return total


def _one_move_further(value: _Value) -> _Value:
    def expected(rule: _Pointer, weight: float, slid: int, previous: int) -> float:
        bits, total = empty_bits(slid), 0.0
        while bits:
            bit = bits & -bits
            bits ^= bit
            for rank in range(1, 3):
                board, best = slid | bit * rank, -math.inf
                for direction, option in enumerate(slides(board)):
                    if option != board:
                        tip = weight * rule(board, direction, option, previous, 0)
                        best = max(best, tip + value(rule, weight, option, direction))
                total += max(best, -_DEATH) * (0.9 if rank == 1 else 0.1)
        return total / empty_count(slid)

    return inline(expected)


_two_ahead = _one_move_further(_taste)
_three_ahead = _one_move_further(_two_ahead)


@compiled
def choose(rule: _Pointer, strict: bool, depth: int, board: int, previous: int, bits: int) -> int:
    """A model player's direction, or −1 when the game is over. `bits` breaks ties."""
    now, ahead = (_STRICT_WEIGHT, 0.0) if strict else (_TIP_WEIGHT, _TIP_WEIGHT)
    chosen, best = -1, (-math.inf, 0)
    options = slides(board)
    for direction in range(4):
        slid, tie_break = options[direction], mix(bits + direction)
        if slid == board:
            continue
        value = now * rule(board, direction, slid, previous, mix(~tie_break))
        if depth == 1:
            value += _taste(rule, ahead, slid, direction)
        elif depth == 2:
            value += _two_ahead(rule, ahead, slid, direction)
        elif depth == 3:
            value += _three_ahead(rule, ahead, slid, direction)
        if (value, tie_break) > best:
            chosen, best = direction, (value, tie_break)
    return chosen


@compiled
def play_model(
    rule: _Pointer,
    habits: Habits,
    seeds: NDArray[np.int64],
    rows: NDArray[np.int64],
    log: NDArray[np.uint8],
) -> None:
    """As `play_blind`, with a fourth column: the turns on which the player looked further."""
    for game in range(len(seeds)):
        seed = seeds[game]
        board, direction, score, moves, slow_turns = opening(seed), DOWN, 0, 0, 0
        while True:
            bits = luck(seed, moves)
            further = bits < habits.further_at_random * 2**32
            further |= habits.further_when_tight and empty_count(board) <= TIGHT
            direction = choose(rule, habits.strict, habits.depth + further, board, direction, bits)
            if direction < 0:
                break
            if moves < len(log):
                log[moves] = direction
            slow_turns += further
            score += points(board, direction)
            moves += 1
            board = add_spawn(slides(board)[direction], seed, moves + 1)
        rows[game, 0], rows[game, 1], rows[game, 2] = score, moves, 1 << top_rank(board)
        rows[game, 3] = slow_turns
