"""The solver, as programs use it."""

from __future__ import annotations

import math
import os
import threading
from functools import cache
from typing import Any

import numpy as np

from game2048._networks import shipped_network
from game2048._search_plan import ADAPTIVE, FIXED
from game2048.board import DIRECTIONS, Board, Direction
from game2048.engine._search import NONE, Plan, Tree, line, new_tree, search
from game2048.engine.analysis import Analysis, Limit, Step
from game2048.engine.network import Network
from game2048.spawn import Spawn


@cache
def _shipped() -> Network:
    return Network.load(shipped_network("solver"))


class Solver:
    """Finds the move most likely to keep a game alive. It sees a board and never the seed.

    `depth` counts the player's own moves, from 1 to 6. By default the depth follows the danger.
    `network` is a `Network` or its file, by default the shipped one. A solver is thread-safe.
    """

    def __init__(
        self, depth: int | None = None, network: Network | str | os.PathLike[str] | None = None
    ) -> None:
        limit = Limit(depth)
        if not isinstance(network, Network):
            network = _shipped() if network is None else Network.load(network)
        self._depth = depth
        self._network = network
        self._plan = self._plan_for(limit)
        self._local = threading.local()

    @property
    def depth(self) -> int | None:
        return self._depth

    @property
    def network(self) -> Network:
        return self._network

    def search(self, board: Board, limit: Limit | None = None) -> Analysis:
        """Analyse a board within `limit`, or else at this solver's own depth."""
        if not isinstance(board, Board):
            raise TypeError("the solver takes a Board: see Board.parse and Board.from_rows")
        plan = self._plan if limit is None else self._plan_for(limit)
        tree = self._tree(plan)
        nodes, depth = search(self.network.weights, np.array(board.ranks, np.uint8), plan, tree)
        risks = zip(DIRECTIONS, tree.root.tolist(), strict=True)
        values = {direction: 1 - risk for direction, risk in risks if risk != math.inf}
        lines = {way: _steps(tree, node, way) for node, way in enumerate(values, 1)}
        ranked = dict(sorted(values.items(), key=lambda item: -item[1]))
        return Analysis(ranked, depth, nodes, False, lines)

    def analyse(self, board: Board) -> dict[Direction, float]:
        """Each legal direction's value, best first: the chance, 0 to 1, of not dying soon."""
        return self.search(board).values

    def best_move(self, board: Board) -> Direction | None:
        """The best direction, or None when the game is over."""
        return self.search(board).best

    def _plan_for(self, limit: Limit) -> Plan:
        plan: dict[str, Any] = ADAPTIVE if limit.depth is None else FIXED | {"depth": limit.depth}
        budget = {} if limit.nodes is None else {"budget": int(limit.nodes)}
        return Plan(**plan | budget, discount=self.network.discount)

    def _tree(self, plan: Plan) -> Tree:
        if not hasattr(self._local, "tree") or len(self._local.tree.boards) < plan.budget + 2:
            self._local.tree = new_tree(plan.budget)
        tree: Tree = self._local.tree
        return tree

    def __reduce__(self) -> tuple[type[Solver], tuple[int | None, Network | None]]:
        # Workers have the shipped network already.
        return Solver, (self.depth, None if self.network is _shipped() else self.network)

    def __repr__(self) -> str:
        return f"Solver(depth={self.depth})" if self.depth else "Solver()"


def _steps(tree: Tree, node: int, direction: Direction) -> tuple[Step, ...]:
    steps = []
    for cell, rank, reply in line(tree, node):
        steps.append(Step(direction, Spawn(cell, 2**rank)))
        if reply == NONE:
            return tuple(steps)
        direction = DIRECTIONS[reply]
    return (*steps, Step(direction, None))
