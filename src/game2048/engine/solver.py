"""The solver, as programs use it."""

from __future__ import annotations

import math
import operator
import os
import threading
from functools import cache

import numpy as np

from game2048._networks import shipped_network
from game2048._search_plan import ADAPTIVE, FIXED, MAX_DEPTH
from game2048.board import DIRECTIONS, Board, Direction
from game2048.engine._search import Plan, Tree, new_tree, search
from game2048.engine.network import Network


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
        if depth is not None and not 1 <= operator.index(depth) <= MAX_DEPTH:
            raise ValueError(f"depth must be from 1 to {MAX_DEPTH}, not {depth}")
        if not isinstance(network, Network):
            network = _shipped() if network is None else Network.load(network)
        self._depth = depth
        self._network = network
        limits = ADAPTIVE if depth is None else FIXED | {"depth": int(depth)}
        self._plan = Plan(**limits, discount=network.discount)
        self._local = threading.local()

    @property
    def depth(self) -> int | None:
        return self._depth

    @property
    def network(self) -> Network:
        return self._network

    def analyse(self, board: Board) -> dict[Direction, float]:
        """Each legal direction's value, best first: the chance, 0 to 1, of not dying soon."""
        self._search(board)
        risks = zip(DIRECTIONS, self._tree.root.tolist(), strict=True)
        values = [(direction, 1 - risk) for direction, risk in risks if risk != math.inf]
        return dict(sorted(values, key=lambda item: -item[1]))

    def best_move(self, board: Board) -> Direction | None:
        """The best direction, or None when the game is over."""
        return next(iter(self.analyse(board)), None)

    def _search(self, board: Board) -> int:
        if not isinstance(board, Board):
            raise TypeError("the solver takes a Board: see Board.parse and Board.from_rows")
        return search(self.network.weights, np.array(board.ranks, np.uint8), self._plan, self._tree)

    @property
    def _tree(self) -> Tree:
        if not hasattr(self._local, "tree"):
            self._local.tree = new_tree(self._plan.budget)
        tree: Tree = self._local.tree
        return tree

    def __reduce__(self) -> tuple[type[Solver], tuple[int | None, Network | None]]:
        # Workers have the shipped network already.
        return Solver, (self.depth, None if self.network is _shipped() else self.network)

    def __repr__(self) -> str:
        return f"Solver(depth={self.depth})" if self.depth else "Solver()"
