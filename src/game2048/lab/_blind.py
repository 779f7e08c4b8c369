"""The three players that never look at the tiles, compiled."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from game2048.engine._jit import compiled, inline
from game2048.engine._packed import LEFT, add_spawn, opening, points, slides, top_rank
from game2048.spawn import draw

PATTERNS = ("random", "priority", "cycle")
_RANDOM, _CYCLE = PATTERNS.index("random"), PATTERNS.index("cycle")

# For each set of legal directions, as bits: twelve picks that share them out evenly, and the
# first one clockwise from each direction.
_MEMBERS = [[way for way in range(4) if legal >> way & 1] or [0] for legal in range(16)]
_EVEN_PICKS = np.array([ways * (12 // len(ways)) for ways in _MEMBERS], np.uint8)
_CLOCKWISE = np.array(
    [[min(ways, key=lambda way: (way - first) % 4) for first in range(4)] for ways in _MEMBERS],
    np.uint8,
)


@inline
def luck(seed: int, move: int) -> int:
    """A player's own random bits, from a part of the stream that no spawn uses."""
    return draw(seed, ~move)


@compiled
def play_blind(
    pattern: int, seeds: NDArray[np.int64], rows: NDArray[np.int64], log: NDArray[np.uint8]
) -> None:
    """Fill a row of (score, moves, largest tile) for each seed, and `log` with the last game."""
    for game in range(len(seeds)):
        seed = seeds[game]
        board, first, score, moves = opening(seed), LEFT, 0, 0
        while True:
            options = up, right, down, left = slides(board)
            legal = (up != board) | (right != board) << 1 | (down != board) << 2
            legal |= (left != board) << 3
            if not legal:
                break
            if pattern == _RANDOM:
                direction = _EVEN_PICKS[legal, luck(seed, moves) * 12 >> 32]
            else:
                direction = _CLOCKWISE[legal, first]
            if pattern == _CYCLE:
                first = direction + 1 & 3
            if moves < len(log):
                log[moves] = direction
            score += points(board, direction)
            moves += 1
            # Masks, where an index would be a branch that the processor cannot guess.
            slid = 0
            for way, option in enumerate(options):
                slid |= option & -(way == direction)
            board = add_spawn(slid, seed, moves + 1)
        rows[game, 0], rows[game, 1], rows[game, 2] = score, moves, 1 << top_rank(board)
