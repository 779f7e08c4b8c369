"""Boards in one int64, four bits a cell, for search, training and model players.

Cell 0 is the lowest four bits. Tiles stop at 32768, where a merge leaves one 32768: `view`
brings larger boards into range, and `exact` plays them in full.
"""

from __future__ import annotations

import numpy as np
from numba.extending import register_jitable
from numpy.typing import NDArray

from game2048.engine.jit import inline
from game2048.rules.spawn import FOUR_BELOW, draw, mix

register_jitable(mix)
register_jitable(draw)

Bitboard = int

UP, RIGHT, DOWN, LEFT = range(4)
NONE = -1
TOP_RANK = 15
CELL_BITS = 0x1111111111111111
# Closing a gap below this would confuse old tiles with new ones.
_LOWEST_GAP = 4


def _close_gaps(rows: NDArray[np.int64]) -> NDArray[np.int64]:
    return np.take_along_axis(rows, np.argsort(rows == 0, kind="stable"), axis=1)


def _row_tables() -> tuple[NDArray[np.uint16], NDArray[np.uint16], NDArray[np.int32]]:
    """Return, for each row, the bits that a slide left and a slide right flip, and its points.

    Most rows do not move, so flipped bits compress far better than slid rows would.
    """
    # All rows slide at once: calling `slide_row` for each would slow every command's start.
    shifts, rows = np.arange(0, 16, 4), np.arange(2**16)
    ranks = rows[:, None] >> shifts & 15
    mirrored, points = ranks @ (1 << shifts[::-1]), np.zeros(2**16, np.int32)
    ranks = _close_gaps(ranks)
    for cell in range(3):
        merges = (ranks[:, cell] == ranks[:, cell + 1]) & (ranks[:, cell] > 0)
        ranks[merges, cell] += 1
        ranks[merges, cell + 1] = 0
        points[merges] += 1 << ranks[merges, cell]
    left = np.minimum(_close_gaps(ranks), TOP_RANK) @ (1 << shifts)
    right = mirrored[left[mirrored]]
    return (left ^ rows).astype(np.uint16), (right ^ rows).astype(np.uint16), points


_LEFT, _RIGHT, _POINTS = _row_tables()


@inline
def rank_at(board: Bitboard, cell: int) -> int:
    return board >> 4 * cell & 15


@inline
def top_rank(board: Bitboard) -> int:
    top = 0
    for cell in range(16):
        top = max(top, rank_at(board, cell))
    return top


@inline
def tile_sum(board: Bitboard) -> int:
    total = 0
    for cell in range(16):
        total += 1 << rank_at(board, cell) & ~1
    return total


@inline
def at_least(board: Bitboard, rank: int) -> int:
    """The lowest bit of every cell with that rank or more."""
    # In a byte of its own, a cell's sum carries just when it is large enough.
    cells, bias = 0x0F0F0F0F0F0F0F0F, (16 - rank) * 0x0101010101010101
    even, odd = (board & cells) + bias, (board >> 4 & cells) + bias
    return (even & ~cells) >> 4 | odd & ~cells


@inline
def _swap(board: Bitboard, mask: int, distance: int) -> Bitboard:
    """Exchange the bits under `mask` with those `distance` above them."""
    difference = (board ^ board >> distance) & mask
    return board ^ difference ^ difference << distance


@inline
def transpose(board: Bitboard) -> Bitboard:
    return _swap(_swap(board, 0x0000F0F00000F0F0, 12), 0x00000000FF00FF00, 24)


@inline
def mirror(board: Bitboard) -> Bitboard:
    """Reverse each row."""
    board = (board & 0x0F0F0F0F0F0F0F0F) << 4 | board >> 4 & 0x0F0F0F0F0F0F0F0F
    return (board & 0x00FF00FF00FF00FF) << 8 | board >> 8 & 0x00FF00FF00FF00FF


@inline
def flip(board: Bitboard) -> Bitboard:
    """Reverse the order of the rows."""
    board = board << 32 | board >> 32 & 0xFFFFFFFF
    return (board & 0x0000FFFF0000FFFF) << 16 | board >> 16 & 0x0000FFFF0000FFFF


@inline
def symmetries(board: Bitboard) -> tuple[int, ...]:
    mirrored = mirror(board)
    turned = transpose(board)
    both = mirror(turned)
    return board, mirrored, flip(board), flip(mirrored), turned, both, flip(turned), flip(both)


@inline
def _by_rows(table: NDArray[np.uint16], board: Bitboard) -> Bitboard:
    result = board
    for shift in (0, 16, 32, 48):
        result ^= np.int64(table[board >> shift & 0xFFFF]) << shift  # type: ignore[assignment]
    return result


@inline
def slides(board: Bitboard) -> tuple[int, int, int, int]:
    """The board after up, right, down and left. An illegal slide gives the board itself."""
    columns = transpose(board)
    up, down = transpose(_by_rows(_LEFT, columns)), transpose(_by_rows(_RIGHT, columns))
    return up, _by_rows(_RIGHT, board), down, _by_rows(_LEFT, board)


@inline
def points(board: Bitboard, direction: int) -> int:
    lines = board if direction & 1 else transpose(board)
    total = 0
    for shift in (0, 16, 32, 48):
        total += _POINTS[lines >> shift & 0xFFFF]
    return total


@inline
def empty_bits(board: Bitboard) -> int:
    """The lowest bit of every empty cell."""
    board |= board >> 2
    return ~(board | board >> 1) & 0x1111111111111111


@inline
def empty_count(board: Bitboard) -> int:
    bits = empty_bits(board)
    # In 32 bits: the compiler takes it that no product overflows, and would fold comparisons wrong.
    bits += bits >> 32
    return (bits + (bits >> 4) & 0x0F0F0F0F) * 0x01010101 >> 24 & 0xFF


@inline
def count_at_least(board: Bitboard, rank: int) -> int:
    return empty_count(at_least(board, rank) ^ CELL_BITS)


@inline
def unequal(board: Bitboard) -> bool:
    """Whether no two tiles are alike."""
    present = twice = 0
    for cell in range(16):
        twice |= present & 1 << rank_at(board, cell)
        present |= 1 << rank_at(board, cell)
    return twice <= 1


@inline
def add_spawn(board: Bitboard, seed: int, number: int) -> Bitboard:
    """Add the tile that `game2048.rules.spawn.spawn` chooses."""
    chosen = draw(seed, 2 * number) * empty_count(board) >> 32
    bits = empty_bits(board)
    # The product counts, in each cell, the empty cells before it. One cell's count is `chosen`.
    before = bits * 0x1111111111111110
    bit = bits & empty_bits(before ^ chosen * 0x1111111111111111)
    return board | bit << (draw(seed, 2 * number + 1) < FOUR_BELOW)


@inline
def opening(seed: int) -> Bitboard:
    return add_spawn(add_spawn(0, seed, 0), seed, 1)


@inline
def game_seed(seed: int, index: int) -> int:
    """The seed of a run's `index`th game."""
    return (draw(seed, 2 * index) & 0x1FFFFF) << 32 | draw(seed, 2 * index + 1)


@inline
def view(ranks: NDArray[np.uint8], ceiling: int) -> Bitboard:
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


@inline
def least_halved(board: Bitboard, ranks: NDArray[np.uint8]) -> int:
    """Return the lowest rank on a `view` that stands for a larger tile, or else the top rank."""
    least = TOP_RANK
    for cell in range(len(ranks)):
        if 0 < rank_at(board, cell) < ranks[cell]:
            least = min(least, rank_at(board, cell))
    return least
