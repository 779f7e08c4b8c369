"""Smaller boards, in the top left of a packed one."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from game2048.engine.boards.exact import Ranks
from game2048.engine.boards.packed import (
    Bitboard,
    add_spawn,
    empty_bits,
    empty_count,
    flip,
    mirror,
    slides,
    transpose,
    view,
)
from game2048.engine.jit import inline


class Frame(NamedTuple):
    outside: int
    """All four bits of each cell that the board does not have."""
    right: int
    below: int
    """How many bits lie between the board and the packed board's edge on each side."""


@inline
def frame_of(rows: int, columns: int) -> Frame:
    inside = 0
    for row in range(rows):
        inside |= (1 << 4 * columns) - 1 << 16 * row
    return Frame(~inside, 4 * (4 - columns), 16 * (4 - rows))


@inline
def packed(frame: Frame, ranks: Ranks, ceiling: int) -> Bitboard:
    if not frame.outside:
        return view(ranks, ceiling)
    board, columns = 0, 4 - frame.right // 4
    for cell in range(len(ranks)):
        board |= np.int64(ranks[cell]).item() << 16 * (cell // columns) + 4 * (cell % columns)
    return board


@inline
def framed_slides(frame: Frame, board: Bitboard) -> tuple[int, int, int, int]:
    """Tiles slide to the packed board's edge, and come back by the width of the margin."""
    up, right, down, left = slides(board)
    return up, right >> frame.right, down >> frame.below & ~frame.outside, left


@inline
def free_bits(frame: Frame, board: Bitboard) -> int:
    return empty_bits(board | frame.outside)


@inline
def free_count(frame: Frame, board: Bitboard) -> int:
    return empty_count(board | frame.outside)


@inline
def framed_spawn(frame: Frame, board: Bitboard, seed: int, number: int) -> Bitboard:
    return add_spawn(board | frame.outside, seed, number) & ~frame.outside


@inline
def _greatest_reflection(frame: Frame, board: Bitboard) -> Bitboard:
    mirrored, inside = mirror(board) >> frame.right, ~frame.outside
    flipped = max(flip(board) >> frame.below & inside, flip(mirrored) >> frame.below & inside)
    return max(board, mirrored, flipped)


@inline
def upright(frame: Frame, board: Bitboard) -> Bitboard:
    """One form for all symmetries of a small board, which the tuples' own would tell apart."""
    if not frame.outside:
        return board
    greatest = _greatest_reflection(frame, board)
    if frame.below == 4 * frame.right:
        return max(greatest, _greatest_reflection(frame, transpose(board)))
    return greatest
