"""Many exact games stepped together, for the environments and for policies that take batches."""

from __future__ import annotations

from itertools import product

import numpy as np
from numpy.typing import NDArray

from game2048.engine.boards import exact, square
from game2048.engine.boards.exact import Ranks, Shape
from game2048.engine.jit import compiled, inline
from game2048.rules.board import Board
from game2048.rules.size import Size

Actions = NDArray[np.uint8]
Masks = NDArray[np.int32]
"""A byte for each direction: whether it is legal."""
Counters = NDArray[np.int64]
Flags = NDArray[np.bool_]
_Limits = tuple[int, int, int]
"""On no-ops in a row, steps and moves."""

NO_LIMIT = 2**62

_SEED, _MOVES, _STEPS, _SCORE, _NO_OPS, _IS_DEALT, _ENDED = range(7)
# Copying a mask is quicker than making a view of one.
_MASKS = {int.from_bytes(it, "little"): np.array(it, np.int8) for it in product((0, 1), repeat=4)}


class Batch:
    """A game ends when it is over, or at `max_no_ops` in a row, or after `max_steps`."""

    def __init__(
        self, count: int, size: Size, max_no_ops: int = NO_LIMIT, max_steps: int = NO_LIMIT
    ) -> None:
        self.size = size
        self._shape = size.rows, size.columns
        self._ranks = np.zeros((count, size.cells), np.uint8)
        self._scratch = np.zeros(4 * count, np.int64)
        self._counters = np.zeros((_ENDED + 1, count), np.int64)
        self._limits = max_no_ops, max_steps, size.max_moves
        self._masks = np.zeros(count, np.int32)

    # Views made afresh, because a copy or a pickle would part stored ones from their arrays.
    boards = property(lambda self: self._ranks.reshape(-1, *self._shape))
    masks = property(lambda self: self._masks.view(np.int8).reshape(-1, 4))
    seeds = property(lambda self: self._counters[_SEED])
    steps = property(lambda self: self._counters[_STEPS])
    scores = property(lambda self: self._counters[_SCORE])
    no_ops = property(lambda self: self._counters[_NO_OPS])
    is_dealt = property(lambda self: self._counters[_IS_DEALT])
    ended = property(lambda self: self._counters[_ENDED])

    def _state(self) -> tuple[Shape, Ranks, Masks, Counters]:
        return self._shape, self._ranks, self._masks, self._counters

    def start(self, game: int, seed: int, board: Board | None = None) -> None:
        self.seeds[game] = seed
        if board:
            self._ranks[game] = board.ranks
        _start(*self._state(), game, board is None)

    def keep(self, games: Flags) -> None:
        """Drop all other games."""
        self._ranks, self._masks = self._ranks[games], self._masks[games]
        self._counters = np.ascontiguousarray(self._counters[:, games])

    def step_one(self, action: int) -> tuple[int, bool, bool]:
        """Step a batch of one game. Return its points, and whether it is over, and truncated."""
        return _step_one(
            self._shape, self._ranks, self._masks, self._counters, action, self._limits
        )

    def observe_one(self) -> tuple[Ranks, NDArray[np.int8], int, bool]:
        """Return a copy of the one game's board and mask, its score, and whether it stood still."""
        board, mask = self._ranks.reshape(self._shape).copy(), _MASKS[self._masks.item()].copy()
        return board, mask, self._counters.item(_SCORE), self._counters.item(_NO_OPS) > 0

    def step(self, actions: Actions) -> tuple[Counters, Flags, Flags]:
        """Step every game, but restart from its seed any that had ended."""
        points = np.zeros(len(actions), np.int64)
        if self._shape == square.SHAPE:
            state = square.words(self._ranks), self._scratch, self._masks, self._counters
            _move_squares(square.tables(), *state, actions, points)
        else:
            _move_any(*self._state(), actions, points)
        over, cut = np.empty(len(actions), np.bool_), np.empty(len(actions), np.bool_)
        _settle_all(self._masks, self._counters, self._limits, over, cut)
        return points, over, cut


def retrace(
    size: Size, seeds: Counters, counts: Counters, moves: Actions
) -> tuple[Ranks, Counters, Flags, Flags]:
    """Play games again. Return each move's board, points, legal directions and end of game."""
    boards, points = np.empty((len(moves), size.cells), np.uint8), np.empty(len(moves), np.int64)
    masks, is_over = np.empty(len(moves), np.int32), np.empty(len(moves), np.bool_)
    games = np.array(seeds), np.array(counts), np.array(moves), np.empty(size.cells, np.uint8)
    _retrace((size.rows, size.columns), *games, boards, points, masks, is_over)
    legal = masks.view(np.bool_).reshape(-1, 4)
    return boards.reshape(-1, size.rows, size.columns), points, legal, is_over


@inline
def _mask(legal: int) -> int:
    """Four bits as the four bytes of a mask."""
    return legal * 0x00204081 & 0x01010101


@inline
def _restart(counters: Counters, game: int, is_dealt: bool) -> None:
    for counter in range(_MOVES, len(counters)):
        counters[counter, game] = 0
    counters[_IS_DEALT, game] = is_dealt


@inline
def _count(counters: Counters, game: int, moved: int, points: int) -> None:
    counters[_STEPS, game] += 1
    counters[_MOVES, game] += moved
    counters[_SCORE, game] += points
    counters[_NO_OPS, game] = 0 if moved else counters[_NO_OPS, game] + 1


@inline
def _settle(masks: Masks, counters: Counters, game: int, limits: _Limits) -> tuple[bool, bool]:
    is_over = masks[game] == 0
    no_ops, steps, moves = counters[_NO_OPS, game], counters[_STEPS, game], counters[_MOVES, game]
    is_cut = (no_ops >= limits[0]) | (steps >= limits[1]) | (moves >= limits[2])
    counters[_ENDED, game] = is_over | is_cut
    return is_over, is_cut


@compiled
def _start(
    shape: Shape, ranks: Ranks, masks: Masks, counters: Counters, game: int, deal: bool
) -> None:
    _restart(counters, game, deal)
    if deal:
        exact.start(ranks[game], counters[_SEED, game])
    masks[game] = _mask(exact.legal_bits(shape, ranks[game]))


@compiled
def _retrace(
    shape: Shape,
    seeds: Counters,
    counts: Counters,
    moves: Actions,
    ranks: Ranks,
    boards: Ranks,
    points: Counters,
    masks: Masks,
    is_over: Flags,
) -> None:
    row = 0
    for game in range(len(seeds)):
        exact.start(ranks, seeds[game])
        legal = exact.legal_bits(shape, ranks)
        for move in range(counts[game]):
            for cell in range(len(ranks)):
                boards[row, cell] = ranks[cell]
            masks[row], points[row] = _mask(legal), exact.slide(shape, ranks, moves[row] & 3)
            exact.add_spawn(ranks, seeds[game], move + 2)
            legal = exact.legal_bits(shape, ranks)
            is_over[row] = not legal
            row += 1


@compiled
def _move(
    shape: Shape, ranks: Ranks, masks: Masks, counters: Counters, game: int, action: int
) -> int:
    moved, points = masks[game] >> 8 * action & 1, exact.slide(shape, ranks[game], action)
    _count(counters, game, moved, points)
    if moved:
        exact.add_spawn(ranks[game], counters[_SEED, game], counters[_MOVES, game] + 1)
        masks[game] = _mask(exact.legal_bits(shape, ranks[game]))
    return points


@compiled
def _step_one(
    shape: Shape,
    ranks: Ranks,
    masks: Masks,
    counters: Counters,
    action: int,
    limits: _Limits,
) -> tuple[int, bool, bool]:
    points = _move(shape, ranks, masks, counters, 0, action)
    is_over, is_cut = _settle(masks, counters, 0, limits)
    return points, is_over, is_cut


@compiled
def _move_any(
    shape: Shape, ranks: Ranks, masks: Masks, counters: Counters, actions: Actions, points: Counters
) -> None:
    for game in range(len(actions)):
        if counters[_ENDED, game]:
            _start(shape, ranks, masks, counters, game, True)
        else:
            points[game] = _move(
                shape, ranks, masks, counters, game, np.int64(actions[game]).item()
            )


@compiled
def _move_squares(
    table: square.Tables,
    words: square.Words,
    scratch: square.Words,
    masks: Masks,
    counters: Counters,
    actions: Actions,
    points: Counters,
) -> None:
    """`_move_any`, a stage at a time."""
    square.slide(table, words, actions, points)
    for game in range(len(actions)):
        _count(counters, game, masks[game] >> 8 * actions[game] & 1, points[game])
    seeds, moves, no_ops = counters[_SEED], counters[_MOVES], counters[_NO_OPS]
    for game in range(len(actions)):
        top, bottom, moved = words[2 * game], words[2 * game + 1], no_ops[game] == 0
        above, below = square.new_tile(top, bottom, seeds[game], moves[game] + 1)
        words[2 * game], words[2 * game + 1] = top + above * moved, bottom + below * moved
    for game in range(len(actions)):
        if counters[_ENDED, game]:
            _restart(counters, game, True)
            top, bottom = square.new_tile(0, 0, seeds[game], 0)
            above, below = square.new_tile(top, bottom, seeds[game], 1)
            words[2 * game], words[2 * game + 1], points[game] = top + above, bottom + below, 0
    square.find_legal(table, words, scratch, masks)
    for game in range(len(actions)):
        masks[game] = _mask(masks[game])


@compiled
def _settle_all(masks: Masks, counters: Counters, limits: _Limits, over: Flags, cut: Flags) -> None:
    for game in range(len(masks)):
        over[game], cut[game] = _settle(masks, counters, game, limits)
