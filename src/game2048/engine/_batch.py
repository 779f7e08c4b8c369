"""Many exact games stepped together, for the environments."""

from __future__ import annotations

from numbers import Real

import numpy as np
from numpy.typing import NDArray

from game2048.board import Board
from game2048.engine import _exact
from game2048.engine._exact import Ranks, RowTable
from game2048.engine._jit import compiled, inline

Masks = NDArray[np.int8]
Counters = NDArray[np.int64]
Flags = NDArray[np.bool_]

_SEED, _MOVES, _STEPS, _SCORE, _NO_OPS, _ENDED = range(6)


class Batch:
    def __init__(self, count: int, max_no_ops: int, max_steps: int | None = None) -> None:
        if not all(isinstance(size, Real) and size >= 1 for size in (count, max_no_ops)):
            raise ValueError("num_envs and max_no_ops must be numbers, at least 1")
        self._ranks = np.zeros((count, 16), np.uint8)
        self._counters = np.zeros((6, count), np.int64)
        self._limits = int(min(max_no_ops, 2**62)), int(max_steps or 2**62)
        self.masks = np.zeros((count, 4), np.int8)

    # Views made afresh, because a copy or a pickle would part stored ones from their arrays.
    boards = property(lambda self: self._ranks.reshape(-1, 4, 4))
    seeds = property(lambda self: self._counters[_SEED])
    scores = property(lambda self: self._counters[_SCORE])
    no_ops = property(lambda self: self._counters[_NO_OPS])
    ended = property(lambda self: self._counters[_ENDED])

    def _state(self) -> tuple[RowTable, Ranks, Masks, Counters]:
        return _exact.row_table(), self._ranks, self.masks, self._counters

    def start(self, game: int, seed: int, board: Board | None) -> None:
        self.seeds[game] = seed
        if board:
            self._ranks[game] = board.ranks
        _start(*self._state(), game, board is None)

    def step_one(self, action: int) -> tuple[int, bool, bool]:
        """Step the first game. Return its points, and whether it is over, and truncated."""
        return _step_first(*self._state(), action, *self._limits)

    def step(self, actions: NDArray[np.int64]) -> tuple[NDArray[np.float64], Flags, Flags]:
        """Step every game, but restart from its seed any that had ended."""
        count = len(actions)
        rewards, over, cut = np.zeros(count), np.zeros(count, np.bool_), np.zeros(count, np.bool_)
        _step_all(*self._state(), actions, *self._limits, rewards, over, cut)
        return rewards, over, cut


@inline
def _update_mask(table: RowTable, ranks: Ranks, masks: Masks, game: int) -> None:
    up, right, down, left = _exact.legal_moves(table, ranks[game])
    masks[game, 0], masks[game, 1], masks[game, 2], masks[game, 3] = up, right, down, left


@compiled
def _start(
    table: RowTable, ranks: Ranks, masks: Masks, counters: Counters, game: int, deal: bool
) -> None:
    for counter in range(_MOVES, len(counters)):
        counters[counter, game] = 0
    if deal:
        _exact.start(ranks[game], counters[_SEED, game])
    _update_mask(table, ranks, masks, game)


@inline
def _slide(
    table: RowTable, ranks: Ranks, masks: Masks, counters: Counters, game: int, action: int
) -> int:
    counters[_STEPS, game] += 1
    if not masks[game, action]:
        counters[_NO_OPS, game] += 1
        return 0
    points = _exact.slide(table, ranks[game], action)
    counters[_MOVES, game] += 1
    counters[_SCORE, game] += points
    counters[_NO_OPS, game] = 0
    return points


@inline
def _spawn(ranks: Ranks, counters: Counters, game: int) -> None:
    if not counters[_NO_OPS, game]:
        _exact.add_spawn(ranks[game], counters[_SEED, game], counters[_MOVES, game] + 1)


@inline
def _settle(
    table: RowTable,
    ranks: Ranks,
    masks: Masks,
    counters: Counters,
    game: int,
    max_no_ops: int,
    max_steps: int,
) -> tuple[bool, bool]:
    _update_mask(table, ranks, masks, game)
    is_over = (masks[game, 0] | masks[game, 1] | masks[game, 2] | masks[game, 3]) == 0
    is_cut = counters[_NO_OPS, game] >= max_no_ops or counters[_STEPS, game] >= max_steps
    counters[_ENDED, game] = is_over or is_cut
    return is_over, is_cut


@compiled
def _step_first(
    table: RowTable,
    ranks: Ranks,
    masks: Masks,
    counters: Counters,
    action: int,
    max_no_ops: int,
    max_steps: int,
) -> tuple[int, bool, bool]:
    points = _slide(table, ranks, masks, counters, 0, action)
    _spawn(ranks, counters, 0)
    is_over, is_cut = _settle(table, ranks, masks, counters, 0, max_no_ops, max_steps)
    return points, is_over, is_cut


@compiled
def _step_all(
    table: RowTable,
    ranks: Ranks,
    masks: Masks,
    counters: Counters,
    actions: NDArray[np.int64],
    max_no_ops: int,
    max_steps: int,
    rewards: NDArray[np.float64],
    terminated: Flags,
    truncated: Flags,
) -> None:
    # A loop for each stage, because a stage stalls on bytes that the one before has just written.
    for game in range(len(actions)):
        if not counters[_ENDED, game]:
            rewards[game] = _slide(table, ranks, masks, counters, game, actions[game])
    for game in range(len(actions)):
        if not counters[_ENDED, game]:
            _spawn(ranks, counters, game)
    for game in range(len(actions)):
        if counters[_ENDED, game]:
            _start(table, ranks, masks, counters, game, True)
        else:
            terminated[game], truncated[game] = _settle(
                table, ranks, masks, counters, game, max_no_ops, max_steps
            )
