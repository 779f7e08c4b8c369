"""The n-tuple network's arithmetic.

A network rates a board just after a slide. Its weights for that board add up to the log odds
of staying alive, so the same untidiness costs little on an open board and much on a full one.
"""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from game2048.engine.boards.frame import Frame, upright
from game2048.engine.boards.packed import TOP_RANK, Bitboard, at_least, flip, mirror, symmetries
from game2048.engine.jit import inline

Floats = NDArray[np.float32]

LAYOUTS = ("plain", "ranked", "wide")
"""How a network reads a board: by `TUPLES`, by the same after `_ranked`, or by `_wide_indices`."""
PLAIN, RANKED, WIDE = range(len(LAYOUTS))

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
_LEAST_RANKED, _FIRST_PLACE = 10, 14

# Stored weights count 128ths of a unit of log odds.
UNIT = 128
_LOWEST_SUM, _HIGHEST_SUM = -8 * UNIT, 24 * UNIT
# Repeated multiplication gives the same bits on every machine; `exp` does not.
_LOWEST_ODDS, _ODDS_STEP = 0.00033546262790251185, 1.007843097206448
_RISKS = 1 / (1 + np.cumprod([_LOWEST_ODDS] + [_ODDS_STEP] * (_HIGHEST_SUM - _LOWEST_SUM)))


@inline
def _indices(board: Bitboard) -> tuple[int, ...]:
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
def _hashed(cells: int) -> int:
    return (cells * 0x9E3779B1 + (cells >> 32) * 0x85EBCA6B) >> 12 & TABLE_SIZE - 1


@inline
def _wide_indices(board: Bitboard) -> tuple[int, ...]:
    """Six cells of a 3×4 board to a tuple. Play meets few of their values, so they are hashed."""
    return (
        _hashed(board & 0x0000_0FFF_0FFF),
        TABLE_SIZE + _hashed(board & 0x0000_00FF_FFFF),
        2 * TABLE_SIZE + _hashed(board & 0x00FF_00FF_00FF),
        3 * TABLE_SIZE + _hashed(board & 0x0FF0_0FF0_0FF0),
        4 * TABLE_SIZE + _hashed(board & 0x000F_FFFF_000F),
        5 * TABLE_SIZE + _hashed(board & 0x000F_00FF_0FFF),
        6 * TABLE_SIZE + _hashed(board & 0x0000_FFFF_00FF),
        7 * TABLE_SIZE + _hashed(board & 0x0000_0FF0_FFFF),
    )


@inline
def _reflections(board: Bitboard) -> tuple[int, ...]:
    """Of a 3×4 board."""
    mirrored = mirror(board)
    return board, mirrored, flip(board) >> 16, flip(mirrored) >> 16


@inline
def _ranked(board: Bitboard) -> Bitboard:
    """Tiles from 1024 up by their order alone, so that what one stage teaches serves all."""
    result, larger, place = board, 0, _FIRST_PLACE
    for rank in range(TOP_RANK, _LEAST_RANKED - 1, -1):
        cells = at_least(board, rank)
        result += (cells ^ larger) * (place - rank)
        larger, place = cells, place - (cells != larger)
    return result


@inline
def seen(layout: int, frame: Frame, board: Bitboard) -> Bitboard:
    """The board as `weight_sum` and `nudge` take it."""
    if layout == PLAIN:
        return upright(frame, board)
    return _ranked(board) if layout == RANKED else board


@inline
def _part(weights: NDArray[Any], places: tuple[int, ...]) -> Any:
    a, b, c, d, e, f, g, h = places
    first = (weights[a] + weights[b]) + (weights[c] + weights[d])
    return first + ((weights[e] + weights[f]) + (weights[g] + weights[h]))


@inline
def weight_sum(weights: NDArray[Any], layout: int, board: Bitboard) -> Any:
    if layout == WIDE:
        a, b, c, d = _reflections(board)
        first = _part(weights, _wide_indices(a)) + _part(weights, _wide_indices(b))
        return first + (_part(weights, _wide_indices(c)) + _part(weights, _wide_indices(d)))
    a, b, c, d, e, f, g, h = symmetries(board)
    first = _part(weights, _indices(a)) + _part(weights, _indices(b))
    first += _part(weights, _indices(c)) + _part(weights, _indices(d))
    second = _part(weights, _indices(e)) + _part(weights, _indices(f))
    return first + (second + (_part(weights, _indices(g)) + _part(weights, _indices(h))))


@inline
def _nudge_part(
    weights: Floats, coherence: Floats, places: tuple[int, ...], error: np.float32, share: Any
) -> Any:
    total = np.float32(0)
    for index in places:
        # Temporal coherence: a weight whose errors cancel out has settled, and moves less.
        at = np.uint64(2 * index)
        signed, absolute = coherence[at], coherence[at + np.uint64(1)]
        change = share * abs(signed) / absolute
        weights[np.uint64(index)] += change
        total += change
        coherence[at], coherence[at + np.uint64(1)] = signed + error, absolute + abs(error)
    return total


@inline
def nudge(
    weights: Floats, coherence: Floats, layout: int, board: Bitboard, error: np.float32, rate: float
) -> float:
    """Move the board's sum by up to `rate` × `error`, and return by how much it moved."""
    total = 0.0
    if layout == WIDE:
        share = np.float32(error * rate / (4 * len(TUPLES)))
        for turned in _reflections(board):
            total += _nudge_part(weights, coherence, _wide_indices(turned), error, share)
    else:
        share = np.float32(error * rate / (8 * len(TUPLES)))
        for turned in symmetries(board):
            total += _nudge_part(weights, coherence, _indices(turned), error, share)
    return total


@inline
def risk(total: int) -> float:
    """Turn log odds of survival, in the units of stored weights, into the chance of dying."""
    return _RISKS[min(max(total, _LOWEST_SUM), _HIGHEST_SUM) - _LOWEST_SUM]  # type: ignore[no-any-return]
