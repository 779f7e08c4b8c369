"""The block table: solved risks for five large tiles in a corner's 3×2 block.

Making a 256, a 512 or a 1024 in the block's last cell decides most long games. Those endgames have
too many positions to solve on the spot, but good play meets few of them, and the table holds those.
"""

from __future__ import annotations

import gzip
import json

import numpy as np
import safetensors.numpy
from numpy.typing import NDArray

from game2048.engine.boards.packed import (
    CELL_BITS,
    NONE,
    Bitboard,
    at_least,
    rank_at,
    symmetries,
    unequal,
)
from game2048.engine.endgame.solving import LAST_OF_BLOCK, Task, key_of
from game2048.engine.jit import inline

WALLS = 0x00FF_0FFF
LARGE = 9
GOALS = (8, 9, 10)
MISSING = -1.0
# A risk is stored as its square root, which keeps small risks apart.
LEVELS = 2**14
LEVEL_BITS = 16
_KEY_BYTES = 6
# Above this sum, the largest free tile must stand in the last cell.
_MOST_LOOSE = 176
# Play that cared only for the tile would often make it on a board that then jams. A 1024 needs no
# room, as it sets off a chain of merges.
_ROOM = 3
_RANK_OF_8192 = 13

BlockTable = NDArray[np.int64]
"""Each entry is an afterstate's `table_key` and then its level, in rising order."""
NO_TABLE: BlockTable = np.empty(0, np.int64)


@inline
def _least_wall(turned: Bitboard) -> int:
    """Return the smaller rank of the two that touch the block's last cell."""
    return min(rank_at(turned, 2), rank_at(turned, 5))


@inline
def block_turn(board: Bitboard) -> int:
    """Return the symmetry that puts the table's walls at the top left, or `NONE`.

    They are the five largest tiles, all unequal, and the least touches the block's last cell.
    """
    if not at_least(board, _RANK_OF_8192):
        return NONE
    for turn, large in enumerate(symmetries(at_least(board, GOALS[0]))):
        if large & WALLS == WALLS & CELL_BITS:
            turned = symmetries(board)[turn]
            least = _least_wall(turned)
            has_goal = rank_at(turned, LAST_OF_BLOCK) <= LARGE
            if (
                has_goal
                and at_least(turned, least) == WALLS & CELL_BITS
                and unequal(turned & WALLS)
            ):
                return turn
    return NONE


@inline
def task_of_making(goal: int) -> Task:
    return Task(WALLS, goal, 1 << 4 * LAST_OF_BLOCK, _MOST_LOOSE, _ROOM * (goal <= LARGE))


@inline
def block_task(turned: Bitboard) -> Task:
    """Return the next goal: the least wall's equal, or else a 512, and then a 1024."""
    goal = min(_least_wall(turned), LARGE + (rank_at(turned, LAST_OF_BLOCK) == LARGE))
    return task_of_making(goal)


@inline
def table_key(task: Task, turned: Bitboard) -> int:
    return task.goal - GOALS[0] << 44 | key_of(turned)


@inline
def block_risk(table: BlockTable, task: Task, turned: Bitboard) -> float:
    """Look up an afterstate whose walls are at the top left. Return its risk, or `MISSING`."""
    key, low, count = table_key(task, turned), 0, len(table)
    while count > 1:
        half = count >> 1
        low += half * (table[np.uint32(low + half)] >> LEVEL_BITS <= key)
        count -= half
    root = (table[low] % 2**LEVEL_BITS) / LEVELS
    return root * root if table[low] >> LEVEL_BITS == key else MISSING


def to_bytes(table: BlockTable, command: str) -> bytes:
    # Gaps between keys, and each byte in a row of its own, are what gzip packs best.
    gaps = np.diff(table >> LEVEL_BITS, prepend=0)
    rows = [gaps >> 8 * byte for byte in range(_KEY_BYTES)] + [table, table >> 8]
    about = json.dumps({"version": 3, "command": command})
    data = safetensors.numpy.save({"block": np.array(rows).astype(np.uint8)}, {"game2048": about})
    return gzip.compress(data, mtime=0)


def from_bytes(data: bytes) -> BlockTable:
    rows = safetensors.numpy.load(gzip.decompress(data))["block"]
    entries = np.ascontiguousarray(rows.T).view("<i8").ravel()
    gaps, levels = entries % 2 ** (8 * _KEY_BYTES), entries >> 8 * _KEY_BYTES
    table: BlockTable = np.cumsum(gaps) << LEVEL_BITS | levels
    return table
