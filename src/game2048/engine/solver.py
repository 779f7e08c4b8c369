"""The solver, as programs use it. Twin: `solver.js`."""

from __future__ import annotations

import hashlib
import math
import os
import threading
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from game2048.data.shipped import ROLES, shipped_network
from game2048.engine import shipped
from game2048.engine.analysis import Analysis, Limit, Step
from game2048.engine.boards.arrays import checked_boards
from game2048.engine.boards.frame import frame_of
from game2048.engine.boards.packed import NONE
from game2048.engine.endgame.block import NO_TABLE
from game2048.engine.endgame.tight import TightEndgame
from game2048.engine.network.network import Network
from game2048.engine.network.tuples import LAYOUTS
from game2048.engine.search.expectimax import Plan, Tree, line, new_tree, search, search_each
from game2048.engine.search.look_ahead import look_ahead
from game2048.engine.search.rating import Knowledge, Net
from game2048.engine.search.situation import situation
from game2048.engine.threads import spread
from game2048.rules.board import DIRECTIONS, Board, Direction
from game2048.rules.size import Size
from game2048.rules.spawn import Spawn
from game2048.search_plan import ADAPTIVE, FIXED, SMALL_BOARDS


class Solver:
    """Finds the move most likely to keep a game alive. It sees a board and never the seed.

    `depth` counts the player's own moves, from 1 to 6. By default the depth follows the danger.
    `network` is a `Network` or its file, in place of all that is shipped. It is thread-safe.
    """

    def __init__(
        self, depth: int | None = None, network: Network | str | os.PathLike[str] | None = None
    ) -> None:
        self._limit = Limit(depth)
        if network is not None and not isinstance(network, Network):
            network = Network.load(network)
        is_own = network is not None and network is not shipped.network("solver")
        self._own_network = network if is_own else None
        self._local = threading.local()

    @property
    def depth(self) -> int | None:
        return self._limit.depth

    @property
    def network(self) -> Network:
        return self._own_network or shipped.network("solver")

    def search(self, board: Board, limit: Limit | None = None) -> Analysis:
        """Analyse a board within `limit`, or else at this solver's own depth."""
        return self._search(board, limit or self._limit, with_lines=True)

    def analyse(self, board: Board) -> dict[Direction, float]:
        """Each legal direction's value, best first: the chance, 0 to 1, of not dying soon."""
        return self._search(board, self._limit, with_lines=False).values

    def best_move(self, board: Board) -> Direction | None:
        """The best direction, or None when the game is over."""
        return next(iter(self.analyse(board)), None)

    def values(
        self, boards: ArrayLike, size: Size | str = "4x4", *, jobs: int | None = None
    ) -> NDArray[np.float64]:
        """`analyse` for an (N, 4, 4) array of exponents: (N, 4), with NaN where it is illegal."""
        size = Size(size)
        ranks = checked_boards(boards, size).reshape(-1, size.cells)
        values, left_over = np.full((len(ranks), 4), np.nan), np.ones(len(ranks), np.bool_)

        def work(part: slice) -> None:
            equipment = self._equipment(size, self._limit)
            search_each(*equipment, ranks[part], values[part], left_over[part])

        if self._searches(size):
            # A part takes a fraction of a second, so that Ctrl-C is heard.
            spread(work, len(ranks), max(1, 8 ** (5 - (self.depth or 4))), jobs)
        for index in np.flatnonzero(left_over):
            found = self.analyse(Board(ranks[index].tolist()))
            values[index] = [found.get(way, np.nan) for way in DIRECTIONS]
        return values

    def _search(self, board: Board, limit: Limit, *, with_lines: bool) -> Analysis:
        if not isinstance(board, Board):
            raise TypeError("the solver takes a Board: see Board.parse and Board.from_rows")
        if not self._searches(board.size):
            return look_ahead(board)
        ranks = np.array(board.ranks, np.uint8)
        is_late, walls = situation(ranks)
        knowledge, plan, tree = self._equipment(board.size, limit, is_late)
        nodes, depth = search(knowledge, ranks, plan, tree)
        by_direction = zip(DIRECTIONS, tree.root.tolist(), strict=True)
        risks = {way: risk for way, risk in by_direction if risk != math.inf}
        first_moves = list(enumerate(risks, 1))
        lines = {way: _steps(tree, at, way, board) for at, way in first_moves if with_lines}
        solved = {way for node, way in first_moves if tree.reach[node] < 0}
        if walls.turn != NONE and plan.solves and not solved:
            endgame = TightEndgame(walls)
            if exact := endgame.risks(board):
                risks = {way: exact.get(way, _doubted(risk)) for way, risk in risks.items()}
            solved = set(exact)
            lines |= {way: endgame.line(board, way) for way in exact if with_lines}
        values = dict(sorted(((way, 1 - it) for way, it in risks.items()), key=lambda it: -it[1]))
        return Analysis(values, depth, nodes, next(iter(values), None) in solved, lines)

    def _searches(self, size: Size) -> bool:
        if self._own_network and self._own_network.size != size:
            raise ValueError(f"this network is for {self._own_network.size}, not {size}")
        return size != "5x5"

    def _fingerprint(self, size: Size) -> str:
        """Differs whenever the weights that play on that size do."""
        if self._own_network:
            return hashlib.sha256(self._own_network.weights.data).hexdigest()[:8]
        roles = ("solver", "endgame", "block") if size == "4x4" else {size.value} & {*ROLES}
        names = " ".join(shipped_network(role).name for role in roles)
        return hashlib.sha256(names.encode()).hexdigest()[:8]

    def _equipment(
        self, size: Size, limit: Limit, may_be_late: bool = True
    ) -> tuple[Knowledge, Plan, Tree]:
        """What `search` needs. The endgame's files are read only if it `may_be_late`."""
        network = self._own_network or shipped.network("solver" if size == "4x4" else size.value)
        knowledge = Knowledge(_net(network), _net(network), NO_TABLE)
        if may_be_late and size == "4x4" and not self._own_network:
            late = _net(shipped.network("endgame"))
            knowledge = Knowledge(_net(network), late, shipped.block_table())

        fields: dict[str, Any] = ADAPTIVE | SMALL_BOARDS.get(size.value, {})
        if limit.depth:
            fields = FIXED | {"depth": int(limit.depth)}
        if limit.nodes:
            fields = fields | {"budget": int(limit.nodes), "solves": False}
        plan = Plan(**fields, discount=network.discount, frame=frame_of(size))
        if not hasattr(self._local, "tree") or len(self._local.tree.boards) < plan.budget + 2:
            self._local.tree = new_tree(plan.budget)
        return knowledge, plan, self._local.tree

    def __reduce__(self) -> tuple[type[Solver], tuple[int | None, Network | None]]:
        return Solver, (self.depth, self._own_network)

    def __repr__(self) -> str:
        return f"Solver(depth={self.depth})" if self.depth else "Solver()"


def _net(network: Network) -> Net:
    return Net(network.weights, LAYOUTS.index(network.layout))


def _doubted(risk: float) -> float:
    """Moving a wall looks safer than it is beside exact risks, which count the whole endgame."""
    safety = (1 - risk) * (1 - risk)
    return 1 - safety * safety


def _steps(tree: Tree, node: int, direction: Direction, board: Board) -> tuple[Step, ...]:
    steps = []
    for cell, rank, reply in line(tree, node, frame_of(board.size)):
        steps.append(Step(direction, Spawn(cell // 4 * board.size.columns + cell % 4, 2**rank)))
        if reply == NONE:
            return tuple(steps)
        direction = DIRECTIONS[reply]
    return (*steps, Step(direction, None))
