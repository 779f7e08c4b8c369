"""The block table: solved risks for five large tiles in a corner's 3×2 block. Twin: `block.js`.

Making a 512 in the block's last cell, and then doubling it there, decides most long games. Those
endgames have too many positions to solve on the spot, but good play meets few of them, and the
table holds those.
"""

from __future__ import annotations

import gzip
import json
from typing import NamedTuple

import numpy as np
import safetensors.numpy
from numpy.typing import NDArray

from game2048.engine.boards.packed import CELL_BITS, NONE, at_least, rank_at, symmetries
from game2048.engine.endgame.solving import key_of
from game2048.engine.jit import inline

WALLS = 0x00FF_0FFF
LARGE = 9
_LEAST_WALL = 8
MISSING = -1.0
# A risk is stored as its square root, which keeps small risks apart.
LEVELS = 2**13
_KEY_BYTES = 6


class BlockTable(NamedTuple):
    keys: NDArray[np.int64]
    """In rising order."""
    levels: NDArray[np.uint16]


NO_TABLE = BlockTable(np.empty(0, np.int64), np.empty(0, np.uint16))


@inline
def least_wall(board: int) -> int:
    """Of the two that touch the block's last cell."""
    return min(rank_at(board, 2), rank_at(board, 5))


@inline
def _has_walls(board: int) -> bool:
    """Whether the walls are the five largest tiles, all unequal, the least by the last cell."""
    ranks = 0
    for cell in (0, 1, 2, 4, 5):
        if ranks >> rank_at(board, cell) & 1:
            return False
        ranks |= 1 << rank_at(board, cell)
    return at_least(board, least_wall(board)) == WALLS & CELL_BITS


@inline
def block_turn(board: int) -> int:
    """The symmetry that puts the table's walls at the top left, or `NONE`."""
    for turn, large in enumerate(symmetries(at_least(board, _LEAST_WALL))):
        if large & WALLS == WALLS & CELL_BITS and _has_walls(symmetries(board)[turn]):
            return turn
    return NONE


@inline
def block_risk(table: BlockTable, slid: int) -> float:
    """The risk after a slide, with the walls at the top left, or `MISSING`."""
    key, low, count = key_of(slid), 0, len(table.keys)
    while count > 1:
        half = count >> 1
        low += half * (table.keys[np.uint32(low + half)] <= key)
        count -= half
    root = (table.levels[low] + 0.5) / LEVELS
    return root * root if table.keys[low] == key else MISSING


def to_bytes(table: BlockTable, command: str) -> bytes:
    # Gaps between keys, and each byte in a row of its own, are what gzip packs best.
    gaps = np.diff(table.keys, prepend=0)
    rows = [gaps >> 8 * byte for byte in range(_KEY_BYTES)] + [table.levels, table.levels >> 8]
    about = json.dumps({"version": 2, "command": command})
    data = safetensors.numpy.save({"block": np.array(rows).astype(np.uint8)}, {"game2048": about})
    return gzip.compress(data, mtime=0)


def from_bytes(data: bytes) -> BlockTable:
    rows = safetensors.numpy.load(gzip.decompress(data))["block"]
    gaps = sum(rows[byte].astype(np.int64) << 8 * byte for byte in range(_KEY_BYTES))
    return BlockTable(np.cumsum(gaps), rows[-2] | rows[-1].astype(np.uint16) << 8)
