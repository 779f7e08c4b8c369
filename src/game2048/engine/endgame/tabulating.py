"""Make the block table: solve its two endgames, and keep the positions that good play meets."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator

import numpy as np
from numpy.typing import NDArray

from game2048.engine.boards.packed import empty_bits, empty_count, slides, tile_sum
from game2048.engine.endgame.block import LARGE, LEVELS, WALLS, BlockTable
from game2048.engine.endgame.solving import (
    LAST_OF_BLOCK,
    Slots,
    Task,
    is_solved,
    key_of,
    known_risk,
    new_stack,
    solve,
    walled,
)
from game2048.engine.jit import compiled

Boards = NDArray[np.int64]
Floats = NDArray[np.float64]

# Each endgame has up to 233 million positions, and this is about how many they have together.
POSITIONS = 429_000_000
_SLOTS = 400_000_000
_BOARDS_A_CALL = 300_000
_TASKS = [Task(WALLS, goal, 1 << 4 * LAST_OF_BLOCK, 176) for goal in (LARGE, LARGE + 1)]
_STARTS = 4000
# How often a free cell is empty, or holds a 2, a 4 or an 8, just after a large merge.
_START_RANKS = (0.45, 0.3, 0.17, 0.08)
_NEGLIGIBLE = 1e-8
# The networks' discount, for each move's 2.2 of tiles. Most deaths come this short of the goal.
_DISCOUNT, _TILES_A_MOVE, _LAST_STRETCH = 1 - 1 / 120, 2.2, 24


def tabulate(size: int, progress: Callable[[int], None]) -> BlockTable:
    """The `size` likeliest positions. `progress` gets how many have been solved."""
    met: list[tuple[Boards, Floats, Floats]] = []
    solved = 0
    for task in _TASKS:
        slots, stack, starts = np.zeros(_SLOTS, np.int64), new_stack(), _starts(task)
        for start in starts:
            while added := solve(slots, task, stack, start, _BOARDS_A_CALL):
                solved += added
                progress(solved)
        met += _good_play(slots, task, starts)
        del slots

    keys, risks, reach = map(np.concatenate, zip(*met, strict=True))
    kept = np.argsort(-reach, kind="stable")[:size]
    kept = kept[np.argsort(keys[kept])]
    levels = np.minimum(np.sqrt(risks[kept]) * LEVELS, LEVELS - 1)
    return BlockTable(keys[kept], levels.astype(np.uint16))


def _starts(task: Task) -> Boards:
    ranks = np.random.default_rng(0).choice(len(_START_RANKS), (_STARTS, 16), p=_START_RANKS)
    ranks[:, 15] = 0
    if task.goal > LARGE:
        ranks[:, LAST_OF_BLOCK] = LARGE
    return np.array([walled(task, board) for board in ranks @ (1 << np.arange(0, 64, 4))])


def _good_play(slots: Slots, task: Task, starts: Boards) -> Iterator[tuple[Boards, Floats, Floats]]:
    """For each sum of tiles, the keys that best play meets, their risks, and how often."""
    layers: dict[int, list[tuple[Boards, Floats]]] = defaultdict(list)
    for start in starts:
        share = (1 - known_risk(slots, task, start)) ** 4 / len(starts)
        layers[tile_sum(start & ~task.walls)].append((np.array([start]), np.array([share])))
    while layers:
        total = min(layers)
        boards, reach = map(np.concatenate, zip(*layers.pop(total), strict=True))
        boards, places = np.unique(boards, return_inverse=True)
        reach = np.bincount(places, reach).astype(float)
        boards, reach = boards[reach > _NEGLIGIBLE], reach[reach > _NEGLIGIBLE]
        keys, risks = np.empty_like(boards), np.empty_like(reach)
        _describe(slots, task, boards, keys, risks)
        yield keys, _discounted(risks, 2**task.goal - total), reach
        for rank in (1, 2):
            following = np.empty(11 * len(boards), np.int64), np.empty(11 * len(boards))
            if count := _follow(slots, task, boards, reach, rank, *following):
                layers[total + 2**rank].append((following[0][:count], following[1][:count]))


def _discounted(risks: Floats, tiles_to_go: int) -> Floats:
    """On the networks' scale. Boards with equal sums keep their order, so play stays exact."""
    scaled: Floats = risks * _DISCOUNT ** (max(0, tiles_to_go - _LAST_STRETCH) / _TILES_A_MOVE)
    return scaled / (scaled + 1 - risks)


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
    """List where best play goes after each new tile of `rank`. Return the count."""
    count = 0
    for at, slid in enumerate(boards):
        bits, chance = empty_bits(slid), (0.9 if rank == 1 else 0.1) / empty_count(slid)
        while bits:
            board = slid | (bits & -bits) * rank
            bits &= bits - 1
            best, least = board, 1.0
            for option in slides(board):
                risk = known_risk(slots, task, option)
                if option != board and risk < least:
                    best, least = option, risk
            if best != board and not is_solved(task, best):
                next_boards[count], next_reach[count] = best, reach[at] * chance
                count += 1
    return count
