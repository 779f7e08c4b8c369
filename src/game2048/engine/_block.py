"""The block table: solved risks for six large tiles in a corner's 3×2 block. Twin: `block.js`.

Making a 512 in the ten free cells decides most long games. That endgame has too many positions
to solve on the spot, but good play meets few of them, and the table holds those.
"""

from __future__ import annotations

import gzip
import json
from typing import NamedTuple

import numpy as np
import safetensors.numpy
from numpy.typing import NDArray

from game2048.engine._jit import inline
from game2048.engine._packed import at_least, rank_at, symmetries
from game2048.engine._solving import Task, key_of

WALLS = 0x0FFF_0FFF
GOAL = 9
# Any cell that touches the block, but for the far corner. The discount is the networks'.
TASK = Task(WALLS, GOAL, 0x0111_1000_0000, 2**GOAL + 48, 1 - 1 / 120)
MISSING = -1.0
# A risk is stored as its square root, which keeps small risks apart.
LEVELS = 2**13
_KEY_BYTES = 5


class BlockTable(NamedTuple):
    keys: NDArray[np.int64]
    """In rising order."""
    levels: NDArray[np.uint16]


NO_TABLE = BlockTable(np.empty(0, np.int64), np.empty(0, np.uint16))


@inline
def has_block(board: int) -> bool:
    """Whether the top left block holds each tile from the goal to 16384, in any order."""
    ranks = 0
    for cell in (0, 1, 2, 4, 5, 6):
        ranks |= 1 << rank_at(board, cell)
    return ranks == 0b111111 << GOAL


@inline
def fits_a_block(board: int) -> bool:
    """Whether some corner's block, either way up, holds every tile from the goal's size up."""
    for large in symmetries(at_least(board, GOAL)):  # noqa: SIM110 (Numba has no `any`)
        if not large & ~WALLS:
            return True
    return False


@inline
def is_in_order(board: int) -> bool:
    """Whether the large tiles are all unequal, and fill some corner's block row by row."""
    seen = twice = 0
    for cell in range(16):
        twice |= seen & 1 << rank_at(board, cell)
        seen |= 1 << rank_at(board, cell)
    for large in symmetries(at_least(board, GOAL)):
        if large in (0x111, 0x1_0111, 0x11_0111, 0x111_0111):
            return twice >> GOAL == 0
    return False


@inline
def block_risk(table: BlockTable, slid: int) -> float:
    """The risk after a slide, with the block at the top left, or `MISSING`."""
    if not (len(table.keys) and has_block(slid)):
        return MISSING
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
    about = json.dumps({"version": 1, "command": command})
    data = safetensors.numpy.save({"block": np.array(rows).astype(np.uint8)}, {"game2048": about})
    return gzip.compress(data, mtime=0)


def from_bytes(data: bytes) -> BlockTable:
    rows = safetensors.numpy.load(gzip.decompress(data))["block"]
    gaps = sum(rows[byte].astype(np.int64) << 8 * byte for byte in range(_KEY_BYTES))
    return BlockTable(np.cumsum(gaps), rows[-2] | rows[-1].astype(np.uint16) << 8)
