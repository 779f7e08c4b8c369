"""Late positions, for training the endgame network."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

# How often each rank is on the board: at the takeover, as a stage begins, and at any time.
_TAKEOVER = {14: 1.0, 13: 1.0, 12: 1.0}
_STAGE = _TAKEOVER | {11: 0.35, 10: 0.35, 9: 0.35}
_ANY = _TAKEOVER | {11: 0.6, 10: 0.6, 9: 0.4, 8: 0.4, 7: 0.4, 6: 0.4, 5: 0.4}
# The cells that tiles take, largest first; which tiles; and the share of the starts.
_KINDS = [
    ((0, 1, 2, 4, 5, 6), _STAGE, 0.6),
    ((2, 1, 0, 4, 5, 6), _STAGE, 0.04),
    ((1, 0, 2, 4, 5, 6), _STAGE, 0.04),
    (None, _TAKEOVER, 0.08),
    ((0, 1, 2, 4, 5, 6, 8, 9), _ANY, 0.06),
    ((0, 1, 2, 6, 5, 4, 8, 9), _ANY, 0.04),
    ((0, 4, 1, 5, 2, 6, 8, 9), _ANY, 0.08),
    ((0, 4, 1, 5, 2, 6, 3, 7), _ANY, 0.03),
    ((0, 1, 4, 5, 2, 6, 8, 9), _ANY, 0.03),
]
# For no formation: how often each of the first cells holds a large tile.
_ANYWHERE = (0.2, 0.25, 0.22, 0.03, 0.1, 0.15, 0.05)


def endgame_starts(seed: int, count: int = 50_000) -> NDArray[np.int64]:
    """Packed boards with room for a new tile."""
    random = np.random.default_rng(seed)
    kinds = random.choice(len(_KINDS), count, p=[share for *_, share in _KINDS])
    ranks = np.zeros((count, 16), np.int64)
    for board, kind in zip(ranks, kinds, strict=True):
        formation, chances, _ = _KINDS[kind]
        tiles = [rank for rank, chance in chances.items() if random.random() < chance][:8]
        cells = formation or random.choice(len(_ANYWHERE), len(tiles), False, _ANYWHERE)
        board[list(cells[: len(tiles)])] = tiles
        small = random.permutation(np.flatnonzero(board == 0))[: random.integers(2, 7)]
        board[small] = random.choice([1, 2, 3, 4], len(small), p=[0.4, 0.3, 0.2, 0.1])
    return ranks @ (1 << np.arange(0, 64, 4))
