"""New tiles, as a pure function of (seed, number). Twin: `spawn.js`.

Nothing here has state, so undo cannot reroll and workers cannot disagree. The engine compiles
`mix` and `draw` as they stand: keep them to integer arithmetic.
"""

from __future__ import annotations

import operator
from typing import NamedTuple, SupportsIndex

from game2048.rules.board import Board
from game2048.rules.size import Size

# The whole numbers that JavaScript holds exactly.
MAX_SEED = 2**53 - 1
# A draw below this, one in ten, gives a 4.
FOUR_BELOW = 2**32 // 10


class Spawn(NamedTuple):
    cell: int
    tile: int


def mix(value: int) -> int:
    """Scramble 32 bits. The multipliers are Chris Wellons's `lowbias32` constants."""
    value &= 0xFFFFFFFF
    value = ((value ^ value >> 16) * 0x7FEB352D) & 0xFFFFFFFF
    value = ((value ^ value >> 15) * 0x846CA68B) & 0xFFFFFFFF
    return value ^ value >> 16


def draw(seed: int, number: int) -> int:
    """Return 32 random bits. The seed goes in twice, so no stream is a shift of another."""
    key = mix(mix(seed + 0x9E3779B9) ^ seed >> 32)
    return mix(mix(key + number) ^ mix(seed ^ 0x85EBCA6B))


def spawn(board: Board, seed: int, number: int) -> Spawn:
    """Choose a game's `number`th new tile: 0 and 1 open the game, and move n brings n + 1."""
    empty = board.empty_cells
    cell = empty[draw(seed, 2 * number) * len(empty) >> 32]
    return Spawn(cell, 4 if draw(seed, 2 * number + 1) < FOUR_BELOW else 2)


def opening(seed: int, size: Size | str = "4x4") -> Board:
    board = Board.empty(size)
    for number in (0, 1):
        board = board.place(*spawn(board, seed, number))
    return board


def checked_seed(seed: SupportsIndex) -> int:
    number = operator.index(seed)
    if not 0 <= number <= MAX_SEED:
        raise ValueError(f"a seed is a whole number from 0 to {MAX_SEED}")
    return number
