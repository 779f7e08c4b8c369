"""Endgames with eight free cells, solved on the spot. Twin: `tight.js`."""

from __future__ import annotations

import math
from functools import lru_cache
from threading import Lock

import numpy as np
from numpy.typing import NDArray

from game2048.engine.analysis import Step
from game2048.engine.boards.exact import Ranks
from game2048.engine.boards.packed import TOP_RANK, slides, symmetries, view
from game2048.engine.endgame.solving import Slots, Stack, Task, known_risk, new_stack, solve, walled
from game2048.engine.jit import compiled
from game2048.engine.search.situation import Walls
from game2048.rules.board import DIRECTIONS, Board, Direction
from game2048.rules.spawn import Spawn

# The largest endgame has 3.7 million boards that a slide can leave, of which play meets an eighth.
_SLOTS = 2**22
# Letting the free tiles add up to more than the goal and this changes no value by 0.00001.
_SLACK = 64
_LINE_LENGTH = 6


@lru_cache(maxsize=4)
def _memory(task: Task) -> tuple[Lock, Slots, Stack]:
    return Lock(), np.zeros(_SLOTS, np.int64), new_stack()


@compiled
def _fill_risks(
    slots: Slots, stack: Stack, task: Task, ranks: Ranks, turn: int, risks: NDArray[np.float64]
) -> None:
    board = view(ranks, TOP_RANK)
    walls = symmetries(board)[turn] & task.walls
    for direction, slid in enumerate(slides(board)):
        turned = symmetries(slid)[turn]
        if slid != board and turned & task.walls == walls:
            solve(slots, task, stack, walled(task, turned), _SLOTS)
            risks[direction] = known_risk(slots, task, walled(task, turned))


class TightEndgame:
    """Making the smallest wall's equal beside it, with no wall ever moving."""

    def __init__(self, walls: Walls) -> None:
        row, column = divmod(walls.smallest, 4)
        beside = [it for it in range(16) if abs(it // 4 - row) + abs(it % 4 - column) == 1]
        cells = sum(1 << 4 * cell for cell in beside) & ~walls.cells
        self._turn = walls.turn
        self._task = Task(walls.cells, walls.goal, cells, 2**walls.goal + _SLACK)

    def risks(self, board: Board) -> dict[Direction, float]:
        """The chance of failing, for each direction that leaves the walls and some hope."""
        if not self._task.goal_cells:
            return {}
        ranks, risks = np.array(board.ranks, np.uint8), np.ones(4)
        lock, slots, stack = _memory(self._task)
        with lock:
            _fill_risks(slots, stack, self._task, ranks, self._turn, risks)
        return {way: it for way, it in zip(DIRECTIONS, risks.tolist(), strict=True) if it < 1}

    def line(self, board: Board, direction: Direction) -> tuple[Step, ...]:
        """Best play against the tiles that carry the most risk."""
        steps: list[Step] = []
        risks = self.risks(board)
        while len(steps) < _LINE_LENGTH and risks[direction] > 0:
            slid, most = board.slide(direction)[0], -math.inf
            for spawn in (Spawn(cell, tile) for cell in slid.empty_cells for tile in (2, 4)):
                replies = self.risks(slid.place(*spawn))
                carried = min(replies.values(), default=1.0) * (0.9 if spawn.tile == 2 else 0.1)
                if carried > most:
                    worst, risks, most = spawn, replies, carried
            board = slid.place(*worst)
            if not risks:
                # Only a wall can move now, if anything can.
                return (*steps, Step(direction, worst if board.is_over else None))
            steps.append(Step(direction, worst))
            direction = min(risks, key=risks.__getitem__)
        return (*steps, Step(direction, None))
