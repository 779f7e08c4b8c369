"""Whole solver games, played in compiled code on exact boards."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from game2048.engine.boards import exact
from game2048.engine.boards.packed import NONE
from game2048.engine.jit import compiled
from game2048.engine.search.answering import Knowledge, Memory, analyse, best_direction
from game2048.engine.search.plan import Request
from game2048.engine.search.ties import Values
from game2048.engine.solver import Solver
from game2048.rules.board import DIRECTIONS, Board
from game2048.rules.size import Size
from game2048.rules.spawn import opening, spawn

# Ctrl-C waits for compiled code, so a call stops after about this many nodes.
_NODES_A_CALL = 1_000_000


@compiled
def _play_on(
    knowledge: Knowledge,
    memory: Memory,
    request: Request,
    ranks: exact.Ranks,
    seed: int,
    moves: int,
    directions: NDArray[np.uint8],
    values: Values,
) -> tuple[int, int]:
    shape, no_lines = (request.rows, request.columns), memory.tree[:0].view(np.int8)
    played = points = nodes = 0
    while played < len(directions) and nodes < _NODES_A_CALL:
        nodes += analyse(knowledge, memory, request, ranks, values, no_lines).nodes
        direction = best_direction(values)
        if direction == NONE:
            break
        directions[played] = direction
        played += 1
        points += exact.slide(shape, ranks, direction)
        exact.add_spawn(ranks, seed, moves + played + 1)
    return played, points


def play(
    solver: Solver, seed: int, size: Size = Size.FOUR_BY_FOUR
) -> Iterator[tuple[bytes, int, int]]:
    """Play one game in short stretches. Yield each one's directions, points and largest tile."""
    ranks, directions = np.array(opening(seed, size).ranks, np.uint8), np.empty(2**15, np.uint8)
    equipment = solver._equipment(size) if solver._searches(size) else None
    moves = 0
    while moves < size.max_moves:
        played = 0
        if equipment:
            played, points = _play_on(*equipment, ranks, seed, moves, directions, np.empty(4))
        if not played:
            board = Board(ranks.tolist())
            if not (direction := solver.best_move(board)):
                return
            slid, points = board.slide(direction)
            ranks[:] = slid.place(*spawn(slid, seed, moves + 2)).ranks
            played, directions[0] = 1, DIRECTIONS.index(direction)
        moves += played
        yield directions[:played].tobytes(), points, 2 ** int(ranks.max())
