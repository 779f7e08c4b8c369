"""Make the block table: solve the whole endgame, and keep the positions that good play meets."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable
from itertools import product

import numpy as np
from numpy.typing import NDArray

from game2048.engine._block import LEVELS, TASK, BlockTable
from game2048.engine._jit import compiled
from game2048.engine._packed import empty_bits, empty_count, slides
from game2048.engine._solving import (
    Slots,
    Task,
    is_solved,
    key_of,
    known_risk,
    new_stack,
    solve,
    walled,
)

Boards = NDArray[np.int64]
Floats = NDArray[np.float64]

POSITIONS = 232_600_000
"""About how many the whole endgame has."""
_BOARDS_A_CALL = 300_000
# People and the network leave the best line, so moves nearly as good get some attention too.
_NEARLY_AS_GOOD, _STRAY_SHARE = 1.25, 0.001
_NEGLIGIBLE = 1e-9


def tabulate(
    size: int, progress: Callable[[int], None], task: Task = TASK, positions: int = POSITIONS
) -> BlockTable:
    """The `size` likeliest positions. `progress` gets how many have been solved."""
    slots, stack, solved = np.zeros(2 * positions, np.int64), new_stack(), 0
    layers: dict[int, list[tuple[Boards, Floats]]] = defaultdict(list)
    for start, total, share in _starts(task):
        while added := solve(slots, task, stack, start, _BOARDS_A_CALL):
            solved += added
            progress(solved)
        layers[total].append((np.array([start]), np.array([share])))

    met = []
    while layers:
        total = min(layers)
        boards, reach = map(np.concatenate, zip(*layers.pop(total), strict=True))
        boards, places = np.unique(boards, return_inverse=True)
        reach = np.bincount(places, reach).astype(float)
        boards, reach = boards[reach > _NEGLIGIBLE], reach[reach > _NEGLIGIBLE]
        keys, risks = np.empty_like(boards), np.empty_like(reach)
        _describe(slots, task, boards, keys, risks)
        met.append((keys, risks, reach))
        for rank in (1, 2):
            following = np.empty(40 * len(boards), np.int64), np.empty(40 * len(boards))
            if count := _follow(slots, task, boards, reach, rank, *following):
                layers[total + 2**rank].append((following[0][:count], following[1][:count]))

    keys, risks, reach = map(np.concatenate, zip(*met, strict=True))
    kept = np.argsort(-reach, kind="stable")[:size]
    kept = kept[np.argsort(keys[kept])]
    levels = np.minimum(np.sqrt(risks[kept]) * LEVELS, LEVELS - 1)
    return BlockTable(keys[kept], levels.astype(np.uint16))


def _starts(task: Task) -> list[tuple[int, int, float]]:
    """Every board with tiles up to 4, with its sum and an equal reach."""
    free = [cell for cell in range(16) if not task.walls >> 4 * cell & 15]
    fillings = [ranks for ranks in product(range(3), repeat=len(free)) if any(ranks) and 0 in ranks]
    return [
        (
            walled(task, sum(rank << 4 * cell for cell, rank in zip(free, ranks, strict=True))),
            sum(2**rank for rank in ranks if rank),
            1 / len(fillings),
        )
        for ranks in fillings
    ]


@compiled
def _describe(slots: Slots, task: Task, boards: Boards, keys: Boards, risks: Floats) -> None:
    for at, slid in enumerate(boards):
        keys[at], risks[at] = key_of(slid), known_risk(slots, task, slid)


@compiled
def _follow(
    slots: Slots,
    task: Task,
    boards: Boards,
    reach: Floats,
    rank: int,
    next_boards: Boards,
    next_reach: Floats,
) -> int:
    """List where good play goes after each new tile of `rank`. Return the count."""
    count = 0
    for at, slid in enumerate(boards):
        bits, chance = empty_bits(slid), (0.9 if rank == 1 else 0.1) / empty_count(slid)
        while bits:
            board = slid | (bits & -bits) * rank
            bits &= bits - 1
            least = 1.0
            for option in slides(board):
                if option != board:
                    least = min(least, known_risk(slots, task, option))
            for option in slides(board):
                risk = known_risk(slots, task, option)
                is_good = option != board and risk < 1 and risk <= _NEARLY_AS_GOOD * least
                if is_good and not is_solved(task, option):
                    next_boards[count] = option
                    next_reach[count] = reach[at] * chance * (1 if risk == least else _STRAY_SHARE)
                    count += 1
    return count
