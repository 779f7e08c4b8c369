"""Boards in one int64, four bits a cell, for search, training and model players.

Cell 0 is the lowest four bits. Tiles stop at 32768, where a merge leaves one 32768: `view`
brings larger boards into range, and `_exact` plays them in full. Twin: `packed.js`.
"""

from __future__ import annotations

from itertools import product

import numpy as np
from numba.extending import register_jitable
from numpy.typing import NDArray

from game2048.engine.jit import inline
from game2048.rules.board import slide_row
from game2048.rules.spawn import FOUR_BELOW, draw, mix

register_jitable(mix)
register_jitable(draw)

UP, RIGHT, DOWN, LEFT = range(4)
NONE = -1
TOP_RANK = 15
CELL_BITS = 0x1111111111111111
# Closing a gap below this would confuse old tiles with new ones.
_LOWEST_GAP = 4


def _row_tables() -> tuple[NDArray[np.uint16], NDArray[np.uint16], NDArray[np.int32]]:
    slides = [slide_row(row[::-1]) for row in product(range(16), repeat=4)]
    ranks = np.minimum([row for row, _ in slides], TOP_RANK)
    shifts = np.arange(0, 16, 4)
    mirrored = (np.arange(2**16)[:, None] >> shifts & 15) @ (1 << shifts[::-1])
    left = ranks @ (1 << shifts)
    right = mirrored[left[mirrored]]
    points = np.array([points for _, points in slides], np.int32)
    return left.astype(np.uint16), right.astype(np.uint16), points


_LEFT, _RIGHT, _POINTS = _row_tables()


@inline
def rank_at(board: int, cell: int) -> int:
    return board >> 4 * cell & 15


@inline
def top_rank(board: int) -> int:
    top = 0
    for cell in range(16):
        top = max(top, rank_at(board, cell))
    return top


@inline
def tile_sum(board: int) -> int:
    total = 0
    for cell in range(16):
        total += 1 << rank_at(board, cell) & ~1
    return total


@inline
def at_least(board: int, rank: int) -> int:
    """The lowest bit of every cell with that rank or more."""
    # In a byte of its own, a cell's sum carries just when it is large enough.
    cells, bias = 0x0F0F0F0F0F0F0F0F, (16 - rank) * 0x0101010101010101
    even, odd = (board & cells) + bias, (board >> 4 & cells) + bias
    return (even & ~cells) >> 4 | odd & ~cells


@inline
def _swap(board: int, mask: int, distance: int) -> int:
    """Exchange the bits under `mask` with those `distance` above them."""
    difference = (board ^ board >> distance) & mask
    return board ^ difference ^ difference << distance


@inline
def transpose(board: int) -> int:
    return _swap(_swap(board, 0x0000F0F00000F0F0, 12), 0x00000000FF00FF00, 24)


@inline
def mirror(board: int) -> int:
    """Reverse each row."""
    board = (board & 0x0F0F0F0F0F0F0F0F) << 4 | board >> 4 & 0x0F0F0F0F0F0F0F0F
    return (board & 0x00FF00FF00FF00FF) << 8 | board >> 8 & 0x00FF00FF00FF00FF


@inline
def flip(board: int) -> int:
    """Reverse the order of the rows."""
    board = board << 32 | board >> 32 & 0xFFFFFFFF
    return (board & 0x0000FFFF0000FFFF) << 16 | board >> 16 & 0x0000FFFF0000FFFF


@inline
def symmetries(board: int) -> tuple[int, ...]:
    mirrored = mirror(board)
    turned = transpose(board)
    both = mirror(turned)
    return board, mirrored, flip(board), flip(mirrored), turned, both, flip(turned), flip(both)


@inline
def _by_rows(table: NDArray[np.uint16], board: int) -> int:
    result = 0
    for shift in (0, 16, 32, 48):
        result |= np.int64(table[board >> shift & 0xFFFF]) << shift  # type: ignore[assignment]
    return result


@inline
def slides(board: int) -> tuple[int, int, int, int]:
    """The board after up, right, down and left. An illegal slide gives the board itself."""
    columns = transpose(board)
    up, down = transpose(_by_rows(_LEFT, columns)), transpose(_by_rows(_RIGHT, columns))
    return up, _by_rows(_RIGHT, board), down, _by_rows(_LEFT, board)


@inline
def points(board: int, direction: int) -> int:
    lines = board if direction & 1 else transpose(board)
    total = 0
    for shift in (0, 16, 32, 48):
        total += _POINTS[lines >> shift & 0xFFFF]
    return total


@inline
def empty_bits(board: int) -> int:
    """The lowest bit of every empty cell."""
    board |= board >> 2
    return ~(board | board >> 1) & 0x1111111111111111


@inline
def empty_count(board: int) -> int:
    bits = empty_bits(board)
    # In 32 bits: the compiler takes it that no product overflows, and would fold comparisons wrong.
    bits += bits >> 32
    return (bits + (bits >> 4) & 0x0F0F0F0F) * 0x01010101 >> 24 & 0xFF


@inline
def add_spawn(board: int, seed: int, number: int) -> int:
    """Add the tile that `game2048.rules.spawn.spawn` chooses."""
    chosen = draw(seed, 2 * number) * empty_count(board) >> 32
    bits = empty_bits(board)
    # The product counts, in each cell, the empty cells before it. One cell's count is `chosen`.
    before = bits * 0x1111111111111110
    bit = bits & empty_bits(before ^ chosen * 0x1111111111111111)
    return board | bit << (draw(seed, 2 * number + 1) < FOUR_BELOW)


@inline
def opening(seed: int) -> int:
    return add_spawn(add_spawn(0, seed, 0), seed, 1)


@inline
def game_seed(seed: int, index: int) -> int:
    """The seed of a run's `index`th game."""
    return (draw(seed, 2 * index) & 0x1FFFFF) << 32 | draw(seed, 2 * index + 1)


@inline
def view(ranks: NDArray[np.uint8], ceiling: int) -> int:
    """Pack a live board, halving the tiles above its highest gap until none tops `ceiling`.

    This is Guei, Chen and Wu's downgrading. Equal tiles stay equal and unequal ones unequal,
    so the same moves are legal.
    """
    present = top = 0
    for cell in range(16):
        present |= 1 << ranks[cell]
        top = max(top, ranks[cell])
    closed = 0
    for rank in range(top - 1, 0, -1):
        if top <= ceiling or (rank < _LOWEST_GAP and top <= TOP_RANK):
            break
        if not present >> rank & 1:
            closed |= 1 << rank
            top -= 1
    board = 0
    for cell in range(16):
        rank = np.int64(ranks[cell])  # type: ignore[assignment]
        gaps_below = closed & (1 << rank) - 1
        while gaps_below:
            gaps_below &= gaps_below - 1
            rank -= 1
        board |= rank << 4 * cell
    return board
