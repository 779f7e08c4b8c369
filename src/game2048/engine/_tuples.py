"""The n-tuple network's arithmetic. Twin: `tuples.js`.

A network rates a board just after a slide. Its 64 weights for that board add up to the log
odds of staying alive, so the same untidiness costs little on an open board and much on a full one.
"""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from game2048.engine._jit import inline
from game2048.engine._packed import symmetries

# Cells from the lowest digit of an index to the highest, ordered so that two shifts gather them.
TUPLES = (
    (0, 1, 2, 3, 4),
    (4, 5, 6, 7, 8),
    (0, 1, 2, 4, 5),
    (4, 5, 6, 8, 9),
    (0, 1, 2, 3, 5),
    (4, 5, 6, 9, 10),
    (1, 2, 4, 5, 6),
    (0, 1, 2, 8, 4),
)
TABLE_SIZE = 16**5
WEIGHT_COUNT = len(TUPLES) * TABLE_SIZE
LOOKUPS = 8 * len(TUPLES)

# Stored weights count 128ths of a unit of log odds.
UNIT = 128
_LOWEST_SUM, _HIGHEST_SUM = -8 * UNIT, 24 * UNIT
# Repeated multiplication gives the same bits in every language; `exp` does not.
_LOWEST_ODDS, _ODDS_STEP = 0.00033546262790251185, 1.007843097206448
_RISKS = 1 / (1 + np.cumprod([_LOWEST_ODDS] + [_ODDS_STEP] * (_HIGHEST_SUM - _LOWEST_SUM)))


@inline
def indices(board: int) -> tuple[int, ...]:
    """Where the weights of `TUPLES` are, for one symmetry."""
    return (
        board & 0xFFFFF,
        TABLE_SIZE + (board >> 16 & 0xFFFFF),
        2 * TABLE_SIZE + (board & 0xFFF | board >> 4 & 0xFF000),
        3 * TABLE_SIZE + (board >> 16 & 0xFFF | board >> 20 & 0xFF000),
        4 * TABLE_SIZE + (board & 0xFFFF | board >> 4 & 0xF0000),
        5 * TABLE_SIZE + (board >> 16 & 0xFFF | board >> 24 & 0xFF000),
        6 * TABLE_SIZE + (board >> 4 & 0xFF | board >> 8 & 0xFFF00),
        7 * TABLE_SIZE + (board & 0xF0FFF | board >> 20 & 0xF000),
    )


@inline
def _part(weights: NDArray[Any], board: int) -> Any:
    a, b, c, d, e, f, g, h = indices(board)
    first = (weights[a] + weights[b]) + (weights[c] + weights[d])
    return first + ((weights[e] + weights[f]) + (weights[g] + weights[h]))


@inline
def weight_sum(weights: NDArray[Any], board: int) -> Any:
    a, b, c, d, e, f, g, h = symmetries(board)
    upright = (_part(weights, a) + _part(weights, b)) + (_part(weights, c) + _part(weights, d))
    turned = (_part(weights, e) + _part(weights, f)) + (_part(weights, g) + _part(weights, h))
    return upright + turned


@inline
def risk(weights: NDArray[np.int16], board: int, trust: int) -> float:
    """The chance of dying soon after this slide, with `trust` added to the log odds."""
    total = min(max(weight_sum(weights, board) + trust, _LOWEST_SUM), _HIGHEST_SUM)
    return _RISKS[total - _LOWEST_SUM]  # type: ignore[no-any-return]
