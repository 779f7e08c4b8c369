"""Make the block table: solve its endgames, and keep the positions that good play meets."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator

import numpy as np
from numpy.typing import NDArray

from game2048.engine.boards.packed import empty_bits, empty_count, slides, tile_sum
from game2048.engine.endgame.block import (
    GOALS,
    LARGE,
    LEVEL_BITS,
    LEVELS,
    BlockTable,
    table_key,
    task_of_making,
)
from game2048.engine.endgame.solving import (
    LAST_OF_BLOCK,
    STACK_WORDS,
    Slots,
    Task,
    is_solved,
    known_risk,
    solve,
    walled,
)
from game2048.engine.jit import compiled

Boards = NDArray[np.int64]
Floats = NDArray[np.float64]

# Each endgame has up to 233 million positions, and this is about how many they have together.
POSITIONS = 546_000_000
_SLOTS = 400_000_000
_BOARDS_A_CALL = 300_000
_STARTS = 4000
# How often a free cell is empty, or holds a 2, a 4 or an 8, just after a large merge.
_START_RANKS = (0.45, 0.3, 0.17, 0.08)
_NEGLIGIBLE = 1e-8
# How often each other direction is played, so that the table knows the way back from a mistake.
_MISTAKES = 0.002


def tabulate(size: int, progress: Callable[[int], None]) -> BlockTable:
    """The `size` likeliest positions. `progress` gets how many have been solved."""
    met: list[tuple[Boards, Floats, Floats]] = []
    solved = 0
    for task in map(task_of_making, GOALS):
        slots, stack, starts = (
            np.zeros(_SLOTS, np.int64),
            np.empty(STACK_WORDS, np.int64),
            _starts(task),
        )
        for start in starts:
            while added := solve(slots, task, stack, start, _BOARDS_A_CALL):
                solved += added
                progress(solved)
        met += _good_play(slots, task, starts)
        del slots

    keys, risks, reach = map(np.concatenate, zip(*met, strict=True))
    kept = np.argsort(-reach, kind="stable")[:size]
    levels = np.rint(np.sqrt(risks[kept]) * LEVELS).astype(np.int64)
    return np.sort(keys[kept] << LEVEL_BITS | levels)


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
        yield keys, risks, reach
        for rank in (1, 2):
            following = np.empty(44 * len(boards), np.int64), np.empty(44 * len(boards))
            if count := _follow(slots, task, boards, reach, rank, *following):
                layers[total + 2**rank].append((following[0][:count], following[1][:count]))


@compiled
def _describe(slots: Slots, task: Task, boards: Boards, keys: Boards, risks: Floats) -> None:
    for at, slid in enumerate(boards):
        keys[at], risks[at] = table_key(task, slid), known_risk(slots, task, slid)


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
    """List where good play goes after each new tile of `rank`, and return the count."""
    count = 0
    for at, slid in enumerate(boards):
        bits, chance = empty_bits(slid), (0.9 if rank == 1 else 0.1) / empty_count(slid)
        while bits:
            board = slid | (bits & -bits) * rank
            bits &= bits - 1
            least = 1.0
            for option in slides(board):
                least = min(least, known_risk(slots, task, option) if option != board else 1.0)
            is_best_taken = False
            for option in slides(board):
                risk = known_risk(slots, task, option) if option != board else 1.0
                is_best = risk == least and not is_best_taken
                is_best_taken |= is_best
                share = reach[at] * chance * (1.0 if is_best else _MISTAKES)
                if risk < 1 and not is_solved(task, option):
                    next_boards[count], next_reach[count] = option, share
                    count += 1
    return count
