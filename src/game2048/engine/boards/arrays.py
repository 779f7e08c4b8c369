"""Boards as NumPy arrays of exponents."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from game2048.engine.boards import exact, square
from game2048.engine.boards.exact import Ranks, Shape
from game2048.engine.jit import compiled
from game2048.engine.threads import spread
from game2048.rules.board import Board
from game2048.rules.size import BoardError, Size

# About a millisecond's work, which is well above what handing it to a thread costs.
_BOARDS_A_CALL = 2**16
# For as many boards as stay in the fastest cache.
_EACH_WAY = np.tile(np.arange(4, dtype=np.uint8), 256)


class Afterstates(NamedTuple):
    """What up, right, down and left do to each of N boards, before the new tile."""

    boards: Ranks
    """(N, 4, rows, columns) exponents. An illegal direction leaves its board as it was."""
    points: NDArray[np.int64]
    """(N, 4)"""
    legal: NDArray[np.bool_]
    """(N, 4)"""


def afterstates(
    boards: ArrayLike, size: Size | str = "4x4", *, jobs: int | None = None
) -> Afterstates:
    """Slide an (N, 4, 4) array of exponents each way, on all cores unless `jobs` says otherwise."""
    ranks = checked_boards(boards, size)
    count, rows, columns = ranks.shape
    slid = np.empty((count, 4, rows * columns), np.uint8)
    points, legal = np.empty((count, 4), np.int64), np.empty((count, 4), np.bool_)
    flat, table = ranks.reshape(count, rows * columns), square.tables()

    def work(part: slice) -> None:
        if (rows, columns) == square.SHAPE:
            words = square.words(flat[part]), square.words(slid[part])
            _slide_squares(table, *words, _EACH_WAY, points[part].ravel(), legal[part].ravel())
        else:
            _slide_any((rows, columns), flat[part], slid[part], points[part], legal[part])

    spread(work, count, _BOARDS_A_CALL, jobs)
    return Afterstates(slid.reshape(count, 4, rows, columns), points, legal)


def checked_boards(boards: ArrayLike, size: Size | str = "4x4") -> Ranks:
    """Boards or exponents as the (N, rows, columns) bytes that compiled code takes."""
    size = Size(size)
    rows, columns = shape = size.rows, size.columns
    wanted = f"boards are an (N, {rows}, {columns}) array of exponents"
    if isinstance(boards, list | tuple) and all(isinstance(board, Board) for board in boards):
        boards = [_exponents(board) for board in boards] or np.empty((0, *shape), np.uint8)
    try:
        array = np.asarray(boards)
    except ValueError:
        raise BoardError(f"{wanted}, but these differ in shape") from None
    if array.dtype.kind not in "iuf":
        found = type(boards).__name__ if array.ndim == 0 else f"an array of {array.dtype}"
        raise BoardError(f"{wanted}, or a list of Boards, not {found}")
    if array.shape[1:] != shape:
        advice = ": for one board, pass board[None]" if array.shape == shape else ""
        if (other := "x".join(map(str, array.shape[1:]))) in list(Size):
            advice = f': for that size, pass size="{other}"'
        raise BoardError(f"{wanted}, not one of shape {array.shape}{advice}")
    _check_exponents(array, size.max_rank)
    # Numba would compile again for an array that is read-only.
    return np.require(array, np.uint8, ["C", "W", "E"])


def _exponents(board: Board) -> Ranks:
    return np.array(board.ranks, np.uint8).reshape(board.size.rows, -1)


def _check_exponents(array: NDArray[np.integer | np.floating], top: int) -> None:
    is_whole = array.dtype.kind != "f" or (array == np.floor(array)).all()
    if not array.size or (is_whole and array.min() >= 0 and array.max() <= top):
        return
    where = np.argwhere(~np.isin(array, range(top + 1)))[0]
    value = array[tuple(where)]
    advice = "; it looks like a tile, so take log2, with 0 for empty" if value > top else ""
    raise BoardError(f"board {where[0]} holds {value}, not an exponent from 0 to {top}{advice}")


@compiled
def _slide_squares(
    table: square.Tables,
    boards: square.Words,
    slid: square.Words,
    ways: NDArray[np.uint8],
    points: NDArray[np.int64],
    legal: NDArray[np.bool_],
) -> None:
    for first in range(0, len(points), len(ways)):
        last = min(first + len(ways), len(points))
        before, after = boards[first // 2 : last // 2], slid[2 * first : 2 * last]
        for at in range(len(before) // 2):
            top, bottom = before[2 * at], before[2 * at + 1]
            for way in range(4):
                after[8 * at + 2 * way], after[8 * at + 2 * way + 1] = top, bottom
        square.slide(table, after, ways[: last - first], points[first:last])
        for at in range(last - first):
            top, bottom = before[2 * (at >> 2)], before[2 * (at >> 2) + 1]
            legal[first + at] = (after[2 * at] != top) | (after[2 * at + 1] != bottom)


@compiled
def _slide_any(
    shape: Shape, boards: Ranks, slid: Ranks, points: NDArray[np.int64], legal: NDArray[np.bool_]
) -> None:
    for index in range(len(boards)):
        bits = exact.legal_bits(shape, boards[index])
        for direction in range(4):
            for cell in range(boards.shape[1]):
                slid[index, direction, cell] = boards[index, cell]
            points[index, direction] = exact.slide(shape, slid[index, direction], direction)
            legal[index, direction] = bits >> direction & 1
