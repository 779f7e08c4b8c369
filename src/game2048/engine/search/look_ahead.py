"""A plain look-ahead on the rules, for a board that no network covers, such as 5×5."""

from __future__ import annotations

import math

import numpy as np

from game2048.engine.boards import exact
from game2048.engine.boards.exact import Ranks, Shape
from game2048.engine.jit import compiled, inline
from game2048.engine.search.plan import Request, Summary
from game2048.engine.search.ties import Values, break_ties

HORIZON = 4
SCRATCH_BYTES = 25 * (HORIZON + 2)
# A cost for each direction, and then three numbers for each move of a line.
SCRATCH_FLOATS = 4 + 3 * HORIZON


@compiled
def _slide_onward(shape: Shape, boards: Ranks, direction: int) -> bool:
    """Slide a copy of the first board into the place after it. Return whether anything moved."""
    cells = shape[0] * shape[1]
    for cell in range(cells):
        boards[cells + cell] = boards[cell]
    exact.slide(shape, boards[cells:], direction)
    moved = False
    for cell in range(cells):
        moved |= boards[cell] != boards[cells + cell]
    return moved


@inline
def _empty_count(cells: int, ranks: Ranks) -> int:
    count = cell = 0
    while cell < cells:
        count, cell = count + (ranks[cell] == 0), cell + 1
    return count


@inline
def _risk(shape: Shape, boards: Ranks, stack: Values) -> float:
    """Return the chance of dying within `HORIZON` moves of the first of `boards`, an afterstate.

    It recurses by hand, as Numba cannot safely cache the real thing.
    """
    # `tried` counts eight steps for each cell: a new 2 and then a new 4, with four replies to each.
    tried, least, total = stack[:HORIZON].view(np.int64), stack[HORIZON:], stack[2 * HORIZON :]
    cells, move = shape[0] * shape[1], 0
    tried[0], least[0], total[0] = 0, 1.0, 0.0
    while True:
        board, cell, step = boards[move * cells :], tried[move] >> 3, tried[move] & 7
        risk, empty = 1.0, _empty_count(cells, board)
        if cell == cells or empty > HORIZON - move:
            risk, move = total[move] / empty, move - 1
            if move < 0:
                return float(risk)
        elif board[cell]:
            tried[move] += 8
            continue
        elif least[move]:
            board[cell] = 1 + step // 4
            is_legal = _slide_onward(shape, board, step % 4)
            board[cell], risk = 0, 0.0 if is_legal else 1.0
            if is_legal and move + 1 < HORIZON:
                move += 1
                tried[move], least[move], total[move] = 0, 1.0, 0.0
                continue
        least[move] = min(least[move], risk)
        if tried[move] % 4 == 3:
            total[move] += (0.1 if tried[move] & 4 else 0.9) * least[move]
            least[move] = 1.0
        tried[move] += 1


@inline
def _roughness(shape: Shape, ranks: Ranks) -> int:
    """Add up how much neighbours differ. It is least with tiles merged, and in order."""
    (rows, columns), total = shape, 0
    for cell in range(rows * columns):
        tile = 1 << ranks[cell] & ~1
        if cell % columns:
            total += abs(tile - (1 << ranks[cell - 1] & ~1))
        if cell >= columns:
            total += abs(tile - (1 << ranks[cell - columns] & ~1))
    return total


@inline
def _roughness_ahead(shape: Shape, boards: Ranks) -> float:
    """Return the mean roughness after a new 2 and the smoothest reply."""
    cells, empty, total = shape[0] * shape[1], 0, 0.0
    for cell in range(cells):
        if not boards[cell]:
            boards[cell], least = 1, math.inf
            for direction in range(4):
                if _slide_onward(shape, boards, direction):
                    least = min(least, _roughness(shape, boards[cells:]))
            boards[cell] = 0
            total, empty = total + least, empty + 1
    return total / empty


@compiled
def look_ahead(request: Request, boards: Ranks, values: Values, scratch: Values) -> Summary:
    """Fill in each direction's exact chance of surviving `HORIZON` moves, or NaN.

    `boards` holds the board, and then room for one more for each move.
    """
    shape, slid = (request.rows, request.columns), boards[request.rows * request.columns :]
    for direction in range(4):
        values[direction] = math.nan
        if _slide_onward(shape, boards, direction):
            values[direction] = 1 - _risk(shape, slid, scratch[4:])
            scratch[direction] = _roughness_ahead(shape, slid)
    break_ties(values, scratch)
    return Summary(0, HORIZON, 0, HORIZON, 0)
