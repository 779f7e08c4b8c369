"""Whole solver games, played in compiled code on exact boards."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from game2048.engine import _exact
from game2048.engine._jit import compiled
from game2048.engine._search import NONE, Plan, Tree, safest, search
from game2048.engine.solver import Solver

# Ctrl-C waits for compiled code, so a call stops after about this many nodes.
_NODES_A_CALL = 1_000_000


@compiled
def _play_on(
    weights: NDArray[np.int16],
    plan: Plan,
    tree: Tree,
    ranks: _exact.Ranks,
    seed: int,
    moves: int,
    directions: NDArray[np.uint8],
) -> tuple[int, int]:
    if not moves:
        _exact.start(ranks, seed)
    played = points = nodes = 0
    while played < len(directions) and nodes < _NODES_A_CALL:
        nodes += search(weights, ranks, plan, tree)[0]
        direction = safest(tree)
        if direction == NONE:
            break
        directions[played] = direction
        played += 1
        points += _exact.slide((4, 4), ranks, direction)
        _exact.add_spawn(ranks, seed, moves + played + 1)
    return played, points


def play(solver: Solver, seed: int) -> Iterator[tuple[bytes, int, int]]:
    """Play one game in short stretches. Yield each one's directions, points and largest tile."""
    ranks, directions = np.zeros(16, np.uint8), np.empty(2**15, np.uint8)
    fixtures = solver.network.weights, solver._plan, solver._tree(solver._plan)
    moves = 0
    while True:
        played, points = _play_on(*fixtures, ranks, seed, moves, directions)
        if not played:
            return
        moves += played
        yield directions[:played].tobytes(), points, 2 ** int(ranks.max())
